"""Hurting cats: stay out of their way, trap their next step, and bite their flanks."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.robot import IN_THE_WAY, Robot, nearest_tile_of, steps_to_cat
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import disc
from doctrine.kit.sim.grid import CENTER, COMPASS_AND_CENTER, STEP, bearing, steps_between

WOUNDED: Final = 40
_SPARE_BANK: Final = 100
_KING_IN_DANGER: Final = 3
_CROWDED_TRAPS: Final = c.CAT_TRAP_LIMIT - 2


def harry_cat(robot: Robot) -> None:
    rc = robot.rc
    strike_cat(robot)
    best: i64 = CENTER
    least: i64 = 1000
    for step in COMPASS_AND_CENTER:
        if step != CENTER and not rc.can(c.MOVE, step):
            continue
        tile = rc.tile + STEP[step]
        cost = robot.cat_hazard(tile) + 5 * steps_to_cat(tile, robot.cat)
        cost += steps_to_cat(tile, robot.cat + STEP[robot.cat_facing])
        # A cat pounces on where its prey was, so standing still in its sight is fatal.
        cost += 2 * robot.cat_hazard(tile) if step == CENTER else 0 if step == rc.facing else 1
        if cost < least:
            best = step
            least = cost
    destination = rc.tile + STEP[best]
    towards = bearing(destination, nearest_tile_of(robot.cat, 0, 1, destination))
    if best == towards:
        robot.stride(best)
    elif best != CENTER:
        robot.step(best)
    robot.face(towards)
    strike_cat(robot)


def strike_cat(robot: Robot) -> None:
    if robot.rc.ready_to_act and not lay_cat_trap(robot):
        bite_cat(robot)


def bite_cat(robot: Robot) -> bool:
    rc = robot.rc
    if robot.cat_round != rc.round:
        return False  # a rival may stand there by now
    return rc.attempt(c.BITE, nearest_tile_of(robot.cat, 0, 1, rc.tile))


def lay_cat_trap(robot: Robot) -> bool:
    """Lay a trap that the cat's next step will spring."""
    rc = robot.rc
    if robot.cat_permits == 0 or rc.bank < _SPARE_BANK:
        return False
    next_step = robot.cat + STEP[robot.cat_facing]
    for offset in disc(c.RAT_REACH if rc.kind == c.RAT else c.KING_REACH, 0):
        tile = rc.tile + offset
        if steps_to_cat(tile, next_step) <= 1 and rc.attempt(c.PLACE_CAT_TRAP, tile):
            robot.cat_permits -= 1
            return True
    return False


def clear_spent_traps(robot: Robot) -> None:
    """Only so many cat traps may stand, so take up those that a cat has passed by."""
    rc = robot.rc
    if rc.traps_standing(c.CAT_TRAP) < _CROWDED_TRAPS or rc.traitor != c.NOBODY:
        return
    has_more = rc.shared(channels.CAT_TRAPS_ISSUED) < robot.orders.cat_trap_budget
    if has_more and not robot.cat_is_about():
        for offset in disc(c.RAT_REACH if rc.kind == c.RAT else c.KING_REACH, 0):
            rc.attempt(c.REMOVE_CAT_TRAP, rc.tile + offset)


def lift_bait(robot: Robot) -> bool:
    """Pick up a comrade to throw to the cat, where the sheet asks for that."""
    rc = robot.rc
    orders = robot.orders
    king = channels.nearest_king(rc, robot.cat)
    saves_king = orders.throws_to_cats and steps_between(king, robot.cat) <= _KING_IN_DANGER
    if not (saves_king or (orders.sacrifices_wounded and robot.fighter)):
        return False
    if robot.cat_hazard(rc.tile) == IN_THE_WAY:
        return False
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        expendable = other.health <= (rc.health if saves_king else WOUNDED + 20)
        if other.team == robot.team and expendable and rc.attempt(c.LIFT, other.tile):
            return True
    return False
