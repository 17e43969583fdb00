"""A careful fight: weigh each blow and step, in either order, against the rivals' best reply."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis.duelling import bite, extra_damage
from doctrine.games.bc26.chassis.foes import Foe, gap
from doctrine.games.bc26.chassis.robot import Robot, nearest_tile_of
from doctrine.games.bc26.chassis.threats import cat_threat, threat
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.geometry import in_sight
from doctrine.kit.sim.grid import (
    CENTER,
    COMPASS,
    COMPASS_AND_CENTER,
    NOWHERE,
    STEP,
    bearing,
    eighths_between,
    rotated,
    steps_between,
)

_NO_BLOW: Final[i64] = 0
_OUT_OF_THE_FIGHT: Final = 1000  # as damage, for a rival that is lifted
_TRAP_RANGE: Final = 3  # steps from a foe beyond which its next step cannot reach a new trap
_HOPELESS: Final = -100_000


@final
class Blow:
    """A lift, a bite or a trap, and what it is worth."""

    def __init__(self) -> None:
        self.call: i64 = _NO_BLOW
        self.side: i64 = CENTER  # the direction of its target
        self.worth: i64 = 0
        self.victim: i64 = NOWHERE
        self.damage: i64 = 0
        self.trap: i64 = NOWHERE

    def clear(self) -> None:
        self.call = _NO_BLOW
        self.worth = 0
        self.victim = NOWHERE
        self.damage = 0
        self.trap = NOWHERE


@final
class Skirmisher:
    """Plans and plays one baby rat's turn among rivals."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._blow = Blow()  # the one being weighed
        self._pull: i64 = 0
        self._refuge: i64 = NOWHERE
        # The best plan so far
        self._worth: i64 = 0
        self._step: i64 = CENTER
        self._facing: i64 = CENTER
        self._call: i64 = _NO_BLOW
        self._side: i64 = CENTER
        self._strikes_first = False

    def fight(self, pull: i64, refuge: i64) -> bool:
        """Play the best plan; a step towards the rivals is worth `pull`. True if a blow landed."""
        robot = self._robot
        rc = robot.rc
        self._pull = pull
        self._refuge = refuge
        self._suspect_traps()
        self._plan()
        if self._strikes_first:
            if eighths_between(self._side, rc.facing) > 1:
                robot.face(self._facing)
                robot.look_at_bodies()
            struck = self._strike()
            self._move()
            return struck
        moved = self._step != CENTER or self._facing != rc.facing
        self._move()
        if not (rc.ready_to_act and rc.on_foot):
            return False
        if moved:  # the new view may hold a better target
            robot.look_at_bodies()
            if robot.foes.count == 0:
                return False
            self._worth = _HOPELESS
            self._weigh_step(CENTER)
            if self._facing != rc.facing:
                robot.face(self._facing)
                robot.look_at_bodies()
        return self._strike()

    def _move(self) -> None:
        robot = self._robot
        if self._step == self._facing:
            robot.face(self._facing)
        if self._step != CENTER:
            robot.step(self._step)
        robot.face(self._facing)

    def _strike(self) -> bool:
        robot = self._robot
        rc = robot.rc
        target = rc.tile + STEP[self._side]
        if self._call == c.PLACE_RAT_TRAP:
            return robot.lay_trap(target)
        if self._call == _NO_BLOW:
            return False
        for index in range(robot.survey.body_count):
            rival = robot.survey.bodies[index]
            covers = rival.kind == c.KING and steps_between(rival.tile, target) <= 1
            if rival.team == 1 - robot.team and (covers or rival.tile == target):
                if self._call == c.LIFT and rc.attempt(c.LIFT, target):
                    return True
                return bite(robot, rival, target)
        return False

    # Planning

    def _suspect_traps(self) -> None:
        """A rival that faces this rat from a little way off has had time to lay a trap between."""
        robot = self._robot
        rc = robot.rc
        for index in range(robot.foes.count):
            foe = robot.foes.known[index]
            is_near = 1 < gap(rc.tile, foe) <= self._habits.wary_range
            is_seen = foe.round == rc.round and not foe.is_king
            if is_near and is_seen and in_sight(c.RAT, foe.tile, foe.facing, rc.tile):
                robot.traps.suspect(foe.tile, rc.tile, rc.round + self._habits.wary_rounds)

    def _plan(self) -> None:
        rc = self._robot.rc
        self._worth = _HOPELESS
        for step in COMPASS_AND_CENTER:
            if step == CENTER or rc.can(c.MOVE, step):
                self._weigh_step(step)
        if not (rc.ready_to_act and rc.ready_to_move):
            return
        blow = self._blow
        for side in COMPASS:
            if self._finds_blow(rc.tile, side):
                for step in COMPASS:
                    if rc.can(c.MOVE, step) or (step == side and blow.call == c.LIFT):
                        self._weigh(step, True)

    def _weigh_step(self, step: i64) -> None:
        """Weigh a step alone, and with each blow that could follow it."""
        rc = self._robot.rc
        tile = rc.tile + STEP[step]
        self._blow.clear()
        self._weigh(step, False)
        if rc.ready_to_act and gap(tile, self._robot.foes.nearest(tile)) <= _TRAP_RANGE:
            for side in COMPASS:
                if self._finds_blow(tile, side):
                    self._weigh(step, False)

    def _weigh(self, step: i64, strikes_first: bool) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        blow = self._blow
        tile = rc.tile + STEP[step]
        watched = self._nearest_left(tile)
        facing = self._facing_for(tile, watched, strikes_first)
        worth = blow.worth - cat_threat(robot, tile)
        if step == CENTER:
            worth += habits.skirmish_stay_worth
        elif step != facing and step != rc.facing:
            worth -= habits.sidestep_cost
        if watched is not None:
            pull = self._pull
            if watched.is_king or watched.health < rc.health:
                pull += habits.prey_pull
            worth += pull * (gap(rc.tile, watched) - gap(tile, watched))
        if self._refuge != NOWHERE:
            nearer = steps_between(rc.tile, self._refuge) - steps_between(tile, self._refuge)
            worth += habits.refuge_pull * nearer
        if worth <= self._worth:
            return
        if step != CENTER and robot.traps.are_feared(rc.round, tile, 1):
            worth -= habits.ambush_cost
        worth -= threat(robot, tile, facing, blow.victim, blow.damage, blow.trap)
        if worth > self._worth:
            self._worth = worth
            self._step = step
            self._facing = facing
            self._call = blow.call
            self._side = blow.side
            self._strikes_first = strikes_first

    def _nearest_left(self, tile: i64) -> Foe | None:
        """Give the nearest foe that the blow leaves in the fight."""
        foes = self._robot.foes
        best: Foe | None = None
        for index in range(foes.count):
            foe = foes.known[index]
            gone = foe.tile == self._blow.victim and foe.health <= self._blow.damage
            if not gone and (best is None or gap(tile, foe) < gap(tile, best)):
                best = foe
        return best

    def _facing_for(self, tile: i64, watched: Foe | None, strikes_first: bool) -> i64:
        """Face the foe, or as nearly as the blow allows; a rat turns only once a turn."""
        rc = self._robot.rc
        blow = self._blow
        if not rc.ready_to_turn:
            return rc.facing
        wanted = rc.facing if watched is None else bearing(tile, watched.tile)
        if wanted == CENTER:
            wanted = rc.facing
        if blow.call == _NO_BLOW or eighths_between(wanted, blow.side) <= 1:
            return wanted
        if strikes_first and eighths_between(rc.facing, blow.side) <= 1:
            return wanted
        clockwise = rotated(blow.side, 1)
        if eighths_between(clockwise, wanted) < eighths_between(blow.side, wanted):
            return clockwise
        return rotated(blow.side, -1)

    def _finds_blow(self, tile: i64, side: i64) -> bool:
        """Fill in the best blow from a tile to one side of it, if there is any."""
        robot = self._robot
        rc = robot.rc
        if not rc.ready_to_turn and eighths_between(side, rc.facing) > 1:
            return False
        blow = self._blow
        blow.clear()
        blow.side = side
        target = tile + STEP[side]
        for index in range(robot.foes.count):
            foe = robot.foes.known[index]
            if gap(target, foe) <= 0:
                if not foe.is_king or target == nearest_tile_of(foe.tile, -1, 1, tile):
                    self._rate_attack(tile, foe)
                return blow.call != _NO_BLOW
        if robot.may_lay_trap():
            self._rate_trap(tile, target)
        return blow.call != _NO_BLOW

    def _rate_attack(self, tile: i64, foe: Foe) -> None:
        robot = self._robot
        rc = robot.rc
        habits = self._habits
        blow = self._blow
        blow.victim = foe.tile
        blow.call = c.BITE
        blow.damage = c.BITE_DAMAGE + extra_damage(robot, foe.health, foe.is_king)
        open_to_lift = foe.health < rc.health or not in_sight(c.RAT, foe.tile, foe.facing, tile)
        if foe.is_king:
            blow.worth = habits.king_bite_worth
        elif foe.health <= blow.damage:
            blow.worth = habits.kill_worth
        elif open_to_lift and rc.passenger_team == c.NOBODY:
            blow.call = c.LIFT
            blow.damage = _OUT_OF_THE_FIGHT
            blow.worth = habits.lift_worth
            if foe.laden:
                blow.worth += habits.rescue_worth
        else:
            blow.worth = habits.bite_worth
        if not rc.sees(foe.tile):
            blow.worth = blow.worth * habits.unseen_foe_percent // 100

    def _rate_trap(self, tile: i64, place: i64) -> None:
        """A trap is worth laying where a foe's next step towards this rat would spring it."""
        robot = self._robot
        habits = self._habits
        foe = robot.foes.nearest(tile)
        distance = gap(place, foe)
        if distance > 2 or distance > gap(tile, foe) or (distance == 2 and gap(tile, foe) == 2):
            return
        if robot.chart.holds(place, c.WALL | c.DIRT | c.MINE) or robot.traps.guard(place):
            return
        word = robot.rc.sense_tile(place)
        if word != c.UNSEEN and word & c.OCCUPIED and place != robot.rc.tile:
            return
        worth = habits.near_trap_worth if distance == 1 else habits.far_trap_worth
        if place != tile + STEP[bearing(tile, foe.tile)]:
            worth -= habits.askew_trap_cost
        if not foe.is_king and not in_sight(c.RAT, foe.tile, foe.facing, tile):
            worth -= habits.unaware_trap_cost
        if worth > 0:
            self._blow.call = c.PLACE_RAT_TRAP
            self._blow.worth = worth
            self._blow.trap = place
