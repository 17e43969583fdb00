"""What a store holds about one game of its roster, in the form that the ratings take."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from doctrine.lab.evidence import Rate
from doctrine.league.ratings import MeetingScores, Unit
from doctrine.league.responses import Response, response_key
from doctrine.league.roster import Division, Roster, StoredEntry
from doctrine.league.store import Store
from doctrine.match.entry import Call

_ByEntrant = defaultdict[str, list[StoredEntry]]
SWEPT = Rate(win_rate=1.0, low=1.0, high=1.0, games=0)  # the best response to no sheet at all


@dataclass
class Evidence:
    """All that the store holds about one game's entrants, ready to be rated."""

    names: list[str]  # the anchor first
    played: list[MeetingScores] = field(default_factory=list)
    forfeited: list[MeetingScores] = field(default_factory=list)
    entries: _ByEntrant = field(default_factory=lambda: defaultdict(list))  # those that are rated
    unrated: _ByEntrant = field(default_factory=lambda: defaultdict(list))
    set_aside: _ByEntrant = field(default_factory=lambda: defaultdict(list))  # by --ask-again
    responses: defaultdict[str, list[Rate]] = field(default_factory=lambda: defaultdict(list))
    open_samples: Counter[str] = field(default_factory=Counter)
    models: dict[str, int] = field(default_factory=dict)  # the fewest samples on any set of maps
    valid_samples: dict[str, int] = field(default_factory=dict)  # likewise
    missing_games: int = 0
    faults: int = 0

    def calls(self, name: str) -> list[Call]:
        """List all of an entrant's calls that were answered, whether or not they are rated."""
        entries = (*self.set_aside[name], *self.entries[name], *self.unrated[name])
        return [call for entry in entries for call in entry.calls]


def gather(store: Store, roster: Roster, game: str, stored: Mapping[str, StoredEntry]) -> Evidence:
    sheets = {key: entry for key, entry in stored.items() if entry.is_rated}
    divisions = [division for division in roster.divisions if division.setting.game == game]
    evidence = Evidence([entrant.name for entrant in divisions[0].entrants])
    for map_set, division in enumerate(divisions):
        _add_games(evidence, store, roster, division, map_set, sheets)
        for entrant in division.entrants:
            answered = [slot for slot in entrant.slots if slot.key in sheets]
            evidence.open_samples[entrant.name] += sum(s.key not in stored for s in entrant.slots)
            if entrant.is_model:
                for slot in entrant.slots:
                    evidence.set_aside[entrant.name] += store.sheets_set_aside(slot.key).values()
                    if slot.key in stored and slot.key not in sheets:
                        evidence.unrated[entrant.name].append(stored[slot.key])
                valid = [slot for slot in answered if sheets[slot.key].failure is None]
                for fewest, slots in ((evidence.models, answered), (evidence.valid_samples, valid)):
                    fewest[entrant.name] = min(fewest.get(entrant.name, len(slots)), len(slots))
            for slot in answered:
                evidence.entries[entrant.name].append(sheets[slot.key])
                if roster.exploit and sheets[slot.key].failure:
                    evidence.responses[entrant.name].append(SWEPT)
                elif text := store.response(response_key(roster, division, slot)):
                    evidence.responses[entrant.name].append(
                        Response.model_validate_json(text).unseen
                    )
    return evidence


def _add_games(
    evidence: Evidence,
    store: Store,
    roster: Roster,
    division: Division,
    map_set: int,
    sheets: Mapping[str, StoredEntry],
) -> None:
    numbers = {name: number for number, name in enumerate(evidence.names)}
    forfeits, lengths = [], []
    for meeting in roster.meetings(division):
        if not all(slot.key in sheets for slot in meeting.slots):
            continue
        first, second = (
            Unit(numbers[entrant.name], map_set, slot.sample)
            for entrant, slot in zip(meeting.entrants, meeting.slots, strict=True)
        )
        failed = [sheets[slot.key].failure is not None for slot in meeting.slots]
        if any(failed):
            forfeits.append((first, second, 0.5 if all(failed) else float(failed[1])))
            continue
        scores = store.scores(meeting.key, roster.pairs)
        lengths.append(len(scores))
        evidence.missing_games += 2 * (roster.pairs - len(scores))
        evidence.faults += store.faults(meeting.key, roster.pairs)
        if scores:
            evidence.played.append(MeetingScores(first, second, scores))
    # Midway through a run, forfeits must not outweigh the games that have been played.
    if pairs := round(sum(lengths) / len(lengths)) if lengths else roster.pairs:
        evidence.forfeited += [MeetingScores(a, b, [score] * pairs) for a, b, score in forfeits]
