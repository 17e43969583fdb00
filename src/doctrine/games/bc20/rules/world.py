"""The whole state of a game, and the primitive changes to it."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.air import Air
from doctrine.games.bc20.rules.blockchain import Blockchain
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.layout import Layout
from doctrine.games.bc20.rules.robots import Robot, Team
from doctrine.kit.battlecode.rules.world import BaseWorld
from doctrine.kit.sim.crowd import Crowd
from doctrine.kit.sim.floats import float32, int32
from doctrine.kit.sim.grid import AREA, NEIGHBOURS, x_of, y_of
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.ids import IdSource


@final
class World(BaseWorld):
    """The board, and all that stands on it."""

    def __init__(self, layout: Layout, seed: i64, house_rules: HouseRules | None = None) -> None:
        super().__init__(layout.width, layout.height)
        self.seed = int32(seed)
        self.house_rules = house_rules or HouseRules()
        self.water_level = 0.0
        self.tiles = vec[i64]([c.OFF_MAP] * AREA)
        self.soup = vec[i64]([0] * AREA)
        self.tiles_digest: i64 = 0
        self.shore = vec[i64]()  # every dry tile beside water, and some that no longer are
        self.on_shore = vec[bool]([False] * AREA)
        self.ground = vec[Robot | None]([None] * AREA)
        self.crowd = Crowd()  # by team, for quick scans
        self.robots = vec[Robot]()  # in execution order; the dead leave at the end of the round
        self.by_id: dict[int, Robot] = {}
        self.robots_made: i64 = 0
        self.teams = vec[Team]([Team(), Team(), Team()])  # the third is the cows'
        self.air = Air(layout.width, layout.height)
        self.chain = Blockchain(self.seed)
        self.ids = IdSource(self.seed)
        for tile, elevation in layout.elevation.items():
            self.tiles[tile] = elevation * (1 << c.ELEVATION_SHIFT)
            self._toggle_in_digest(tile)
            self.set_soup(tile, layout.soup.get(tile, 0))
        for tile in sorted(layout.flooded):
            self.flood(tile)
        for start in layout.starts:
            self.add_robot(Robot(start.id, start.team, start.kind, start.tile))

    def add_robot(self, robot: Robot) -> None:
        robot.serial = self.robots_made
        self.robots_made += 1
        self.robots = append(self.robots, robot)
        self.by_id[robot.id] = robot
        self.teams[robot.team].alive[robot.kind] += 1
        if robot.kind == c.HQ:
            self.teams[robot.team].hq_tile = robot.tile
        self.place(robot, robot.tile)
        self.chain.restart_ids()

    # Looking

    def on_map(self, tile: i64) -> bool:
        return 0 <= tile < AREA and self.tiles[tile] & c.OFF_MAP == 0

    def elevation(self, tile: i64) -> i64:
        return self.tiles[tile] >> c.ELEVATION_SHIFT

    def is_flooded(self, tile: i64) -> bool:
        return self.tiles[tile] & c.FLOODED != 0

    def is_below_water(self, tile: i64) -> bool:
        return float32(float(self.elevation(tile))) < self.water_level

    def building_on(self, tile: i64) -> Robot | None:
        return self.ground[tile] if self.tiles[tile] & c.BUILDING else None

    # Occupants

    def place(self, robot: Robot, tile: i64) -> None:
        robot.tile = tile
        self.ground[tile] = robot
        self.tiles[tile] |= c.HELD_BY_A << robot.team
        self.crowd.set(tile, self.tiles[tile] // c.HELD_BY_A)
        if robot.is_building:
            self.tiles[tile] |= c.BUILDING
        elif robot.kind == c.DRONE:
            self.tiles[tile] |= c.HOVERED

    def vacate(self, tile: i64) -> None:
        self.ground[tile] = None
        self.crowd.set(tile, 0)
        self.tiles[tile] &= ~(c.OCCUPIED | c.BUILDING | c.HOVERED)

    # Tiles. Each change takes the tile out of the digest and puts it back in.

    def raise_tile(self, tile: i64, change: i64) -> None:
        self._toggle_in_digest(tile)
        self.tiles[tile] += change * (1 << c.ELEVATION_SHIFT)
        self._toggle_in_digest(tile)

    def set_soup(self, tile: i64, amount: i64) -> None:
        self._toggle_in_digest(tile)
        self.soup[tile] = amount
        self.tiles[tile] &= ~c.SOUP
        if amount > 0:
            self.tiles[tile] |= c.SOUP
        self._toggle_in_digest(tile)

    def flood(self, tile: i64) -> None:
        self._toggle_in_digest(tile)
        self.tiles[tile] |= c.FLOODED
        self._toggle_in_digest(tile)
        for offset in NEIGHBOURS:
            self._add_to_shore(tile + offset)

    def drain(self, tile: i64) -> None:
        self._toggle_in_digest(tile)
        self.tiles[tile] &= ~c.FLOODED
        self._toggle_in_digest(tile)
        self._add_to_shore(tile)

    def _add_to_shore(self, tile: i64) -> None:
        if self.tiles[tile] & (c.FLOODED | c.OFF_MAP) == 0 and not self.on_shore[tile]:
            self.on_shore[tile] = True
            self.shore = append(self.shore, tile)

    def _toggle_in_digest(self, tile: i64) -> None:
        digest = fold(fold(fold(0, x_of(tile)), y_of(tile)), self.elevation(tile))
        self.tiles_digest ^= fold(fold(digest, self.soup[tile]), self.tiles[tile] & c.FLOODED)
