"""The state of a duel. Walls, traps and buffs are only ever replaced, so copies share them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.relic.rules.constants import FULL_HEALTH, SIGHT_IN_BUSH, TURN_CAP
from doctrine.games.relic.rules.geometry import NOWHERE, TILES, distance
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.position import NOBODY

_NEVER: Final[i64] = -1


def _flags(tiles: list[int]) -> vec[i64]:
    flags = vec[i64]([0] * TILES)
    for tile in tiles:
        flags[tile] = 1
    return flags


@final
class Layout:
    """An arena as the rules take it, with tiles as integers."""

    def __init__(
        self,
        *,
        bases: list[list[int]],
        starts: list[int],
        relic: i64,
        walls: list[int],
        bushes: list[int],
        fire: list[int],
        buffs: list[tuple[int, str]],
        items: list[int],
    ) -> None:
        self.bases = bases
        self.starts = starts
        self.relic = relic
        self.walls = _flags(walls)
        self.bushes = _flags(bushes)
        self.fire = _flags(fire)
        self.buffs = buffs
        self.items = vec[i64](items)


@final
class Fighter:
    """One side's piece: its tile, health and items."""

    def __init__(self, tile: i64, items: vec[i64]) -> None:
        self.tile = tile
        self.items = items[:]
        self.health = FULL_HEALTH
        self.is_out = False
        self.is_stunned = False
        self.has_scanned_rival = False
        self.invalid_count: i64 = 0

    def copy(self) -> "Fighter":
        twin = Fighter(self.tile, self.items)
        twin.health, twin.is_out, twin.is_stunned = self.health, self.is_out, self.is_stunned
        twin.has_scanned_rival, twin.invalid_count = self.has_scanned_rival, self.invalid_count
        return twin

    def occupies(self, tile: i64) -> bool:
        return self.tile == tile and not self.is_out


@final
class Trap:
    """A trap that a fighter has laid."""

    def __init__(self, tile: i64, owner: i64, is_known: bool) -> None:
        self.tile = tile
        self.owner = owner
        self.is_known = is_known  # to its owner's rival


@final
class Position:
    """The state of a game between two turns."""

    def __init__(self, layout: Layout, fighters: list[Fighter]) -> None:
        self.layout = layout
        self.fighters = fighters
        self.walls = layout.walls
        self.traps: list[Trap] = []  # in the order laid
        self.buffs = layout.buffs
        self.relic = layout.relic  # while it is carried, where it was picked up
        self.carrier = NOBODY
        self.dropped_in = _NEVER
        self.turn: i64 = 0
        self.winner = NOBODY

    def copy(self) -> "Position":
        twin = Position(self.layout, [self.fighters[0].copy(), self.fighters[1].copy()])
        twin.walls, twin.traps, twin.buffs = self.walls, self.traps, self.buffs
        twin.relic, twin.carrier, twin.dropped_in = self.relic, self.carrier, self.dropped_in
        twin.turn, twin.winner = self.turn, self.winner
        return twin

    def is_void(self) -> bool:
        return self.winner == NOBODY and self.turn >= TURN_CAP

    def is_over(self) -> bool:
        return self.winner != NOBODY or self.turn >= TURN_CAP

    def trap_owner(self, tile: i64) -> i64:
        for trap in self.traps:
            if trap.tile == tile:
                return trap.owner
        return NOBODY

    def sole_occupant(self, tile: i64) -> i64:
        blue, red = self.fighters[0].occupies(tile), self.fighters[1].occupies(tile)
        return NOBODY if blue == red else 0 if blue else 1

    def is_in_hiding(self, side: i64) -> bool:
        return self.layout.bushes[self.fighters[side].tile] != 0 and self.carrier != side

    def sees_rival(self, side: i64) -> bool:
        own, rival = self.fighters[side], self.fighters[1 - side]
        is_near = distance(own.tile, rival.tile) <= SIGHT_IN_BUSH
        return is_near or own.has_scanned_rival or not self.is_in_hiding(1 - side)

    def as_it_appears(self, side: i64) -> "Position":
        """Give a copy without the traps that this side does not know."""
        twin = self.copy()
        twin.traps = [trap for trap in self.traps if trap.owner == side or trap.is_known]
        return twin

    def as_seen_by(self, side: i64) -> "Position":
        """Give only what a player knows. A hidden rival is NOWHERE, with no health to read."""
        seen = self.as_it_appears(side)
        seen.traps = [Trap(trap.tile, trap.owner, trap.owner != side) for trap in seen.traps]
        if not self.sees_rival(side):
            seen.fighters[1 - side] = Fighter(NOWHERE, self.fighters[1 - side].items)
        return seen

    def digest(self) -> i64:
        state = fold(fold(fold(self.turn, self.winner + 1), self.relic), self.carrier + 1)
        state = fold(state, self.dropped_in + 1)
        for own in self.fighters:
            flags = int(own.is_out) + 2 * int(own.is_stunned) + 4 * int(own.has_scanned_rival)
            state = fold(fold(fold(fold(state, own.tile), own.health), flags), own.invalid_count)
            for count in own.items:
                state = fold(state, count)
        for is_wall in self.walls:
            state = fold(state, is_wall)
        for trap in self.traps:
            state = fold(state, 4 * trap.tile + 2 * trap.owner + int(trap.is_known))
        for tile, _ in self.buffs:
            state = fold(state, 4 * TILES + tile)
        return state


def starting_position(layout: Layout) -> Position:
    return Position(layout, [Fighter(tile, layout.items) for tile in layout.starts])
