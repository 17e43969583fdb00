"""What to do with a passenger."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import intents
from doctrine.games.bc26.chassis.robot import Robot, nearest_part, steps_to_cat
from doctrine.games.bc26.chassis.threats import cat_threat, plain_threat
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import CENTER, COMPASS, COMPASS_AND_CENTER, STEP, bearing, steps_between
from doctrine.kit.sim.paths import IMPASSABLE

_RANGE: Final = 6  # tiles that a thrown rat flies
_FIRST_LEG: Final = 2  # tiles that it flies in the turn of the throw


def use_passenger(robot: Robot) -> None:
    """Throw a rival where it hurts most; throw a comrade only to a cat."""
    rc = robot.rc
    robot.declare(intents.THROW, rc.tile)
    if not rc.ready_to_act:
        _line_up(robot)
        return
    direction, worth = _best_throw(robot, rc.tile)
    if worth < robot.habits.throw_good_worth and _line_up(robot):
        direction, worth = _best_throw(robot, rc.tile)
    if worth > 0 and robot.face(direction):
        robot.look_at_bodies()  # the line may have been out of sight until now
        if _worth_of_throw(robot, rc.tile, direction) > 0 and rc.attempt(c.THROW):
            return
    if rc.passenger_team == robot.team:
        for side in COMPASS:
            if rc.attempt(c.DROP, side):
                return


def throw_captive(robot: Robot, held_turns: i64) -> bool:
    """Take the best step and throw, if that is good enough. The bar falls as time runs out."""
    rc = robot.rc
    habits = robot.habits
    robot.declare(intents.THROW, rc.tile)
    if not rc.ready_to_act:
        return False
    bar = habits.captive_bar - habits.captive_bar_fall * held_turns
    if held_turns >= habits.captive_patience:
        bar = 0
    best: i64 = CENTER
    best_direction: i64 = CENTER
    most: i64 = -1000
    for step in COMPASS_AND_CENTER:
        if step != CENTER and not rc.can(c.MOVE, step):
            continue
        tile = rc.tile + STEP[step]
        direction, worth = _best_throw(robot, tile)
        if worth <= max(0, bar) or (direction != rc.facing and not rc.ready_to_turn):
            continue
        danger = cat_threat(robot, tile)
        if step == CENTER:  # it can still step after the throw
            worth += habits.throw_stay_worth
        else:
            danger += plain_threat(robot, tile, direction)
        worth -= danger * habits.throw_danger_percent // 100
        if worth > most:
            best = step
            best_direction = direction
            most = worth
    if best_direction == CENTER or (best != CENTER and not robot.step(best)):
        return False
    if not robot.face(best_direction):
        return False
    robot.look_at_bodies()
    return _worth_of_throw(robot, rc.tile, best_direction) > 0 and rc.attempt(c.THROW)


def _line_up(robot: Robot) -> bool:
    """Step to the tile with the best throw and the fewest rivals next to it."""
    rc = robot.rc
    habits = robot.habits
    best: i64 = CENTER
    most: i64 = -1000
    for step in COMPASS_AND_CENTER:
        if step != CENTER and not rc.can(c.MOVE, step):
            continue
        tile = rc.tile + STEP[step]
        worth = _best_throw(robot, tile)[1]
        if step == CENTER:
            worth += habits.throw_stay_worth
        if robot.rivals > 0:
            clearance = min(habits.throw_clearance, steps_between(tile, robot.nearest_rival))
            worth += habits.throw_clearance_worth * clearance
        if robot.cat_is_about():
            worth -= habits.throw_hazard_cost * robot.cat_hazard(tile)
        if worth > most:
            best = step
            most = worth
    moved = best != CENTER and robot.step(best)
    if robot.rivals > 0 and not rc.ready_to_act:
        robot.face(bearing(rc.tile, robot.nearest_rival))
    return moved


def _best_throw(robot: Robot, origin: i64) -> tuple[i64, i64]:
    best: i64 = CENTER
    most: i64 = robot.habits.throw_wasted_worth
    for direction in COMPASS:
        worth = _worth_of_throw(robot, origin, direction)
        if worth > most:
            best = direction
            most = worth
    return best, most


def _worth_of_throw(robot: Robot, origin: i64, direction: i64) -> i64:
    rc = robot.rc
    habits = robot.habits
    comrade = rc.passenger_team == robot.team
    if origin == rc.tile and rc.ready_to_act and not rc.can(c.DROP, direction):
        return habits.throw_wasted_worth
    hops, struck_team = _first_obstacle(robot, origin, direction)
    if hops == 1:
        return habits.throw_wasted_worth
    if struck_team == c.NEUTRAL and not robot.hostile:
        # Only a throw that ends at once is sure to hit no rival.
        sure = hops == _FIRST_LEG and robot.cat_round == rc.round
        return habits.throw_meal_worth if sure else habits.throw_wasted_worth
    if struck_team == c.NEUTRAL:
        feeds = comrade or robot.orders.throws_to_cats
        return habits.throw_meal_worth - hops if feeds else habits.throw_wasted_worth
    if comrade or struck_team == robot.team:
        return habits.throw_wasted_worth
    if hops > _RANGE:
        return habits.throw_landing_worth
    impact = habits.throw_impact_worth - habits.throw_hop_cost * hops
    return impact if struck_team == c.NOBODY else impact * habits.throw_at_rival_percent // 100


def _first_obstacle(robot: Robot, origin: i64, direction: i64) -> tuple[i64, i64]:
    """Give the hops to whatever stops a throw, and its team: NOBODY for terrain."""
    hops: i64 = 1
    team: i64 = c.NOBODY
    while hops <= _RANGE:
        tile = origin + hops * STEP[direction]
        if robot.chart.holds(tile, c.WALL | c.DIRT):
            break
        if robot.chart.costs[tile] == IMPASSABLE:  # the edge of the map is a soft landing
            return (hops if hops == 1 else _RANGE + 1), team
        if robot.cat_is_about() and steps_to_cat(tile, robot.cat) == 0:
            return hops, c.NEUTRAL
        hops += 1
    for index in range(robot.survey.body_count):
        other = robot.survey.bodies[index]
        distance = steps_between(origin, nearest_part(other, origin))
        tile = origin + distance * STEP[direction]
        if distance < hops and nearest_part(other, tile) == tile:
            hops = distance
            team = other.team
    return hops, team
