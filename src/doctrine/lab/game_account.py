"""One game in words and tables, as one side saw it. It holds no sheet and no seed."""

from doctrine._util.text import inert
from doctrine.kit.game import AnyGame
from doctrine.lab.tally import RESULT_OF
from doctrine.lab.telling import ending_told
from doctrine.match.course import main_figures
from doctrine.match.pairs import PlayedPair
from doctrine.viewer.markdown import bullets, table

_ROUNDS_SHOWN = 7
_MOMENTS_SHOWN = 24


def write_accounts(game: AnyGame, pair: PlayedPair) -> list[str]:
    """Tell each game of a watched pair from its first entry's side. The first line sums it up."""
    assert pair.courses is not None
    accounts = []
    for seat, (result, course) in enumerate(zip(pair.games, pair.courses, strict=True)):
        names, seats = ["your side", "the rival"][:: -1 if seat else 1], (seat, 1 - seat)
        earlier = [n for n in course.figures if n < result.rounds][-_ROUNDS_SHOWN:]
        stages = {f"round {n:,}": course.figures[n] for n in earlier} | {"end": result.stats}
        figures = [
            [
                label,
                *(" : ".join(f"{stats[s][name]:,}" for s in seats) for stats in stages.values()),
            ]
            for name, label in main_figures(game).items()
        ]
        moments = sorted(course.moments[:_MOMENTS_SHOWN], key=lambda each: each.round)
        totals = [
            [label, *(f"{result.stats[s][name]:,}" for s in seats)]
            for name, label in game.statistics.items()
            if any(stats[name] for stats in result.stats)
        ]
        outcome = RESULT_OF[pair.scores()[seat]]
        parts = [
            f"As side {result.sides[seat]} on {inert(result.map)}: {outcome} in round "
            f"{result.rounds:,}, with {result.points[seat]} points to {result.points[1 - seat]}: "
            f"{ending_told(game, result.end_reason, outcome)}.",
            table(["own : rival's", *stages], figures),
            bullets(f"round {each.round:,}: {inert(each.told(names))}" for each in moments),
            table(["at the end", "your side", "the rival"], totals),
        ]
        accounts.append("\n\n".join(filter(None, parts)))
    return accounts
