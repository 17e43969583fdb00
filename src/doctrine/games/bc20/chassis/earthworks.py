"""Moving dirt: where it comes from, which tile gets it next, and making a way over bad ground."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis.robot import Robot, height_in
from doctrine.games.bc20.chassis.walking import Legs
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import (
    CENTER,
    COMPASS_AND_CENTER,
    NEIGHBOURS,
    NOWHERE,
    STEP,
    bearing,
    rotated,
    steps_between,
    tile_at,
)

_FULL: Final[i64] = c.DIRT_LIMIT[c.LANDSCAPER]


@final
class Earthworks:
    """A landscaper's digging and filling, on the wall, the lattice and its own way."""

    def __init__(self, robot: Robot, legs: Legs) -> None:
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self._legs = legs
        self._job = NOWHERE
        self._deadline: i64 = 0
        self._rests_until: i64 = 0
        self._rest = self._habits.first_rest
        self._finished_plan: i64 = -(1 << 20)
        self._shunned = vec[i64]([NOWHERE] * self._habits.shunned_jobs)
        self._failures: i64 = 0

    # Single spadefuls

    def fill(self, tile: i64, desperate: bool = False) -> bool:
        """Put dirt on a tile within reach, or dig some up first."""
        rc = self._rc
        if rc.dirt > 0:
            return rc.attempt(c.DEPOSIT_DIRT, bearing(rc.tile, tile))
        best = c.NOBODY
        merit: i64 = i64(0) if desperate else self._habits.lattice_dig_rank
        for direction in self._robot.compass:
            source = rc.tile + STEP[direction]
            worth = i64(0) if source == tile else self._worth_digging(source)
            if worth > merit and rc.can(c.DIG, direction):
                best = direction
                merit = worth
        return best != c.NOBODY and rc.do(c.DIG, best)

    def _worth_digging(self, tile: i64) -> i64:
        estate = self._robot.estate
        habits = self._habits
        word = self._rc.sense_tile(tile)
        is_own = word & (c.HELD_BY_A << self._rc.team) != 0
        if word & c.BUILDING:
            return habits.own_building_dig_rank if is_own else i64(0)
        if word & c.UNSEEN or (is_own and not word & c.HOVERED):
            return 0
        if estate.shortfall(tile, height_in(word)) < 0:
            return habits.hill_dig_rank
        if estate.is_pit(tile):
            return habits.pit_dig_rank
        if estate.is_wall(tile):
            return 0
        return habits.lattice_dig_rank if estate.contains(tile) else habits.outside_dig_rank

    def cut(self, tile: i64) -> bool:
        """Take dirt off a tile within reach, or make room for it first."""
        rc = self._rc
        if rc.dirt < _FULL:
            return rc.attempt(c.DIG, bearing(rc.tile, tile))
        dump = rc.tile
        for offset in NEIGHBOURS:
            word = rc.sense_tile(rc.tile + offset)
            if word & c.BUILDING:
                if word & (c.HELD_BY_A << (1 - rc.team)):
                    return self.fill(rc.tile + offset)
            elif word != c.UNSEEN and self._robot.estate.is_pit(rc.tile + offset):
                dump = rc.tile + offset
        return self.fill(dump)

    def reach(self, goal: i64, within: i64) -> bool:
        """Walk towards a goal, and where there is no way, build one."""
        return self._legs.walk_to(goal, within) or self._force_way(goal)

    def _force_way(self, goal: i64) -> bool:
        rc = self._rc
        estate = self._robot.estate
        floor = height_in(rc.sense_tile(rc.tile))
        best = c.NOBODY
        least: i64 = self._habits.worst_ramp
        for turn in (0, 1, -1):
            direction = rotated(bearing(rc.tile, goal), turn)
            tile = rc.tile + STEP[direction]
            word = rc.sense_tile(tile)
            if word & (c.UNSEEN | c.OCCUPIED) or (estate.is_pit(tile) and estate.contains(tile)):
                continue
            effort = abs(height_in(word) - floor) - (0 if word & c.FLOODED else c.CLIMB)
            if effort < least:
                best = direction
                least = effort
        if best == c.NOBODY:
            return False
        if self._legs.step(best):
            return True
        tile = rc.tile + STEP[best]
        word = rc.sense_tile(tile)
        if word & c.FLOODED or height_in(word) <= floor:
            return self.fill(tile, desperate=True)
        if estate.contains(tile) and height_in(word) <= estate.site_level:
            return self.fill(rc.tile, desperate=True)
        return self.cut(tile)

    # The wall and the lattice

    def work_on_plan(self) -> bool:
        rc = self._rc
        estate = self._robot.estate
        habits = self._habits
        if not estate.walling and not estate.terraforming:
            return False
        if self._job != NOWHERE and rc.round > self._deadline:
            self._shun()
        if self._job == NOWHERE or self._lack(self._job) == 0:
            self._job = self._next_job()
            walk = habits.job_rounds_per_step * steps_between(rc.tile, self._job)
            self._deadline = rc.round + walk + habits.job_grace
        job = self._job
        if job == NOWHERE:
            return False
        is_wall = estate.is_wall(job)
        self._robot.declare(intents.WALL if is_wall else intents.TERRAFORM)
        if steps_between(rc.tile, job) > 1:
            if not self.reach(job, 1):
                if is_wall:
                    self._legs.ask_for_ride(outbound=False)
                else:
                    self._shun()
        elif estate.is_pit(rc.tile) and self._step_beside(job):
            pass
        elif self.fill(job, is_wall) if self._lack(job) > 0 else self.cut(job):
            self._deadline = rc.round + habits.job_grace
        else:
            self._legs.wander()
        return True

    def work_on_wall(self) -> bool:
        """Work only on a gap in the wall, such as one that no comrade has come to fill."""
        return self._gap_in_wall() != NOWHERE and self.work_on_plan()

    def _gap_in_wall(self) -> i64:
        estate = self._robot.estate
        if not estate.walling:
            return NOWHERE
        if estate.door == NOWHERE:
            return self._best_among(estate.home, NEIGHBOURS)
        level = min(
            self._robot.dry_elevation_in(self._habits.door_closing_lead),
            self._robot.orders.top_level,
        )
        estate.porch_leaks = False
        estate.porch_holds = self._habits.chooses_door
        for offset in NEIGHBOURS:
            tile = estate.door + offset
            word = self._rc.sense_tile(tile)
            if estate.ring(tile) == 2 and word != c.UNSEEN and height_in(word) < level:
                estate.porch_leaks = True
            if estate.ring(tile) == 2 and height_in(word) < self._robot.orders.top_level:
                estate.porch_holds = False
        return self._best_among(estate.home, NEIGHBOURS) or self._best_among(
            estate.door, NEIGHBOURS
        )

    def _step_beside(self, job: i64) -> bool:
        for direction in self._robot.compass:
            tile = self._rc.tile + STEP[direction]
            if steps_between(tile, job) <= 1 and self._legs.step(direction):
                return True
        return False

    def _lack(self, tile: i64) -> i64:
        """Give a tile's shortfall as it is seen now, or else as it is remembered."""
        word = self._rc.sense_tile(tile)
        if word == c.UNSEEN:
            return self._remembered_lack(tile)
        return i64(0) if word & c.BUILDING else self._robot.estate.shortfall(tile, height_in(word))

    def _remembered_lack(self, tile: i64) -> i64:
        legs = self._legs
        estate = self._robot.estate
        if legs.flags[tile] & (c.BUILDING | c.OFF_MAP):
            return 0
        return estate.shortfall(
            tile, legs.height(tile) if legs.knows(tile) else estate.road_level - 1
        )

    def _next_job(self) -> i64:
        rc = self._rc
        estate = self._robot.estate
        habits = self._habits
        plan = estate.revision() + self._robot.dry_elevation_in(habits.door_closing_lead)
        if plan != self._finished_plan:
            self._rest = habits.first_rest
        elif rc.round < self._rests_until:
            return NOWHERE
        self._legs.look_afresh()
        job = self._gap_in_wall()
        job = job or self._best_among(rc.tile, disc(rc.sight)) or self._best_anywhere()
        if job == NOWHERE:
            self._finished_plan = plan
            self._rests_until = rc.round + self._rest
            self._rest = min(habits.rest_growth * self._rest, habits.longest_rest)
            self._shunned[self._robot.random.below(habits.shunned_jobs)] = NOWHERE
        return job

    def _effort(self, tile: i64) -> i64:
        """Work from the inside out, and spread out over what lies near."""
        rc = self._rc
        habits = self._habits
        distance = max(1, steps_between(rc.tile, tile)) if tile != rc.tile else i64(0)
        ring = self._robot.estate.ring(tile)
        effort = habits.job_ring_cost * ring + habits.job_step_cost * distance
        if self._robot.estate.is_site(tile):
            effort -= habits.site_bonus
        return self._robot.ranked(effort + ((tile ^ rc.id) & 1), tile)

    def _best_among(self, origin: i64, offsets: vec[i64]) -> i64:
        best = NOWHERE
        least: i64 = 1 << 20
        for offset in offsets:
            tile = origin + offset
            effort = self._effort(tile)
            if effort < least and self._is_open_job(tile):
                best = tile
                least = effort
        return best

    def _best_anywhere(self) -> i64:
        estate = self._robot.estate
        extent = estate.extent() if estate.terraforming else i64(1)
        left, bottom, right, top = estate.bounds(extent)
        best = NOWHERE
        least: i64 = 1 << 20
        for y in range(bottom, top + 1):
            for tile in range(tile_at(left, y), tile_at(right, y) + 1):
                if self._is_open_job(tile) and self._effort(tile) < least:
                    best = tile
                    least = self._effort(tile)
        return best

    def _is_open_job(self, tile: i64) -> bool:
        if self._remembered_lack(tile) == 0 or tile in self._shunned:
            return False
        return self._rc.on_map(tile) and not self._robot.estate.is_exposed(tile)

    def _shun(self) -> None:
        self._shunned[self._failures % self._habits.shunned_jobs] = self._job
        self._failures += 1
        self._job = NOWHERE

    def heighten_wall(self) -> bool:
        """Add to the lowest manned tile of the wall within reach; others must stay climbable."""
        rc = self._rc
        robot = self._robot
        lowest = NOWHERE
        least: i64 = 1 << 20
        for direction in COMPASS_AND_CENTER:
            tile = rc.tile + STEP[direction]
            if robot.estate.ring(tile) != 1 or not rc.sees(tile):
                continue
            height = height_in(rc.sense_tile(tile))
            manned = direction == CENTER or robot.has_comrade_on(tile, c.LANDSCAPER)
            if (manned or self._lack(tile) > 0) and height < least:
                lowest = tile
                least = height
        return lowest != NOWHERE and self.fill(lowest, desperate=True)
