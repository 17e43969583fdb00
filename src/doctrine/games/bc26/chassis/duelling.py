"""Close combat between baby rats: score the nine places to stand, then strike from the best."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.robot import Robot, nearest_part
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Sighting
from doctrine.games.bc26.rules.geometry import in_sight
from doctrine.kit.sim.grid import (
    CENTER,
    COMPASS,
    COMPASS_AND_CENTER,
    NOWHERE,
    STEP,
    bearing,
    distance_squared,
    eighths_between,
    rotated,
    steps_between,
)

_TRAP_MASK: Final = 3  # the two bits of a sensed tile that hold a trap


def duel(robot: Robot) -> bool:
    """Fight the rivals within two steps. False if none could be struck from anywhere."""
    rc = robot.rc
    habits = robot.habits
    best: i64 = CENTER
    best_target: i64 = NOWHERE
    most: i64 = -1000
    for step in COMPASS_AND_CENTER:
        if step != CENTER and not rc.can(c.MOVE, step):
            continue
        tile = rc.tile + STEP[step]
        target, worth = _best_blow(robot, tile)
        worth -= _exposure(robot, tile, target if worth >= habits.duel_kill_worth else NOWHERE)
        if step == CENTER:
            worth += habits.duel_stay_worth
        elif step == rc.facing:
            worth += habits.duel_forward_worth
        if worth > most:
            best = step
            best_target = target
            most = worth
    if best_target == NOWHERE and rc.ready_to_act and rc.ready_to_move and best == CENTER:
        return False
    _close_in(robot, best, best_target if best_target != NOWHERE else robot.nearest_rival)
    if best_target != NOWHERE:
        _strike(robot, best_target)
    return True


def _close_in(robot: Robot, step: i64, target: i64) -> None:
    destination = robot.rc.tile + STEP[step]
    facing = bearing(destination, target)
    if step != CENTER and eighths_between(step, facing) <= 1:
        robot.stride(step)
        return
    if step != CENTER:
        robot.step(step)
    robot.face(facing)


def _best_blow(robot: Robot, tile: i64) -> tuple[i64, i64]:
    rc = robot.rc
    best: i64 = NOWHERE
    most: i64 = 0
    if not rc.ready_to_act:
        return best, most
    for index in range(robot.survey.body_count):
        rival = robot.survey.bodies[index]
        if rival.team != 1 - robot.team:
            continue
        target = nearest_part(rival, tile)
        if steps_between(tile, target) > 1:
            continue
        if rc.ready_to_turn or in_sight(c.RAT, tile, rc.facing, target):
            worth = _worth_of_blow(robot, tile, rival)
            if worth > most:
                best = target
                most = worth
    return best, most


def _worth_of_blow(robot: Robot, tile: i64, rival: Sighting) -> i64:
    habits = robot.habits
    if rival.kind == c.KING:
        return habits.duel_king_bite_worth
    if rival.health <= c.BITE_DAMAGE + habits.finishing_margin:
        return habits.duel_kill_worth
    if rival.health < robot.rc.health or not in_sight(c.RAT, rival.tile, rival.facing, tile):
        return habits.duel_lift_worth + rival.health * habits.duel_lift_health_percent // 100
    return habits.duel_bite_worth


def _exposure(robot: Robot, tile: i64, removed: i64) -> i64:
    """Rate what the rivals could do next turn to a rat on this tile."""
    habits = robot.habits
    exposure: i64 = (
        robot.cat_hazard(tile) * habits.duel_hazard_cost if robot.cat_is_about() else i64(0)
    )
    threat_range = habits.duel_threat_range
    for index in range(robot.survey.body_count):
        rival = robot.survey.bodies[index]
        if rival.team != 1 - robot.team or rival.tile == removed or rival.kind == c.KING:
            continue
        distance = steps_between(tile, rival.tile)
        if distance <= threat_range and rival.passenger == c.NOBODY:
            stronger = rival.health > robot.rc.health
            exposure += habits.duel_stronger_cost if stronger else habits.duel_weaker_cost
            if distance == 1:
                exposure += habits.duel_adjacent_cost
    return exposure


def _strike(robot: Robot, target: i64) -> None:
    for index in range(robot.survey.body_count):
        rival = robot.survey.bodies[index]
        if nearest_part(rival, target) == target:
            finished = rival.health <= c.BITE_DAMAGE + robot.habits.finishing_margin
            if finished or not robot.rc.attempt(c.LIFT, target):
                bite(robot, rival, target)
            return


def bite(robot: Robot, victim: Sighting, tile: i64) -> bool:
    """Bite, with cheese where it kills or makes the victim the weaker rat."""
    return bite_harder(robot, tile, extra_damage(robot, victim.health, victim.kind == c.KING))


def extra_damage(robot: Robot, health: i64, is_king: bool) -> i64:
    rc = robot.rc
    habits = robot.habits
    to_kill = health - c.BITE_DAMAGE
    to_weaken = to_kill - rc.health + 1
    extra: i64 = 0
    if rc.bank > habits.strong_bite_bank and to_kill > 0:
        if to_kill <= habits.most_extra_to_kill:
            extra = to_kill
        elif rc.kind == c.RAT and 1 < to_weaken <= habits.most_extra_to_weaken:
            extra = to_weaken
        else:
            extra = habits.extra_against_king if is_king else habits.extra_against_rat
    return extra


def bite_harder(robot: Robot, tile: i64, extra: i64) -> bool:
    # The bonus is the root of the cheese, rounded up.
    return robot.rc.attempt(c.BITE, tile, 0 if extra == 0 else (extra - 1) * (extra - 1) + 1)


def lay_rat_trap(robot: Robot, reach: i64) -> bool:
    """Put a trap between this robot and the nearest rival, `reach` tiles out."""
    rc = robot.rc
    if robot.rat_permits == 0 or rc.bank < robot.rat_trap_bank or not robot.hostile:
        return False
    towards = bearing(rc.tile, robot.nearest_rival)
    for turn in (0, 1, -1):
        tile = rc.tile + reach * STEP[rotated(towards, turn)]
        word = rc.sense_tile(tile)
        if word != c.UNSEEN and word >> c.TRAP_SHIFT & _TRAP_MASK == c.RAT_TRAP:
            return False
        if rc.attempt(c.PLACE_RAT_TRAP, tile):
            robot.rat_permits -= 1
            return True
    return False


def back_away(robot: Robot, refuge: i64) -> None:
    rc = robot.rc
    best: i64 = CENTER
    most: i64 = -1000
    for step in COMPASS:
        if rc.can(c.MOVE, step):
            tile = rc.tile + STEP[step]
            worth = distance_squared(tile, robot.nearest_rival)
            worth -= robot.habits.flee_homeward_worth * steps_between(tile, refuge)
            worth -= robot.cat_hazard(tile) if robot.cat_is_about() else i64(0)
            if worth > most:
                best = step
                most = worth
    if best != CENTER:
        robot.stride(best)
