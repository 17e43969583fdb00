"""Playing a planned match."""

from collections.abc import Callable, Iterator, Sequence

from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.results import Results, game_result, match_results

Watcher = Callable[[LoggedPlay], None]
_ROUNDS_PER_REPORT = 50


def play_game(
    plan: Plan, number: int, entries: Sequence[Entry], watcher: Watcher | None = None
) -> LoggedPlay:
    logged = LoggedPlay(plan, number)
    players = logged.players(entries)
    while not logged.is_over():
        if watcher is not None and len(logged.steps) % _ROUNDS_PER_REPORT == 0:
            watcher(logged)
        logged.step(players)
    return logged


def play_series(
    plan: Plan, entries: Sequence[Entry], watcher: Watcher | None = None
) -> Iterator[LoggedPlay]:
    """Yield each game as it ends, so that a long series need not keep them all."""
    winners: list[int | None] = []
    while not plan.is_over(winners):
        logged = play_game(plan, len(winners), entries, watcher)
        outcome = logged.play.outcome()
        assert outcome is not None
        winners.append(logged.seat_of(outcome.winner))
        yield logged


def play_match(plan: Plan, entries: Sequence[Entry]) -> Results:
    return match_results(plan, entries, [game_result(t) for t in play_series(plan, entries)])
