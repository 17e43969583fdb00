"""A miner's or landscaper's memory of the ground, and getting about on it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64, u8

from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.robot import Robot, height_in
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller, Survey
from doctrine.games.bc20.rules.geometry import disc
from doctrine.kit.sim.grid import (
    AREA,
    CENTER,
    COMPASS,
    NEIGHBOURS,
    NOWHERE,
    STEP,
    rotated,
    steps_between,
    tile_at,
)
from doctrine.kit.sim.paths import IMPASSABLE, PLAIN_COST, UNKNOWN_HEIGHT, Route

ADJACENT: Final[i64] = 2  # the greatest squared distance between neighbours
_FLAG_BITS: Final = 255
_SLOW: Final = 3.0  # a drone with this cooldown cannot act in the next two rounds


def _blank_costs(rc: Controller) -> vec[u8]:
    costs = vec[u8]([IMPASSABLE] * AREA)
    for y in range(rc.height):
        for tile in range(tile_at(0, y), tile_at(rc.width, y)):
            costs[tile] = PLAIN_COST
    return costs


def _prices(crowded_cost: i64) -> vec[u8]:
    """Give the cost of a step onto a tile, by the low bits of its word."""
    prices = vec[u8]([PLAIN_COST] * (_FLAG_BITS + 1))
    for flags in range(len(prices)):
        if flags & (c.FLOODED | c.BUILDING | c.OFF_MAP):
            prices[flags] = IMPASSABLE
        elif flags & c.OCCUPIED:
            prices[flags] = u8(crowded_cost)
    return prices


@final
class Legs:
    """How a miner or landscaper gets about: its chart of the ground, and its route."""

    def __init__(self, robot: Robot) -> None:
        shared = robot.shared
        if len(shared.blank_costs) == 0:
            shared.blank_costs = _blank_costs(robot.rc)
            shared.prices = _prices(robot.habits.crowded_cost)
        self._robot = robot
        self._habits = robot.habits
        self._rc = robot.rc
        self.heights = shared.blank_heights[:]
        self.costs = shared.blank_costs[:]
        self.flags = vec[u8]([0] * AREA)  # the low bits of each tile's word, as last seen
        self.sees_water = False
        self.sees_soup = False
        self._looked_from = NOWHERE
        self._looked_in: i64 = 0
        self._route = Route()
        self._route_from = NOWHERE
        self._goal = NOWHERE
        self._sulks_until: i64 = 0
        self._jammed: i64 = 0
        self._hunters = vec[i64]()  # where empty rival drones are, in this turn
        self._ride_asked: i64 = -self._habits.ride_rounds

    def look_round(self) -> Survey:
        """Bring the chart up to date, and list the rivals in sight."""
        if len(self._hunters) > 0:
            self._hunters = vec[i64]()
            self._looked_from = NOWHERE
        is_stale = self._rc.round >= self._looked_in + self._habits.look_period
        if self._rc.tile != self._looked_from or is_stale:
            self._chart(self._rc.tile)
        rivals = self._robot.look_at_rivals()
        if self._habits.keeps_clear_of_drones:
            self._note_hunters(rivals)
        return rivals

    def look_afresh(self) -> None:
        self._chart(self._rc.tile)

    def _chart(self, here: i64) -> None:
        rc = self._rc
        words = self._robot.shared.words
        rc.sense_tiles(words)
        offsets = disc(rc.sight)
        heights = self.heights
        costs = self.costs
        flags = self.flags
        prices = self._robot.shared.prices
        seen: i64 = 0
        for index in range(len(offsets)):
            word = words[index]
            tile = here + offsets[index]
            seen |= word
            heights[tile] = i16(height_in(word))
            flags[tile] = u8(word & _FLAG_BITS)
            costs[tile] = prices[word & _FLAG_BITS]
        for hunter in self._hunters:
            for offset in NEIGHBOURS:
                costs[hunter + offset] = IMPASSABLE
        costs[here] = PLAIN_COST
        self.sees_water = seen & c.FLOODED != 0
        self.sees_soup = seen & c.SOUP != 0
        self._looked_from = here
        self._looked_in = rc.round
        if self.sees_water and self._robot.ledger.water == NOWHERE:
            self._report_water(here)

    def _report_water(self, here: i64) -> None:
        for offset in disc(self._rc.sight):
            if self.flags[here + offset] & c.FLOODED:
                self._robot.ledger.post(news.WATER, here + offset)
                return

    def height(self, tile: i64) -> i64:
        return i64(self.heights[tile])

    def knows(self, tile: i64) -> bool:
        return self.height(tile) != UNKNOWN_HEIGHT

    def is_sinking(self) -> bool:
        """Tell whether the water in sight will soon be able to reach this robot's own tile."""
        level = self._robot.dry_elevation_in(self._habits.flood_warning)
        here = self._rc.tile
        if not self.sees_water or self.height(here) >= level:
            return False
        for offset in disc(self._rc.sight):
            is_low = self.knows(here + offset) and self.height(here + offset) < level
            is_land = self.flags[here + offset] & (c.FLOODED | c.OFF_MAP) == 0
            if is_low and is_land and self._touches_water(here + offset):
                return True
        return False

    def is_shut_in(self) -> bool:
        """Tell whether cliffs stand all round, as they do at the door of a very low HQ."""
        if not self._habits.calls_when_shut_in:
            return False
        here = self._rc.tile
        for offset in NEIGHBOURS:
            is_open = self.flags[here + offset] & (c.FLOODED | c.BUILDING | c.OFF_MAP) == 0
            if is_open and abs(self.height(here + offset) - self.height(here)) <= c.CLIMB:
                return False
        return True

    def _touches_water(self, tile: i64) -> bool:
        for offset in NEIGHBOURS:
            if self.flags[tile + offset] & c.FLOODED:
                return True
        return False

    def step(self, direction: i64) -> bool:
        """Move, unless that is into water or onto a tile that floods tonight."""
        rc = self._rc
        tile = rc.tile + STEP[direction]
        word = rc.sense_tile(tile)
        if word & (c.FLOODED | c.UNSEEN) or not rc.can(c.MOVE, direction):
            return False
        if self._is_hunted(tile):
            return False
        if self.sees_water and height_in(word) < self._robot.dry_elevation_in(1):
            for offset in NEIGHBOURS:
                if rc.sense_tile(tile + offset) & c.FLOODED:
                    self.costs[tile] = IMPASSABLE
                    return False
        return rc.do(c.MOVE, direction)

    def wander(self) -> None:
        first = self._robot.random.below(8)
        for turn in COMPASS:
            direction = rotated(first, turn)
            if not self._robot.estate.is_pit(self._rc.tile + STEP[direction]) and self.step(
                direction
            ):
                return

    def walk_to(self, goal: i64, within: i64) -> bool:
        """Take a step on the way, or wait in a crowd. False means that there seems to be no way."""
        return self._walk(goal, within, self._habits.long_search)

    def stroll_to(self, goal: i64) -> bool:
        """Walk to a place that is not worth a long search."""
        return self._walk(goal, 1, self._habits.stroll_search)

    def _walk(self, goal: i64, within: i64, budget: i64) -> bool:
        habits = self._habits
        here = self._rc.tile
        if steps_between(here, goal) <= within:
            return True
        if goal == self._goal and self._rc.round < self._sulks_until:
            return False
        if goal == self._goal and here == self._route_from and self._follow_route():
            return True
        self._goal = goal
        self._sulks_until = 0
        self._chart(here)
        if len(self._hunters) > 0:  # they move, so no route lasts
            budget = min(budget, habits.hunted_search)
        self._plan(within, min(budget, habits.short_search))
        falls_short = self._route.length < steps_between(here, goal) - within
        if falls_short and budget > habits.short_search:
            self._plan(within, budget)
        if self._route.length == 0:
            self._sulks_until = self._rc.round + habits.no_route_rounds
            return False
        return self._follow_route() or self._push_through(within, budget)

    def _push_through(self, within: i64, budget: i64) -> bool:
        """Go round those who stand in the way, and give up on a jam that lasts."""
        habits = self._habits
        here = self._rc.tile
        for offset in NEIGHBOURS:
            if i64(self.costs[here + offset]) == habits.crowded_cost:
                self.costs[here + offset] = IMPASSABLE
        self._plan(within, min(budget, habits.short_search))
        jammed = self._jammed + 1
        if not self._follow_route() and jammed > habits.jam_patience:
            self.wander()
        self._jammed = jammed % habits.jam_limit
        return jammed < habits.jam_limit

    def _plan(self, within: i64, budget: i64) -> None:
        finder = self._robot.shared.finder
        finder.mind_heights(self.heights, c.CLIMB)
        finder.find(self.costs, self._rc.tile, self._goal, within, budget, self._route)
        self._route_from = self._rc.tile

    def _follow_route(self) -> bool:
        route = self._route
        if route.length == 0 or not self.step(i64(route.directions[route.length - 1])):
            return False
        route.length -= 1
        self._route_from = self._rc.tile
        self._jammed = 0
        return True

    def _note_hunters(self, rivals: Survey) -> None:
        """A drone is slower than a walker, and so only lifts one that ends its turn beside it."""
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if rival.kind == c.DRONE and rival.passenger == c.NOBODY and rival.cooldown < _SLOW:
                self._hunters = append(self._hunters, rival.tile)

    def _is_hunted(self, tile: i64) -> bool:
        for hunter in self._hunters:
            if steps_between(hunter, tile) <= 1:
                return True
        return False

    def escape(self, rivals: Survey) -> bool:
        """Drop any work for a step out of a drone's reach."""
        return self._is_hunted(self._rc.tile) and self._retreat(rivals, 1 << 20)

    def dodge_drones(self, rivals: Survey) -> bool:
        """Back away from empty drones, which are slower, and towards the HQ's net."""
        here = self._rc.tile
        least = self._peril(here, rivals)
        if least == 0:
            return False
        estate = self._robot.estate
        ledger = self._robot.ledger
        is_news = self._rc.round > ledger.air_raid_round + self._habits.air_raid_report_period
        if is_news and estate.contains(here) and ledger.post(news.AIR_RAID, here):
            ledger.air_raid_round = self._rc.round
        if self._is_under_a_net():
            return False
        return self._retreat(rivals, least + estate.ring(here))

    def _retreat(self, rivals: Survey, least: i64) -> bool:
        here = self._rc.tile
        estate = self._robot.estate
        best: i64 = CENTER
        for direction in self._robot.compass:
            tile = here + STEP[direction]
            peril = self._peril(tile, rivals) + estate.ring(tile)
            if self._is_hunted(tile):
                continue
            if peril < least and self.costs[tile] != IMPASSABLE and self._rc.can(c.MOVE, direction):
                best = direction
                least = peril
        self._robot.declare(intents.FLEE)
        return best != CENTER and self.step(best)

    def _peril(self, tile: i64, rivals: Survey) -> i64:
        adjacent_cost = self._habits.adjacent_drone_cost
        near_cost = self._habits.near_drone_cost
        peril: i64 = 0
        for index in range(rivals.count):
            rival = rivals.robots[index]
            if rival.kind == c.DRONE and rival.passenger == c.NOBODY:
                steps = steps_between(tile, rival.tile)
                if steps <= 2:
                    peril += adjacent_cost if steps <= 1 else near_cost
        return peril

    def _is_under_a_net(self) -> bool:
        """Tell whether a drone would be shot on any tile from which it could lift this robot."""
        here = self._rc.tile
        robot = self._robot
        for offset in disc(self._habits.shelter_range):
            tile = here + offset
            is_building = self.flags[tile] & c.BUILDING != 0
            if tile == robot.ledger.home or (is_building and robot.has_comrade_on(tile, c.NET_GUN)):
                return True
        return False

    def ask_for_ride(self, outbound: bool, soup: i64 = NOWHERE) -> None:
        """Call a drone for a ride home, to the rival, or to some soup."""
        rc = self._rc
        self._robot.declare(intents.AWAIT_RIDE)
        if rc.round >= self._ride_asked + self._habits.ride_rounds:
            self._ride_asked = rc.round
            self._robot.ledger.post(news.RIDE, rc.tile, rc.id, 1 if outbound else 0, soup)
