"""Playing a planned match."""

from collections.abc import Callable, Iterator, Sequence

from doctrine.match.entry import Entry
from doctrine.match.plan import Plan
from doctrine.match.results import Results, game_result, match_results
from doctrine.match.table import Table

Watcher = Callable[[Table], None]
_ROUNDS_PER_REPORT = 50


def play_game(
    plan: Plan, number: int, entries: Sequence[Entry], watcher: Watcher | None = None
) -> Table:
    table = Table(plan, number)
    players = table.players(entries)
    while not table.is_over():
        if watcher is not None and len(table.steps) % _ROUNDS_PER_REPORT == 0:
            watcher(table)
        table.step(players)
    return table


def play_series(
    plan: Plan, entries: Sequence[Entry], watcher: Watcher | None = None
) -> Iterator[Table]:
    """Yield each game as it ends, so that a long series need not keep them all."""
    winners: list[int | None] = []
    while not plan.is_over(winners):
        table = play_game(plan, len(winners), entries, watcher)
        outcome = table.play.outcome()
        assert outcome is not None
        winners.append(table.seat_of(outcome.winner))
        yield table


def play_match(plan: Plan, entries: Sequence[Entry]) -> Results:
    return match_results(plan, entries, [game_result(t) for t in play_series(plan, entries)])
