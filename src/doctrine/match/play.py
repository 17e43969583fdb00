"""Playing a planned match."""

from collections.abc import Callable, Iterator, Sequence

from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.results import Results, game_result, match_results

Watcher = Callable[[LoggedPlay], None]
_ROUNDS_PER_REPORT = 50


def play_game(
    plan: Plan,
    number: int,
    entries: Sequence[Entry],
    watcher: Watcher | None = None,
    *,
    keep_log: bool = True,
) -> LoggedPlay:
    """A game that is only scored is quicker without its log."""
    logged = LoggedPlay(plan, number)
    players = logged.players(entries)
    while not logged.is_over():
        if watcher is not None and len(logged.steps) % _ROUNDS_PER_REPORT == 0:
            watcher(logged)
        if keep_log:
            logged.step(players)
        else:
            logged.step_unlogged(players, _ROUNDS_PER_REPORT)
    return logged


def play_series(
    plan: Plan, entries: Sequence[Entry], watcher: Watcher | None = None, *, keep_log: bool = True
) -> Iterator[LoggedPlay]:
    """Yield each game as it ends, so that a long series need not keep them all."""
    winners: list[int | None] = []
    while not plan.is_over(winners):
        logged = play_game(plan, len(winners), entries, watcher, keep_log=keep_log)
        outcome = logged.play.outcome()
        assert outcome is not None
        winners.append(logged.seat_of(outcome.winner))
        yield logged


def play_match(plan: Plan, entries: Sequence[Entry]) -> Results:
    played = play_series(plan, entries, keep_log=False)
    return match_results(plan, entries, [game_result(each) for each in played])
