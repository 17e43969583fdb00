"""What a store holds about one game of its roster, in the form that the ratings take."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from doctrine.lab.evidence import Rate
from doctrine.league.cells import MeetingScores, Unit
from doctrine.league.responses import Response, response_key
from doctrine.league.roster import Division, Roster, StoredEntry
from doctrine.league.store import Store
from doctrine.match.entry import Call

_ByEntrant = defaultdict[str, list[StoredEntry]]
SWEPT = Rate(win_rate=1.0, low=1.0, high=1.0, games=0)  # the best response to no sheet at all


@dataclass
class Evidence:
    """All that the store holds about one game's entrants, ready to be rated."""

    game: str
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
    sheets: dict[Unit, StoredEntry] = field(default_factory=dict)  # all that came, rated or not
    map_sets: list[Counter[str]] = field(default_factory=list)  # the games played on each map
    maps_of: defaultdict[Unit, set[str]] = field(default_factory=lambda: defaultdict(set))
    played_alike: list[tuple[Unit, Unit]] = field(default_factory=list)  # in all of their games
    missing_games: int = 0
    faults: int = 0

    def name_of(self, unit: Unit) -> str:
        return self.names[unit.entrant]

    def calls(self, name: str) -> list[Call]:
        """List all of an entrant's calls that were answered, whether or not they are rated."""
        entries = (*self.set_aside[name], *self.entries[name], *self.unrated[name])
        return [call for entry in entries for call in entry.calls]


def gather(store: Store, roster: Roster, game: str, stored: Mapping[str, StoredEntry]) -> Evidence:
    sheets = {key: entry for key, entry in stored.items() if entry.is_rated}
    divisions = [division for division in roster.divisions if division.setting.game == game]
    evidence = Evidence(game, [entrant.name for entrant in divisions[0].entrants])
    for map_set, division in enumerate(divisions):
        _add_games(evidence, store, roster, division, map_set, sheets)
        for entrant in division.entrants:
            for slot in entrant.slots:
                if slot.key in stored:
                    unit = Unit(evidence.names.index(entrant.name), map_set, slot.sample)
                    evidence.sheets[unit] = stored[slot.key]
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
    forfeits, lengths, maps = [], [], Counter[str]()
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
        pairs = store.pairs_of(meeting)
        lengths.append(len(pairs))
        evidence.missing_games += 2 * (meeting.pairs - len(pairs))
        for pair in pairs:
            evidence.faults += pair.faults
            maps[pair.map_name] += 2
        for unit in (first, second):
            evidence.maps_of[unit].update(pair.map_name for pair in pairs)
        if pairs:
            evidence.played.append(MeetingScores(first, second, [pair.score for pair in pairs]))
            if all(pair.is_alike for pair in pairs):
                evidence.played_alike.append((first, second))
    evidence.map_sets.append(maps)
    # Midway through a run, forfeits must not outweigh the games that have been played.
    if count := round(sum(lengths) / len(lengths)) if lengths else roster.pairs_in(division):
        evidence.forfeited += [MeetingScores(a, b, [score] * count) for a, b, score in forfeits]
