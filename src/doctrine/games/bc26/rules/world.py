"""The whole state of a game, and the primitive changes to it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body, Prowl, Team
from doctrine.games.bc26.rules.constants import (
    CAT,
    CHEESE_SHIFT,
    DIRT,
    FLYER,
    KING,
    MINE,
    NO_TRAP,
    NOBODY,
    NOT_OPEN,
    OCCUPIED,
    OFF_MAP,
    RAT,
    SHOW_BACKSTAB,
    TEAM_A,
    TEAM_B,
    TRAP_SHIFT,
    WALL,
)
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.geometry import (
    FLIP_X,
    FLIP_Y,
    LARGE,
    MOST_IN_SIGHT,
    SMALL,
    footprint,
    in_sight,
)
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.games.bc26.rules.layout import Layout, Start, digest_layout
from doctrine.kit.battlecode.rules.world import BaseWorld
from doctrine.kit.sim.crowd import Crowd
from doctrine.kit.sim.grid import (
    AREA,
    CENTER,
    STEP,
    bearing,
    distance_squared,
    tile_at,
    x_of,
    y_of,
)
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.ids import IdSource
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.symmetry import x_sign, y_sign

CAT_SEED: Final = 1092


@final
class World(BaseWorld):
    """The board, and all that stands on it."""

    def __init__(self, layout: Layout, seed: i64, house_rules: HouseRules | None = None) -> None:
        super().__init__(layout.width, layout.height)
        self.house_rules = HouseRules() if house_rules is None else house_rules
        self.symmetry: i64 = layout.symmetry
        self.seed = seed
        self.tiles = vec[i64]([OFF_MAP] * AREA)
        self.layout_digest = digest_layout(layout)
        self.tiles_digest: i64 = 0
        # The slots are state of their own: quirks let them disagree with the bodies' locations.
        self.ground = vec[Body | None]([None] * AREA)
        self.crowd = Crowd()  # the occupied slots again, for quick scans
        self.found = vec[i64]([0] * MOST_IN_SIGHT)  # room for what a scan finds
        self.air: dict[int, Body] = {}
        self.bodies = vec[Body]()  # in execution order; the dead leave at the end of the round
        self.bodies_made: i64 = 0
        self.teams = vec[Team]([Team(self.house_rules.rat_price_step) for _ in range(2)])
        self.cats_alive: i64 = 0
        self.mines = vec[i64](sorted(layout.mines))
        self.last_spawn = vec[i64]([0] * len(layout.mines))
        self.traps_laid: i64 = 0
        self.trap_serials: dict[int, int] = {}  # by 2 * tile + team
        self.traps_watching = vec[i64]([0] * AREA)
        self.ids = IdSource(seed)
        self.mine_random = Random(seed)
        self.cat_random = Random(CAT_SEED)
        self.traitor: i64 = NOBODY
        self.backstab_round: i64 = 0
        self.deciding_totals: list[tuple[int, int]] | None = None
        self.decided_in_truce = True
        self.listings: i64 = 0  # stamps `Body.listed_in`, so that a scan meets a big body once
        self._lay_terrain(layout)
        for start in layout.bodies:
            self._place(start)

    def _lay_terrain(self, layout: Layout) -> None:
        for y in range(self.height):
            for x in range(self.width):
                self.tiles[tile_at(x, y)] = 0
        for tile in layout.walls:
            self.tiles[tile] |= WALL
        for tile in layout.mines:
            self.tiles[tile] |= MINE
        for tile in layout.dirt:
            self.set_dirt(tile, True)
        for tile, amount in layout.cheese.items():
            self.add_cheese(tile, amount)

    def _place(self, start: Start) -> None:
        facing: i64 = start.facing
        if facing == CENTER:
            facing = bearing(start.tile, tile_at((self.width - 1) // 2, (self.height - 1) // 2))
        hand: i64 = 0
        if start.chirality:
            hand |= FLIP_X if x_sign(self.symmetry) < 0 else 0
            hand |= FLIP_Y if y_sign(self.symmetry) < 0 else 0
        body = Body(start.id, start.team, start.kind, start.tile, facing, hand)
        if body.kind == CAT:
            body.health = self.house_rules.cat_health
            body.prowl = Prowl(start.waypoints)
        self.add_body(body)

    def add_body(self, body: Body) -> None:
        body.serial = self.bodies_made
        self.bodies_made += 1
        self.bodies = append(self.bodies, body)
        self.count_body(body, 1)
        for offset in footprint(body.kind, body.hand):
            self.set_ground(body.tile + offset, body)

    def count_body(self, body: Body, change: i64) -> None:
        if body.kind == RAT:
            self.teams[body.team].rat_counter += change
        elif body.kind == KING:
            self.teams[body.team].king_counter += change
        else:
            self.cats_alive += change

    def backstab(self, team: i64, tile: i64, cause: str) -> None:
        if self.traitor == NOBODY:
            self.traitor = team
            self.backstab_round = self.round
            self.record(Happening.BACKSTAB, team, tile, cause)
            self.show(SHOW_BACKSTAB, team, tile, tile)

    # Looking

    def on_map(self, tile: i64) -> bool:
        return 0 <= tile < AREA and self.tiles[tile] & OFF_MAP == 0

    def is_open(self, tile: i64) -> bool:
        return self.tiles[tile] & NOT_OPEN == 0

    def is_free(self, tile: i64) -> bool:
        return self.tiles[tile] & (NOT_OPEN | OCCUPIED) == 0

    def sees(self, body: Body, tile: i64) -> bool:
        return self.on_map(tile) and in_sight(body.kind, body.tile, body.facing, tile)

    def in_reach(self, body: Body, tile: i64, reach: i64) -> bool:
        return self.sees(body, tile) and distance_squared(body.tile, tile) <= reach

    def cheese_on(self, tile: i64) -> i64:
        return self.tiles[tile] >> CHEESE_SHIFT

    def trap_on(self, tile: i64, team: i64) -> i64:
        return self.tiles[tile] >> (TRAP_SHIFT + 2 * team) & 3

    def count_rats(self, team: i64) -> i64:
        """Count the living ones, which the team's `rat_counter` does not quite do."""
        count: i64 = 0
        for body in self.bodies:
            if body.team == team and body.kind == RAT:
                count += 1
        return count

    # Paying

    def funds(self, body: Body) -> i64:
        return body.cheese + self.teams[body.team].bank

    def pay(self, body: Body, price: i64) -> None:
        own = min(price, body.cheese)
        body.cheese -= own
        self.teams[body.team].bank -= price - own

    # Slots

    def set_ground(self, tile: i64, body: Body) -> None:
        self.ground[tile] = body
        self.tiles[tile] |= OCCUPIED
        self.crowd.set(tile, SMALL if body.kind == RAT else LARGE)

    def clear_ground(self, tile: i64) -> None:
        self.ground[tile] = None
        self.tiles[tile] &= ~OCCUPIED
        self.crowd.set(tile, 0)

    def set_air(self, tile: i64, body: Body) -> None:
        self.air[tile] = body
        self.tiles[tile] |= FLYER

    def clear_air(self, tile: i64) -> None:
        if self.tiles[tile] & FLYER:
            del self.air[tile]
            self.tiles[tile] &= ~FLYER

    # Tiles. Each change takes the tile out of the digest and puts it back in.

    def add_cheese(self, tile: i64, amount: i64) -> None:
        self._toggle_in_digest(tile)
        self.tiles[tile] += amount * (1 << CHEESE_SHIFT)
        self._toggle_in_digest(tile)

    def set_dirt(self, tile: i64, present: bool) -> None:
        self._toggle_in_digest(tile)
        self.tiles[tile] = self.tiles[tile] & ~DIRT | (DIRT if present else 0)
        self._toggle_in_digest(tile)

    def add_trap(self, tile: i64, team: i64, kind: i64) -> None:
        self._toggle_in_digest(tile)
        self.traps_laid += 1
        self.trap_serials[2 * tile + team] = self.traps_laid
        self._count_trap(tile, team, kind, 1)
        self._toggle_in_digest(tile)

    def remove_trap(self, tile: i64, team: i64) -> None:
        self._toggle_in_digest(tile)
        del self.trap_serials[2 * tile + team]
        self._count_trap(tile, team, self.trap_on(tile, team), -1)
        self._toggle_in_digest(tile)

    def _count_trap(self, tile: i64, team: i64, kind: i64, change: i64) -> None:
        self.tiles[tile] ^= kind << (TRAP_SHIFT + 2 * team)
        self.teams[team].traps[kind] += change
        for offset in STEP:
            self.traps_watching[tile + offset] += change

    def _toggle_in_digest(self, tile: i64) -> None:
        if self.tiles[tile] & DIRT == 0 and self.tiles[tile] >> TRAP_SHIFT == 0:
            return
        digest = fold(fold(0, x_of(tile)), y_of(tile))
        digest = fold(fold(digest, 1 if self.tiles[tile] & DIRT else 0), self.cheese_on(tile))
        self.tiles_digest ^= self._fold_trap(self._fold_trap(digest, tile, TEAM_A), tile, TEAM_B)

    def _fold_trap(self, digest: i64, tile: i64, team: i64) -> i64:
        kind = self.trap_on(tile, team)
        serial: i64 = 0 if kind == NO_TRAP else self.trap_serials[2 * tile + team]
        return fold(fold(digest, kind), serial)
