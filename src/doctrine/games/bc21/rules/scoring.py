"""The totals that points come from, and the ladder that picks a winner."""

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.events import Ending
from doctrine.games.bc21.rules.world import World
from doctrine.kit.sim.random import Random, derive_seed


def totals(world: World) -> list[tuple[int, int]]:
    """Give both teams' survival, votes, Centers and influence."""
    a = world.teams[c.TEAM_A]
    b = world.teams[c.TEAM_B]
    return [
        (min(a.bodies, 1), min(b.bodies, 1)),
        (a.votes, b.votes),
        (a.alive[c.CENTER], b.alive[c.CENTER]),
        (a.influence, b.influence),
    ]


def check_end(world: World, round_limit: i64) -> None:
    for loser in (c.TEAM_A, c.TEAM_B):
        if world.teams[loser].bodies == 0:
            _declare(world, 1 - loser, Ending.ANNIHILATED)
            return
    if world.round < round_limit:
        return
    world.record_round_limit()
    rungs = [Ending.MORE_VOTES, Ending.MORE_CENTERS, Ending.MORE_INFLUENCE]
    for ending, (a, b) in zip(rungs, totals(world)[1:], strict=True):
        if a != b:
            _declare(world, c.TEAM_A if a > b else c.TEAM_B, ending)
            return
    _declare(world, Random(derive_seed(world.seed, "coin")).below(2), Ending.COIN_FLIP)


def _declare(world: World, winner: i64, ending: Ending) -> None:
    world.winner = winner
    world.ending = ending
