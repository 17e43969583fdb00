"""Recipes for bc26: brawls among cats, a long game of crownings, and a famine."""

from random import Random
from typing import Any

from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import STEP, bearing, rotated, steps_between, tile_at, x_of, y_of
from doctrine.kit.sim.ids import FIRST_ID
from doctrine.kit.sim.symmetry import SYMMETRY_NAMES, mirrored
from tools.call_logs.callers import (
    Arguments,
    Recipe,
    call_at_random,
    every_robot,
    resigning,
    targets,
)
from tools.call_logs.log import Setting
from tools.call_logs.senses import NEAR

_SIDE = 20
_INT32_EDGES = (-(2**31) - 1, -(2**31), 2**31 - 1, 2**31)
_BRAWL = {
    c.BECOME_KING: 1.0,
    c.PICK_UP_CHEESE: 0.2,
    c.TRANSFER_CHEESE: 0.3,
    c.THROW: 0.3,
    c.DROP: 0.05,
    c.LIFT: 0.3,
    c.BUILD_RAT: 0.5,
    c.BITE: 0.1,
    c.REMOVE_DIRT: 0.05,
    c.PLACE_DIRT: 0.05,
    c.PLACE_RAT_TRAP: 0.01,
    c.PLACE_CAT_TRAP: 0.02,
    c.REMOVE_RAT_TRAP: 0.02,
    c.REMOVE_CAT_TRAP: 0.02,
    c.MOVE: 0.4,
    c.TURN: 0.15,
    c.SQUEAK: 0.03,
    c.WRITE_SHARED: 0.1,
    c.DISINTEGRATE: 0.001,
}
_TRAPPING = _BRAWL | {c.PLACE_RAT_TRAP: 0.5, c.PLACE_CAT_TRAP: 0.5, c.LIFT: 0.05}


def _arguments(rc: Any, random: Random, call: int) -> Arguments:
    if call in (c.MOVE, c.TURN, c.DROP):
        return targets([bearing(rc.tile, tile_at(10, 10)), rc.facing, random.randint(-1, 9)])
    if call == c.SQUEAK:
        return [(0, amount) for amount in _INT32_EDGES]
    if call == c.WRITE_SHARED:
        slots = (0, c.SHARED_SLOTS - 1, c.SHARED_SLOTS)
        return [(slot, value) for slot in slots for value in (c.SHARED_MAX, c.SHARED_MAX + 1)]
    if call == c.BUILD_RAT and rc.rat_price > 2 * c.RAT_PRICE_STEP:
        return []  # few rats make a small log
    amount = random.choice([-1, 0, 1, 5, 17, 40])
    return [(rc.tile + offset, amount) for offset in NEAR]


def _brawl(rc: Any, world: Any, random: Random) -> None:
    if rc.round == 1:
        for slot, value in _arguments(rc, random, c.WRITE_SHARED):
            rc.do(c.WRITE_SHARED, slot, value)
    is_trapping = rc.team == c.TEAM_A and rc.round < 60
    chances = _TRAPPING if is_trapping else _BRAWL
    if rc.kind == c.KING and rc.round > 5:
        chances = chances | {c.MOVE: 0.0, c.DISINTEGRATE: 0.0}  # or the game is soon over
    call_at_random(rc, random, chances, lambda call: _arguments(rc, random, call))


def _is_short_of_rats(world: Any, huddle: int) -> bool:
    return sum(world.ground[huddle + step] is not None for step in STEP) < c.RATS_PER_CROWN


def _crown(rc: Any, world: Any, random: Random) -> None:
    """Keep a huddle ready to crown, so that the limits on kings show in what it may do."""
    team = world.teams[rc.team]
    crowned = team.tally.kings_crowned
    is_crowned = rc.id >= FIRST_ID  # the first kings have their ids from the map
    huddle = tile_at(2 + 4 * crowned, 7 if rc.team == c.TEAM_A else 12)
    if rc.kind == c.RAT and rc.tile == huddle:
        if rc.round % 20 == 0 and (rc.team == c.TEAM_A or crowned == 0):
            rc.attempt(c.BECOME_KING)
    elif rc.kind == c.RAT:
        way = bearing(rc.tile, huddle)
        if steps_between(rc.tile, huddle) > 1:
            rc.attempt(c.MOVE, rotated(way, random.randint(-1, 1)))
        elif not rc.attempt(c.MOVE, way) and _is_short_of_rats(world, huddle):
            rc.attempt(c.MOVE, rotated(way, 1 if way % 2 else 2))  # round it, to make room
    elif rc.round == c.LAST_EARLY_ROUND + 20 and rc.team == c.TEAM_B and is_crowned:
        rc.do(c.DISINTEGRATE)
    else:
        for step in STEP:
            rc.attempt(c.PICK_UP_CHEESE, rc.tile + step, c.ALL_CHEESE)
        if not is_crowned and world.count_rats(rc.team) < c.RATS_PER_CROWN:
            rc.attempt(c.BUILD_RAT, rc.tile + random.choice(NEAR))


