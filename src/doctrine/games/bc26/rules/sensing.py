"""Which bodies an observer can list."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.constants import OCCUPIED, RAT
from doctrine.games.bc26.rules.geometry import disc, footprint, in_sight
from doctrine.games.bc26.rules.world import World

MOST_IN_SIGHT: Final = 81


def list_bodies(world: World, observer: Body, radius: i64, found: vec[i64]) -> i64:
    """Fill `found` with one occupied tile for each body in view, in order; return their count."""
    tiles = world.tiles
    origin = observer.tile
    count: i64 = 0
    world.listings += 1
    observer.listed_in = world.listings
    for offset in disc(radius, observer.hand):
        tile = origin + offset
        if tiles[tile] & OCCUPIED == 0:
            continue
        body = world.ground[tile]
        if body is None or body.listed_in == world.listings:
            continue
        body.listed_in = world.listings
        if _shows(world, observer, body, radius):
            found[count] = tile
            count += 1
    return count


def _shows(world: World, observer: Body, body: Body, radius: i64) -> bool:
    if body.kind == RAT:  # its one tile is known to be within the radius
        return in_sight(observer.kind, observer.tile, observer.facing, body.tile)
    for offset in footprint(body.kind, body.hand):
        if world.in_reach(observer, body.tile + offset, radius):
            return True
    return False
