"""The games of a live series. Sides are fixed, and a void game is played again."""

from collections.abc import Sequence
from dataclasses import replace

from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import GAME_LIMIT, Plan
from doctrine.match.replay import Replay, Run, game_record, make_replay
from doctrine.match.results import game_result, match_results

LENGTHS = (1, 3, 5, 7)


class Series:
    def __init__(self, plan: Plan, best_of: int) -> None:
        self._plan = replace(plan, fixed_sides=True, stop_when_decided=False)
        self.best_of = best_of
        self.number = 1
        self.score = [0, 0]
        self._finished: list[LoggedPlay] = []
        self.set_up()

    def set_up(self) -> None:
        self.logged = LoggedPlay(self._plan, len(self._finished))

    @property
    def winner(self) -> int | None:
        return next((side for side in (0, 1) if 2 * self.score[side] > self.best_of), None)

    def count_game(self) -> int | None:
        """Give the side that won the game just ended, or None if it was void."""
        outcome = self.logged.play.outcome()
        assert outcome is not None
        if outcome.winner is not None:
            self.score[outcome.winner] += 1
        if outcome.winner is not None or len(self._finished) < GAME_LIMIT - max(LENGTHS):
            self._finished.append(self.logged)
        return outcome.winner

    def replay(self, entries: Sequence[Entry]) -> Replay:
        """Void games are in it as draws."""
        plan = replace(self._plan, games=len(self._finished))
        results = match_results(plan, entries, [game_result(logged) for logged in self._finished])
        records = [game_record(logged) for logged in self._finished]
        return make_replay(plan, entries, results, records, Run(calls=[]))
