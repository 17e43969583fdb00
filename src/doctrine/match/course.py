"""How a game went on its way to the end."""

from collections import Counter
from collections.abc import Sequence

from doctrine.kit.game import FAULT, AnyGame
from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.record import Record
from doctrine.match.results import KeyEvent, key_events

# Nobody knows beforehand how long a game will be, so these suit ten rounds as well as thousands.
ROUNDS = frozenset(
    [1, 2, 3, *(n * ten for n in (5, 7, 10, 15, 20, 30, 40) for ten in (1, 10, 100))]
)
_MAIN_FIGURES = 5
_LONGEST_STRETCH = 50  # rounds
_ROUTINE = 9  # events of one kind, such as the moves of a board game


class Course(Record):
    """Every list is in seat order."""

    seed: int
    figures: dict[int, list[dict[str, int]]]  # the main statistics, after some of the rounds
    moments: list[KeyEvent]  # the weightier kinds first


def main_figures(game: AnyGame) -> dict[str, str]:
    """Give the statistics that tell how a game stands, with a short label for each."""
    gauges = {gauge.statistic: gauge.label for gauge in game.scene.gauges}
    return gauges or dict([*game.statistics.items()][:_MAIN_FIGURES])


def play_with_course(plan: Plan, entries: Sequence[Entry]) -> tuple[LoggedPlay, Course]:
    """Play a plan's first game."""
    logged, names, figures = LoggedPlay(plan, 0), main_figures(plan.game), {}
    players = logged.players(entries)
    while not logged.is_over():
        to_go = [each - logged.play.round for each in ROUNDS if each > logged.play.round]
        logged.step_unlogged(players, min([*to_go, _LONGEST_STRETCH]))
        if logged.play.round in ROUNDS:
            stats = logged.play.stats()
            figures[logged.play.round] = [{n: stats[s][n] for n in names} for s in logged.sides]
    return logged, Course(seed=plan.seed, figures=figures, moments=_moments(logged))


def _moments(logged: LoggedPlay) -> list[KeyEvent]:
    """Take each seat's first event of each kind, the weightier kinds before the minor ones."""
    marks, firsts = logged.plan.game.scene.marks, dict[tuple[str, int | None], KeyEvent]()
    events = key_events(logged)
    counts = Counter(event.kind for event in events)
    for event in events:
        if event.kind != FAULT and (event.kind in marks or counts[event.kind] < _ROUTINE):
            firsts.setdefault((event.kind, event.seat), event)
    return sorted(
        firsts.values(),
        key=lambda each: each.kind not in marks or marks[each.kind].weight == "minor",
    )
