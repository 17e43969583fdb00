"""Why an entrant stands where it does: how its sheets played, and how they differ from the best."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from doctrine.games import load_game
from doctrine.kit.game import STANDARD
from doctrine.kit.knobs import Value
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import Tally
from doctrine.lab.trials import PlayPairs
from doctrine.league.evidence import Evidence
from doctrine.league.games import played_differently
from doctrine.league.sheet_rows import SheetRow, sheet_rows
from doctrine.league.standings import GameTable
from doctrine.league.store import Store, StoredGame
from doctrine.match.pairs import Pair

_LEADERS = 3


class Explanation(PlayReport):
    """How an entrant played in one of a league's games."""

    place: int
    forfeits_won: int  # these games were never played, so they are in no other count
    forfeits_drawn: int
    forfeits_lost: int
    typical_loss_id: int | None  # for `league replay`
    leaders: list[str]  # the best other entrants that play from knobs
    knobs: dict[str, dict[str, list[Value]]]  # where it differs from one: each entrant's values
    sheets: list[SheetRow]


class _Chosen(NamedTuple):
    """A stored pair that is to be played again, with the entrant as its first."""

    pair: Pair
    rival: str
    games: Sequence[StoredGame]


@dataclass(frozen=True)
class Explaining:
    """An entrant's results, and the pairs to play again, since a store keeps no statistics."""

    name: str
    game: str
    tally: Tally
    chosen: list[_Chosen]

    @classmethod
    def read(cls, store: Store, game: str, name: str, most_pairs: int) -> "Explaining":
        roster, tally, pairs = store.roster(), Tally(load_game(game)), []
        for meeting in roster.all_meetings():
            names = [entrant.name for entrant in meeting.entrants]
            if meeting.division.setting.game != game or name not in names:
                continue
            own, stored = names.index(name), store.games_of(meeting)
            scores = [abs(own - each.score) for each in stored]
            for each, score in zip(stored, scores, strict=True):
                tally.count(names[1 - own], each.map_name, each.end_reason, score)
            for n in range(0, len(stored), 2):
                pairs.append((sum(scores[n : n + 2]), meeting, own, stored[n : n + 2]))
        # Taken at even steps from the worst up, they hold wins and losses in their true shares.
        pairs.sort(key=lambda pair: (pair[0], pair[3][0].seed))
        count, chosen = min(most_pairs, len(pairs)), []
        for _, meeting, own, games in (pairs[n * len(pairs) // count] for n in range(count)):
            keys = [meeting.slots[place].key for place in (own, 1 - own)]
            first, second = (entry.bare() for entry in store.sheets(keys).values())
            map_text = store.map_text(games[0].map)
            pair = Pair(meeting.division.setting, map_text, games[0].seed, first, second, True)
            chosen.append(_Chosen(pair, meeting.entrants[1 - own].name, games[:: -1 if own else 1]))
        return cls(name, game, tally, chosen)

    def play_again(self, play: PlayPairs) -> None:
        """Raise LeagueError unless this release plays the games as they were played."""
        if self.chosen and not self.chosen[0].pair.setting.is_installed(load_game(self.game)):
            raise played_differently(self.chosen[0].games[0])
        for each, played in zip(self.chosen, play(c.pair for c in self.chosen), strict=True):
            for stored, result in zip(each.games, played.games, strict=True):
                if stored.hash != result.hash:
                    raise played_differently(stored)
            self.tally.measure(played, each.rival)

    def explanation(self, table: GameTable, evidence: Evidence) -> Explanation:
        report, sheets = self.tally.report(), list(sheet_rows(evidence))
        names = [row.name for row in table.rows]
        values = _knobs_by_entrant(evidence)
        leaders = [name for name in names if name != self.name and name in values][:_LEADERS]
        forfeits = self._forfeits(evidence)
        return Explanation(
            **dict(report),
            place=names.index(self.name) + 1,
            forfeits_won=forfeits[1.0],
            forfeits_drawn=forfeits[0.5],
            forfeits_lost=forfeits[0.0],
            typical_loss_id=next(self._ids_of_loss(report), None),
            leaders=leaders,
            knobs=_differences(values, self.name, leaders) if self.name in values else {},
            sheets=[row for row in sheets if row.entrant == self.name],
        )

    def _ids_of_loss(self, report: PlayReport) -> Iterator[int]:
        if (loss := report.typical_loss) is not None:
            for each in self.chosen:
                if (each.rival, each.games[loss.seat].hash) == (loss.rival, loss.hash):
                    yield each.games[loss.seat].id

    def _forfeits(self, evidence: Evidence) -> Counter[float]:
        games = Counter[float]()
        for first, second, scores in evidence.forfeited:
            for unit, score in ((first, scores[0]), (second, 1 - scores[0])):
                games[score] += 2 * len(scores) * (evidence.name_of(unit) == self.name)
        return games


def _knobs_by_entrant(evidence: Evidence) -> dict[str, list[dict[str, Value]]]:
    sheets = {
        name: [e.sheet.sheet for e in entries if e.failure is None and e.chassis == STANDARD]
        for name, entries in evidence.entries.items()
    }
    return {name: own for name, own in sheets.items() if own}


def _differences(
    sheets: Mapping[str, Sequence[Mapping[str, Value]]], own: str, leaders: Sequence[str]
) -> dict[str, dict[str, list[Value]]]:
    knobs = {
        knob: {name: [sheet[knob] for sheet in sheets[name]] for name in (own, *leaders)}
        for knob in sheets[own][0]
    }
    return {
        knob: values
        for knob, values in knobs.items()
        if any(set(values[leader]) != set(values[own]) for leader in leaders)
    }
