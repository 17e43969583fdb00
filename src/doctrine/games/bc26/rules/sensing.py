"""Which bodies an observer can list."""

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.constants import RAT
from doctrine.games.bc26.rules.geometry import footprint, in_sight, search_shape
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.crowd import ALL_LAYERS
from doctrine.kit.sim.grid import distance_squared


def list_bodies(world: World, observer: Body, radius: i64, found: vec[i64]) -> i64:
    """Fill `found` with one occupied tile for each body in view, in order; return their count."""
    shape = search_shape(observer.kind, observer.facing)
    count: i64 = 0
    world.listings += 1
    observer.listed_in = world.listings
    for index in range(world.crowd.scan(observer.tile, shape, ALL_LAYERS, observer.hand, found)):
        tile = found[index]
        body = world.ground[tile]
        if body is None or body.listed_in == world.listings:
            continue
        if distance_squared(observer.tile, tile) <= radius:
            body.listed_in = world.listings
            if body.kind == RAT or _shows_a_part(observer, body, radius):
                found[count] = tile
                count += 1
    return count


def _shows_a_part(observer: Body, body: Body, radius: i64) -> bool:
    for offset in footprint(body.kind, body.hand):
        tile = body.tile + offset
        seen = in_sight(observer.kind, observer.tile, observer.facing, tile)
        if seen and distance_squared(observer.tile, tile) <= radius:
            return True
    return False
