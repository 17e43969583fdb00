"""How cats behave."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.bodies import Body, Prowl
from doctrine.games.bc26.rules.cat_routes import CatRoutes
from doctrine.games.bc26.rules.constants import (
    CAT,
    CAT_SIGHT,
    DIRT,
    NOBODY,
    RAT,
    SHOW_POUNCE,
    SHOW_SCRATCH,
    TURN_LENGTH,
)
from doctrine.games.bc26.rules.geometry import MOST_IN_SIGHT, footprint, middle_distance_x4
from doctrine.games.bc26.rules.harm import hurt, kill_with_passenger, relocate
from doctrine.games.bc26.rules.sensing import list_bodies
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import CENTER, NOWHERE, STEP, WEST, bearing, rotated

_STEP_COOLDOWN: Final = 20
_POUNCE_COOLDOWN: Final = 40
_PAW_COOLDOWN: Final = 30
_SCRATCH_DAMAGE: Final = 20
_DIG_REACH_X4: Final = 18
_POUNCE_REACH_X4: Final = 52
_ATTACK_TURNS: Final = 9
_PATIENCE: Final = 4


@final
class Cats:
    """Plays every cat of one world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._routes = vec[CatRoutes | None]([None] * 4)
        self._in_view = vec[i64]([0] * MOST_IN_SIGHT)

    def take_turn(self, cat: Body, prowl: Prowl) -> None:
        if prowl.sleep > 0:
            prowl.sleep -= 1
            return
        if cat.facing == CENTER:
            cat.facing = self._random_heading()
        if prowl.attacking:
            self._attack(cat, prowl)
        elif prowl.stuck == 0 and self._reached_new_waypoint(cat, prowl):
            prowl.visited = prowl.waypoint
            prowl.attacking = True
        else:
            self._choose_heading(cat, prowl)
            prowl.stuck = 0 if self._advance(cat) else prowl.stuck + 1

    # Exploring

    def _reached_new_waypoint(self, cat: Body, prowl: Prowl) -> bool:
        on_waypoint = _lead_corner(cat) == prowl.waypoints[prowl.waypoint]
        return on_waypoint and prowl.waypoint != prowl.visited

    def _choose_heading(self, cat: Body, prowl: Prowl) -> None:
        if prowl.stuck == 0:
            if _lead_corner(cat) == prowl.waypoints[prowl.waypoint]:
                prowl.waypoint = (prowl.waypoint + 1) % len(prowl.waypoints)
            goal = prowl.waypoints[prowl.waypoint]
            self._aim(cat, goal, self._routes_of(cat).to_waypoint(_lead_corner(cat), goal))
        elif prowl.stuck >= _PATIENCE:
            _turn(cat, self._random_heading())

    def _advance(self, cat: Body) -> bool:
        if self._step(cat):
            return True
        for corner in footprint(CAT, cat.hand):
            ahead = cat.tile + corner + STEP[cat.facing]
            if self._dig(cat, ahead) or self._scratch(cat, ahead):
                return True
        return self._pounce(cat, _lead_corner(cat) + 2 * STEP[cat.facing])

    # Attacking

    def _attack(self, cat: Body, prowl: Prowl) -> None:
        prowl.attack_turns += 1
        if prowl.attack_turns == _ATTACK_TURNS:
            prowl.attack_turns = 0
            prowl.attacking = False
            return
        self._choose_prey(cat, prowl)
        if cat.inbox:
            towards_squeak = bearing(cat.tile, cat.inbox[0].tile)
            if towards_squeak != CENTER:
                cat.facing = towards_squeak
            cat.inbox.clear()
        if prowl.prey == NOBODY or not self._chase(cat, prowl):
            _turn(cat, rotated(cat.facing, -1 if cat.hand else 1))

    def _choose_prey(self, cat: Body, prowl: Prowl) -> None:
        prey: i64 = NOBODY
        prey_tile: i64 = NOWHERE
        for index in range(list_bodies(self._world, cat, CAT_SIGHT, self._in_view)):
            body = self._world.ground[self._in_view[index]]
            if body is not None and body.kind != CAT:
                if body.id == prowl.prey:
                    return  # and the remembered tile goes stale
                prey = body.id
                prey_tile = body.tile
        prowl.prey = prey
        prowl.prey_tile = prey_tile

    def _chase(self, cat: Body, prowl: Prowl) -> bool:
        goal = prowl.prey_tile
        if self._scratch(cat, goal) or self._pounce(cat, goal):
            return True
        self._aim(cat, goal, self._routes_of(cat).to_prey(_lead_corner(cat), goal))
        if self._step(cat):
            prowl.stuck = 0
            return True
        for corner in footprint(CAT, cat.hand):
            if self._dig(cat, cat.tile + corner + STEP[cat.facing]):
                break
        return False

    # What a cat can do. Each method tries, and tells whether it succeeded.

    def _step(self, cat: Body) -> bool:
        destination = cat.tile + STEP[cat.facing]
        if not cat.ready_to_move() or not self._fits(cat, destination, own_tiles_block=False):
            return False
        self._land(cat, destination, _STEP_COOLDOWN)
        return True

    def _pounce(self, cat: Body, tile: i64) -> bool:
        if not cat.ready_to_move() or not self._world.is_open(tile):
            return False
        if middle_distance_x4(cat.tile, tile) > _POUNCE_REACH_X4:
            return False
        for corner in footprint(CAT, cat.hand):
            if self._fits(cat, tile - corner, own_tiles_block=True):
                self._world.show(SHOW_POUNCE, cat.team, cat.tile, tile - corner)
                self._land(cat, tile - corner, _POUNCE_COOLDOWN)
                return True
        return False

    def _scratch(self, cat: Body, tile: i64) -> bool:
        world = self._world
        if not cat.ready_to_act() or not world.sees(cat, tile) or not world.is_open(tile):
            return False
        victim = world.ground[tile]
        if victim is None or victim.kind == CAT:
            return False
        cat.charge_action(_PAW_COOLDOWN)
        world.show(SHOW_SCRATCH, cat.team, cat.tile, tile, _SCRATCH_DAMAGE)
        hurt(world, victim, _SCRATCH_DAMAGE, "a cat")
        return True

    def _dig(self, cat: Body, tile: i64) -> bool:
        world = self._world
        if not cat.ready_to_act() or world.tiles[tile] & DIRT == 0 or not world.sees(cat, tile):
            return False
        if middle_distance_x4(cat.tile, tile) > _DIG_REACH_X4:
            return False
        cat.charge_action(_PAW_COOLDOWN)
        world.set_dirt(tile, False)
        return True

    def _fits(self, cat: Body, location: i64, own_tiles_block: bool) -> bool:
        for corner in footprint(CAT, cat.hand):
            if not self._world.is_open(location + corner):
                return False
            occupant = self._world.ground[location + corner]
            if occupant is None or occupant.kind == RAT:
                continue
            if own_tiles_block or occupant is not cat:
                return False
        return True

    def _land(self, cat: Body, location: i64, cooldown: i64) -> None:
        for corner in footprint(CAT, cat.hand):
            victim = self._world.ground[location + corner]
            if victim is not None and victim.kind == RAT:
                kill_with_passenger(self._world, victim, "a cat")
        relocate(self._world, cat, location)
        cat.charge_move(cooldown)

    def _aim(self, cat: Body, goal: i64, route_direction: i64) -> None:
        direction = route_direction
        if direction == CENTER:
            direction = bearing(_lead_corner(cat), goal)
        cat.facing = self._random_heading() if direction == CENTER else direction

    def _random_heading(self) -> i64:
        return rotated(WEST, self._world.cat_random.below(8))

    def _routes_of(self, cat: Body) -> CatRoutes:
        routes = self._routes[cat.hand]
        if routes is None:
            routes = CatRoutes(self._world, cat.hand)
            self._routes[cat.hand] = routes
        return routes


def _lead_corner(cat: Body) -> i64:
    return cat.tile + footprint(CAT, cat.hand)[0]


def _turn(cat: Body, direction: i64) -> None:
    if cat.ready_to_turn():
        cat.facing = direction
        cat.turn_cooldown += TURN_LENGTH
