"""The plan of the ground round the HQ, which every robot works out alike.

Ring 1 is the wall. Beyond it, a tile at an even offset in both x and y is a pit that supplies dirt,
one at an odd offset in both is a site for a building, and the rest are roads. An odd ring has no
pit, so once it is raised it keeps the water from all that lies within.

A low HQ could not build miners onto a finished wall, so one tile of it is a door that stays low,
and the wall bends round that through ring 2: the porch.
"""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis.ledger import Ledger
from doctrine.games.bc20.chassis.orders import NEVER, Orders
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.kit.sim.grid import (
    NOWHERE,
    STRIDE,
    distance_between,
    distance_squared,
    steps_between,
    tile_at,
    x_of,
    y_of,
)

_BOTH_ODD: Final[i64] = STRIDE + 1


@final
class Estate:
    """The plan of the wall and the lattice: what each tile is for, and how high it should be."""

    def __init__(self, rc: Controller, orders: Orders, ledger: Ledger) -> None:
        habits = orders.habits
        self._rc = rc
        self._habits = habits
        self._orders = orders
        self._ledger = ledger
        self.home = ledger.home
        self._full_reach = self._radius_with_room(orders.radius, ledger.waste_percent)
        self.reach: i64 = 0  # how far the lattice is meant to go for now
        self._causeway: i64 = 0  # likewise, towards the rival
        widest_core = max(habits.smallest_core, self._full_reach - habits.core_margin)
        self.core = min(self._radius_with_room(habits.core_radius, 0), widest_core)
        self.dam = self.core + 1 | 1  # the first ring beyond the core that has no pit
        self.drown_round = orders.drown_round(ledger.rim)
        self._earliest_flood = self.drown_round
        if habits.lowest_open_ground > max(0, ledger.home_elevation):  # its rim is only a hope
            self._earliest_flood = orders.drown_round(ledger.home_elevation)
        self.wall_round = orders.wall_round
        if self.wall_round != NEVER:
            self.wall_round = min(self.wall_round, self._earliest_flood - habits.wall_lead)
        self.gate = ledger.door or self.home + (1 if 2 * x_of(self.home) < rc.width else -1)
        self.door = NOWHERE
        is_low = habits.lowest_door <= ledger.home_elevation < orders.top_level - c.CLIMB
        if is_low and not orders.turtles:
            self.door = self.gate
        self.porch_holds = False  # this robot has seen that it will never leak
        self.porch_leaks = False  # as far as this robot can see
        self.road_level: i64 = 0
        self.outer_level: i64 = 0  # of the roads from the dam outwards
        self.site_level: i64 = 0
        self.wall_level: i64 = 0
        self.walling = False
        self.terraforming = False
        self.is_turtling = False  # landscapers stand on the wall, and raise it for ever
        self.update(rc.round)

    def update(self, round_: i64) -> None:
        """Roads start one climb above the ground, so that miners can still come and go."""
        habits = self._habits
        base = self._ledger.home_elevation
        level = base + c.CLIMB
        if round_ + habits.road_lead >= self._earliest_flood:
            level = max(level, self._orders.rules.dry_elevation(round_ + habits.road_lead))
        self.road_level = max(base, min(level, self._orders.top_level))
        self.site_level = max(base, min(level + c.CLIMB, self._orders.top_level))
        self.wall_level = self.road_level if level <= base + c.CLIMB else self.site_level
        enough = max(
            self.site_level - habits.road_below_site,
            self._orders.rules.dry_elevation(round_ + habits.road_lead),
        )
        self.road_level = max(base, min(self.road_level, enough))
        # Once nobody needs to climb in, the wall and the outer rings go to their final height.
        self.outer_level = self.road_level
        if habits.finishes_early and round_ >= self.drown_round:
            self.wall_level = self.site_level
            self.outer_level = max(self.road_level, self.site_level)
        # Workers far beyond the buildings, and so beyond the nets, are lost to drones.
        buildings = self._ledger.counts[c.VAPORATOR] + self._ledger.counts[c.NET_GUN]
        buildings += max(0, round_ - self._orders.terraform_round) // habits.rounds_per_spare_site
        rings = self.core + habits.first_lattice_margin | 1
        rings += 2 * (buildings // habits.buildings_per_growth)
        self.reach = max(self.reach, min(self._full_reach, rings + (self._full_reach + 1) % 2))
        if self._orders.spreads:
            beyond = buildings // habits.buildings_per_causeway_ring - habits.causeway_lag
            self._causeway = max(self._causeway, self.reach + beyond)
        self.walling = round_ >= self.wall_round
        self.terraforming = round_ >= self._orders.terraform_round
        is_last_stand = round_ >= self._orders.last_stand_round
        self.is_turtling = self.walling and (self._orders.turtles or is_last_stand)
        if is_last_stand:
            self.door = NOWHERE

    def ring(self, tile: i64) -> i64:
        return steps_between(self.home, tile)

    def revision(self) -> i64:
        """Give a number that grows whenever the plan asks for more."""
        started = (1 if self.walling else 0) + (1 if self.terraforming else 0)
        started += self.outer_level - self.road_level
        return started + self.reach + self._causeway + self.road_level + self.wall_level

    def bounds(self, radius: i64) -> tuple[i64, i64, i64, i64]:
        """Give the left, bottom, right and top of the part of a square that is on the map."""
        x = x_of(self.home)
        y = y_of(self.home)
        right = min(self._rc.width - 1, x + radius)
        return max(0, x - radius), max(0, y - radius), right, min(self._rc.height - 1, y + radius)

    def at_offset(self, dx: i64, dy: i64) -> i64:
        """Give the tile at an offset from the HQ, or NOWHERE if that is off the map."""
        x = x_of(self.home) + dx
        y = y_of(self.home) + dy
        return tile_at(x, y) if 0 <= x < self._rc.width and 0 <= y < self._rc.height else NOWHERE

    def is_wall(self, tile: i64) -> bool:
        ring = self.ring(tile)
        return ring == 1 or (ring == 2 and steps_between(tile, self.door) == 1)

    def is_pit(self, tile: i64) -> bool:
        return (tile ^ self.home) & _BOTH_ODD == 0 and tile != self.home and not self.is_wall(tile)

    def is_site(self, tile: i64) -> bool:
        return (tile ^ self.home) & _BOTH_ODD == _BOTH_ODD and self.ring(tile) > 1

    def extent(self) -> i64:
        """Give a ring beyond which nothing is part of the lattice."""
        return max(self.reach, self._causeway)

    def contains(self, tile: i64) -> bool:
        if self.ring(tile) <= self.reach:
            return True
        rival = self._ledger.rival
        if self.ring(tile) > self._causeway or rival == NOWHERE:
            return False
        detour = distance_between(self.home, tile) + distance_between(tile, rival)
        slack = self._orders.radius * self._habits.causeway_detour_percent // 100
        if detour > distance_between(self.home, rival) + slack:
            return False
        return steps_between(tile, rival) > self._habits.rivals_yard

    def is_exposed(self, tile: i64) -> bool:
        """Tell whether a tile beyond the dam is too far from any net, while drones are about."""
        if self.ring(tile) <= self.dam or not self._ledger.has_air_raid():
            return False
        return not self._has_net_near(tile, self._habits.net_cover)

    def is_sheltered(self, tile: i64) -> bool:
        """Tell whether a drone would be shot before it could lift a worker from a tile."""
        shelter = self._habits.shelter_range
        return distance_squared(self.home, tile) <= shelter or self._has_net_near(tile, shelter)

    def _has_net_near(self, tile: i64, reach: i64) -> bool:
        for net in self._ledger.nets:
            if distance_squared(net.tile, tile) <= reach:
                return True
        return False

    def drowning_of(self, tile: i64, elevation: i64) -> i64:
        """Guess when a tile floods, given that the core shares the HQ's basin."""
        in_basin = self.ring(tile) <= self.core and self._ledger.rim > self._ledger.home_elevation
        return self._orders.drown_round(max(elevation, self._ledger.rim) if in_basin else elevation)

    def is_dammed_by(self, round_: i64) -> bool:
        """Tell whether raised rings should shut the water out of the core by some round."""
        in_time = self._orders.terraform_round + self._habits.dam_rounds <= round_
        return in_time and self._full_reach >= self.dam

    def shortfall(self, tile: i64, elevation: i64) -> i64:
        """Give the dirt that a bare tile wants; below 0, the dirt that it should lose."""
        if self.is_wall(tile) and self.walling:
            level = self.wall_level
            if tile == self.door and not self.porch_leaks:
                level = min(level, self._ledger.home_elevation + c.CLIMB)
                excess = elevation - self._ledger.home_elevation - c.CLIMB
                if self.porch_holds and 0 < excess <= self._habits.deepest_cut:
                    return -excess
            return (
                level - elevation
                if 0 < level - elevation <= self._habits.deepest_wall_fill
                else i64(0)
            )
        if self.ring(tile) <= 1:
            return 0
        if not self.terraforming or self.is_pit(tile) or not self.contains(tile):
            return 0
        level = self.outer_level if self.ring(tile) >= self.dam else self.road_level
        if self.is_site(tile):
            level = self.site_level
        if elevation < level:
            return level - elevation if level - elevation <= self._habits.deepest_fill else i64(0)
        excess = elevation - max(self._orders.top_level, self.road_level + c.CLIMB)
        return -excess if 0 < excess <= self._habits.deepest_cut else i64(0)

    def _radius_with_room(self, radius: i64, waste_percent: i64) -> i64:
        """Widen a square that the map's edge or waste ground clips, until it has the room."""
        wanted = (2 * radius + 1) * (2 * radius + 1) * self._habits.room_percent // 100
        wanted = min(wanted * 100 // (100 - waste_percent), self._rc.width * self._rc.height)
        left, bottom, right, top = self.bounds(radius)
        while (right - left + 1) * (top - bottom + 1) < wanted:
            radius += 1
            left, bottom, right, top = self.bounds(radius)
        return radius
