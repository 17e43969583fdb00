"""Points, and the ladder that picks a winner."""

from mypy_extensions import i64

from doctrine.games.bc26.rules.constants import NOBODY, TEAM_A, TEAM_B
from doctrine.games.bc26.rules.events import Ending
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.kit.sim.shares import share


def totals(world: World) -> list[tuple[int, int]]:
    """Give both teams' cat damage, kings and cheese delivered.

    A ladder that decided in mid-round freezes them, so that the points explain its winner.
    """
    if world.deciding_totals is not None:
        return world.deciding_totals
    a = world.teams[TEAM_A]
    b = world.teams[TEAM_B]
    return [
        (a.cat_damage, b.cat_damage),
        (a.king_counter, b.king_counter),
        (a.cheese_delivered, b.cheese_delivered),
    ]


def weights(world: World) -> tuple[int, int, int]:
    truce = world.traitor == NOBODY if world.deciding_totals is None else world.decided_in_truce
    return world.house_rules.weights(truce)


def shares(world: World, team: i64) -> list[float]:
    return [share(a, b) if team == TEAM_A else share(b, a) for a, b in totals(world)]


def points(world: World, team: i64) -> int:
    cats, kings, cheese = shares(world, team)
    cat_weight, king_weight, cheese_weight = weights(world)
    return int(cat_weight * cats + king_weight * kings + cheese_weight * cheese)


def declare(world: World, winner: i64, ending: Ending) -> None:
    world.winner = winner
    world.ending = ending


def climb_ladder(world: World) -> None:
    world.deciding_totals = totals(world)
    world.decided_in_truce = world.traitor == NOBODY
    a = world.teams[TEAM_A]
    b = world.teams[TEAM_B]
    rungs: list[tuple[Ending, int]] = [
        (Ending.MORE_POINTS, points(world, TEAM_A) - points(world, TEAM_B)),
        (Ending.MORE_CHEESE, a.bank - b.bank),
        (Ending.MORE_RATS, a.rat_counter + a.king_counter - b.rat_counter - b.king_counter),
    ]
    for ending, lead in rungs:
        if lead != 0:
            declare(world, TEAM_A if lead > 0 else TEAM_B, ending)
            return
    declare(world, Random(derive_seed(world.seed, "coin")).below(2), Ending.COIN_FLIP)


def check_result(world: World) -> None:
    """Judge the death of a team's last king, or of the last cat during the truce."""
    if world.ending is Ending.KINGS_DEAD:
        climb_ladder(world)
    elif world.ending is None:
        if world.teams[TEAM_A].king_counter == 0:
            declare(world, TEAM_B, Ending.KINGS_DEAD)
        elif world.teams[TEAM_B].king_counter == 0:
            declare(world, TEAM_A, Ending.KINGS_DEAD)
        else:
            climb_ladder(world)
