"""The totals that points come from, and the ladder that picks a winner."""

from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.events import Ending
from doctrine.games.bc20.rules.robots import Team
from doctrine.games.bc20.rules.world import World
from doctrine.kit.sim.random import Random, derive_seed


def robot_count(team: Team) -> i64:
    count: i64 = 0
    for alive in team.alive:
        count += alive
    return count


def net_worth(world: World, team: Team) -> i64:
    worth = team.soup
    for kind in range(c.KINDS):
        worth += team.alive[kind] * world.house_rules.cost(kind)
    return worth


def totals(world: World) -> list[tuple[int, int]]:
    """Give both teams' HQs, robots and net worth."""
    a = world.teams[c.TEAM_A]
    b = world.teams[c.TEAM_B]
    return [
        (a.alive[c.HQ], b.alive[c.HQ]),
        (robot_count(a), robot_count(b)),
        (net_worth(world, a), net_worth(world, b)),
    ]


def climb_ladder(world: World) -> None:
    hqs, robots, worth = totals(world)
    rungs: list[tuple[Ending, tuple[int, int]]] = [
        (Ending.HQ_DESTROYED, hqs),
        (Ending.MORE_ROBOTS, robots),
        (Ending.MORE_WORTH, worth),
        (Ending.MORE_MESSAGES, (world.teams[c.TEAM_A].minted, world.teams[c.TEAM_B].minted)),
        (Ending.HIGHEST_ID, (_highest_id(world, c.TEAM_A), _highest_id(world, c.TEAM_B))),
    ]
    for ending, (a, b) in rungs:
        if a != b:
            world.winner = c.TEAM_A if a > b else c.TEAM_B
            world.ending = ending
            return
    world.winner = Random(derive_seed(world.seed, "coin")).below(2)
    world.ending = Ending.COIN_FLIP


def _highest_id(world: World, team: i64) -> i64:
    highest = c.NOBODY
    for robot in world.robots:
        if robot.team == team:
            highest = max(highest, robot.id)
    return highest
