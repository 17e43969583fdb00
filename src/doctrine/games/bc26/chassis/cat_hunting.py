"""Hurting cats: stay out of their way, trap their next step, and bite their flanks."""

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.duelling import bite_harder
from doctrine.games.bc26.chassis.robot import Robot, nearest_tile_of, steps_to_cat
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import disc
from doctrine.kit.sim.grid import CENTER, COMPASS, COMPASS_AND_CENTER, STEP, bearing, steps_between


def harry_cat(robot: Robot) -> None:
    rc = robot.rc
    habits = robot.habits
    strike_cat(robot)
    best: i64 = CENTER
    least: i64 = 1000
    for step in COMPASS_AND_CENTER:
        if step != CENTER and not rc.can(c.MOVE, step):
            continue
        tile = rc.tile + STEP[step]
        cost = robot.cat_hazard(tile) + habits.harry_distance_cost * steps_to_cat(tile, robot.cat)
        cost += steps_to_cat(tile, robot.cat + STEP[robot.cat_facing])
        if step == CENTER:
            # A cat pounces on where its prey was, so standing still in its sight is fatal.
            cost += habits.harry_stay_cost * robot.cat_hazard(tile)
        elif step != rc.facing:
            cost += habits.harry_sidestep_cost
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


def flinch(robot: Robot) -> None:
    """Use a spare step to leave a tile where the cat may tread or pounce."""
    rc = robot.rc
    if not (robot.habits.reads_cats and robot.cat_is_about()):
        return
    if rc.kind != c.RAT or not rc.ready_to_move:
        return
    least = robot.cat_hazard(rc.tile)
    if least < robot.habits.flinch_hazard:
        return
    best: i64 = CENTER
    least += 1  # it pounces on where its prey was, so an equal tile is better
    for step in COMPASS:
        if rc.can(c.MOVE, step):
            hazard = robot.cat_hazard(rc.tile + STEP[step])
            if hazard < least:
                best = step
                least = hazard
    if best != CENTER:
        robot.stride(best)


def strike_cat(robot: Robot) -> None:
    """Lay a trap or bite, and try first whichever hurts more."""
    if not robot.rc.ready_to_act:
        return
    if robot.rc.house_rules.cat_trap_damage <= c.BITE_DAMAGE and bite_cat(robot):
        return
    if not lay_cat_trap(robot):
        bite_cat(robot)


def bite_cat(robot: Robot) -> bool:
    rc = robot.rc
    if robot.cat_round != rc.round:
        return False  # a rival may stand there by now
    extra: i64 = 0
    if rc.bank > robot.habits.cat_bite_bank and rc.cheese == 0 and not robot.at_war():
        extra = robot.extra_against_cat
    return bite_harder(robot, nearest_tile_of(robot.cat, 0, 1, rc.tile), extra)


def lay_cat_trap(robot: Robot) -> bool:
    """Lay a trap that the cat's next step will spring."""
    rc = robot.rc
    if robot.cat_permits == 0 or rc.bank < robot.habits.cat_trap_bank:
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
    crowded = c.CAT_TRAP_LIMIT - robot.habits.cat_trap_headroom
    if rc.traps_standing(c.CAT_TRAP) < crowded or rc.traitor != c.NOBODY:
        return
    has_more = rc.shared(channels.CAT_TRAPS_ISSUED) < robot.orders.cat_trap_budget
    if has_more and not robot.cat_is_about():
        for offset in disc(c.RAT_REACH if rc.kind == c.RAT else c.KING_REACH, 0):
            rc.attempt(c.REMOVE_CAT_TRAP, rc.tile + offset)


def lift_bait(robot: Robot) -> bool:
    """Pick up a comrade to throw to the cat, where the sheet asks for that."""
    rc = robot.rc
    orders = robot.orders
    habits = robot.habits
    king = channels.nearest_king(rc, robot.cat)
    saves_king = orders.throws_to_cats and steps_between(king, robot.cat) <= habits.bait_king_range
    if not (saves_king or (orders.sacrifices_wounded and robot.fighter)):
        return False
    if robot.cat_hazard(rc.tile) == habits.next_step_hazard:
        return False
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        expendable = other.health <= (rc.health if saves_king else habits.bait_health)
        if other.team == robot.team and expendable and rc.attempt(c.LIFT, other.tile):
            return True
    return False