def _starve(rc: Any, world: Any, random: Random) -> None:
    """Waste the bank, starve, eat for 99 or 100 rounds, and starve again: only one is news."""
    hungry_turns = world.teams[rc.team].tally.starving_turns
    if hungry_turns == 0 and rc.attempt(c.PLACE_RAT_TRAP, rc.tile + 2):
        rc.do(c.REMOVE_RAT_TRAP, rc.tile + 2)
    elif hungry_turns == 1:
        rc.attempt(c.PICK_UP_CHEESE, rc.tile, c.ALL_CHEESE)


def _bare_map(cheese: list[tuple[int, int, int]]) -> dict[str, Any]:
    return {
        "name": "bare",
        "symmetry": "rotational",
        "rows": ["." * _SIDE] * _SIDE,
        "kings": [{"x": 10, "y": 2}, {"x": 9, "y": 17}],
        "cheese": cheese,
    }


def _cluttered_map(symmetry: str, cat_count: int, random: Random) -> dict[str, Any]:
    def with_twin(x: int, y: int) -> list[tuple[int, int]]:
        twin = mirrored(tile_at(x, y), SYMMETRY_NAMES.index(symmetry), _SIDE, _SIDE)
        return [(x, y), (x_of(twin), y_of(twin))]

    def anywhere() -> tuple[int, int]:
        return random.randrange(1, _SIDE - 1), random.randrange(1, _SIDE - 1)

    def route(is_short: bool) -> list[tuple[int, int]]:
        """A cat hunts after each waypoint, so one with a short route hunts most of the time."""
        if is_short:
            return [(random.randint(9, 11), random.randint(9, 11)) for _ in range(8)]
        return [anywhere() for _ in range(6)]

    kings, mines = with_twin(6, 6), with_twin(4, 4)
    cats = [(1, 1), (17, 1), (1, 17), (17, 17)]
    signs = dict.fromkeys(mines, "*")
    for sign in "#" * 20 + "%" * 20:
        pair = with_twin(*anywhere())
        if all(
            max(abs(x - u), abs(y - v)) > 2 for x, y in pair for u, v in [*kings, *mines, *cats]
        ):
            signs |= dict.fromkeys(pair, sign)
    return {
        "name": "clutter",
        "symmetry": symmetry,
        "rows": [
            "".join(signs.get((x, y), ".") for x in range(_SIDE)) for y in reversed(range(_SIDE))
        ],
        "kings": [{"x": x, "y": y, "chirality": side} for side, (x, y) in enumerate(kings)],
        "cats": [
            {"x": x, "y": y, "chirality": min(n, 1), "waypoints": route(is_short=n == 3)}
            for n, (x, y) in enumerate(cats[:cat_count])
        ],
        "cheese": [
            (x, y, 1000) for x, y in [*kings, *with_twin(8, 8), *with_twin(5, 8), *with_twin(8, 5)]
        ],
    }


def brawl(symmetry: str, cat_count: int, seed: int) -> Recipe:
    game_map = _cluttered_map(symmetry, cat_count, Random(seed))
    setting = Setting("bc26", game_map, seed, {})
    return Recipe(
        f"brawl-{symmetry}-{seed}", setting, every_robot(resigning(_brawl, c.RESIGN, 160))
    )


_LARDER = [(x, y, 10_000) for x in (9, 10) for y in (1, 2, 17, 18)]
RECIPES = [
    brawl("rotational", 4, seed=1),
    brawl("horizontal", 4, seed=4),
    brawl("horizontal", 4, seed=6),  # its cats pick prey at the edge of their sight
    brawl("vertical", 4, seed=2),
    brawl("rotational", 0, seed=5),  # with no cats, the kings outlive the grace for cat traps
    Recipe("crownings", Setting("bc26", _bare_map(_LARDER), 1, {}), every_robot(_crown)),
    Recipe(
        "famine",
        Setting("bc26", _bare_map([(10, 2, 198), (9, 17, 200)]), 1, {}),
        every_robot(_starve),
    ),
]
