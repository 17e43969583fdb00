"""All that a rat's program can know and do."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body, Squeak
from doctrine.games.bc26.rules.call_log import targets_tile, write_call
from doctrine.games.bc26.rules.calls import allowed, perform
from doctrine.games.bc26.rules.geometry import MOST_IN_SIGHT, sight_radius, view
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.games.bc26.rules.sensing import list_bodies
from doctrine.games.bc26.rules.world import World
from doctrine.kit.battlecode.rules import players
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.sim.grid import NOWHERE, distance_squared, x_of, y_of
from doctrine.kit.sim.log import LogWriter, bounded

FULL_SIGHT: Final = -1
_TRAPS: Final[i64] = 15 << c.TRAP_SHIFT


@final
class Sighting:
    """What can be seen of another body."""

    def __init__(self) -> None:
        self.id: i64 = c.NOBODY
        self.team: i64 = c.NEUTRAL
        self.kind: i64 = c.RAT
        self.health: i64 = 0
        self.tile: i64 = NOWHERE
        self.facing: i64 = 0
        self.chirality: i64 = 0
        self.cheese: i64 = 0
        self.passenger: i64 = c.NOBODY


@final
class Survey:
    """Room for the answers to sensing; each answer overwrites the last of its kind."""

    def __init__(self) -> None:
        self.body_count: i64 = 0
        self.bodies = vec[Sighting]([Sighting() for _ in range(MOST_IN_SIGHT)])
        self.tile_count: i64 = 0
        self.tiles = vec[i64]([0] * MOST_IN_SIGHT)
        self.contents = vec[i64]([0] * MOST_IN_SIGHT)


@final
class Controller:
    """The senses and limbs of the rat whose turn it is."""

    def __init__(self, world: World, actions: LogWriter, notes: NoteWriter) -> None:
        self._world = world
        self._actions = actions
        self._notes = notes
        self._body = world.bodies[0]
        self._team = world.teams[0]

    def _hand_to(self, body: Body) -> None:
        self._body = body
        self._team = self._world.teams[body.team]

    # Acting

    def can(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Ask the rules about a call. Its target is a direction, a tile or a shared slot."""
        return allowed(self._world, self._body, call, target, amount)

    def do(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call. One that the rules refuse changes nothing and is a recorded fault."""
        if not c.MOVE <= call <= c.RESIGN:
            raise ValueError(f"{call} is not the code of a call")
        write_call(self._actions, self._body, call, bounded(target), bounded(amount))
        if not allowed(self._world, self._body, call, target, amount):
            self._record_fault(call, bounded(target))
            return False
        perform(self._world, self._body, call, target, amount)
        return True

    def attempt(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call if the rules allow it, and tell whether they did."""
        if not self.can(call, target, amount):
            return False
        write_call(self._actions, self._body, call, bounded(target), bounded(amount))
        perform(self._world, self._body, call, target, amount)
        return True

    def note(self, intent: i64, target: i64) -> None:
        """Tell viewers what this rat is now trying to do, and at which tile."""
        self._notes.note(intent, target if self._world.on_map(target) else NOWHERE)

    def _record_fault(self, call: i64, target: i64) -> None:
        place = f" on ({x_of(target)}, {y_of(target)})" if targets_tile(call) else ""
        cause = f"{c.CALL_NAMES[call]}{place} by rat {self._body.id}"
        self._world.record_fault(self._body.team, self._body.tile, cause)

    # Itself

    @property
    def id(self) -> i64:
        return self._body.id

    @property
    def team(self) -> i64:
        return self._body.team

    @property
    def kind(self) -> i64:
        return self._body.kind

    @property
    def tile(self) -> i64:
        return self._body.tile

    @property
    def facing(self) -> i64:
        return self._body.facing

    @property
    def health(self) -> i64:
        return self._body.health

    @property
    def cheese(self) -> i64:
        return self._body.cheese

    @property
    def on_foot(self) -> bool:
        """False while carried or flying, and once dead."""
        return self._body.alive and self._body.on_foot()

    @property
    def ready_to_act(self) -> bool:
        return self._body.ready_to_act()

    @property
    def ready_to_move(self) -> bool:
        return self._body.ready_to_move()

    @property
    def ready_to_turn(self) -> bool:
        return self._body.ready_to_turn()

    @property
    def passenger_team(self) -> i64:
        """The team of the rat that this one carries, or NOBODY."""
        passenger = self._body.passenger
        return c.NOBODY if passenger is None else passenger.team

    # Its team and the game

    @property
    def house_rules(self) -> HouseRules:
        return self._world.house_rules

    @property
    def round(self) -> i64:
        return self._world.round

    @property
    def width(self) -> i64:
        return self._world.width

    @property
    def height(self) -> i64:
        return self._world.height

    @property
    def traitor(self) -> i64:
        """The team that broke the truce, or NOBODY."""
        return self._world.traitor

    @property
    def bank(self) -> i64:
        return self._team.bank

    @property
    def dirt(self) -> i64:
        return self._team.dirt

    @property
    def rat_price(self) -> i64:
        return self._team.rat_price()

    def traps_standing(self, kind: i64) -> i64:
        return self._team.traps[kind]

    def shared(self, slot: i64) -> i64:
        return self._team.shared[slot]

    # Sensing

    @property
    def squeak_count(self) -> i64:
        return len(self._body.inbox)

    def squeak(self, index: i64) -> Squeak:
        """Read the inbox, oldest first."""
        return self._body.inbox[index]

    def sees(self, tile: i64) -> bool:
        return self._world.sees(self._body, tile)

    def sees_body(self, id_: i64) -> bool:
        for body in self._world.bodies:
            if body.id == id_ and body.alive:
                return not body.is_flying() and self.sees(body.tile)
        return False

    def sense_tile(self, tile: i64) -> i64:
        """Give a tile's word (see `constants`), or UNSEEN."""
        return self._as_sensed(self._world.tiles[tile]) if self.sees(tile) else c.UNSEEN

    def sense_flyer(self, tile: i64) -> i64:
        """Give the id of the rat flying over a seen tile, or NOBODY."""
        flyer = self._world.air.get(tile) if self.sees(tile) else None
        return c.NOBODY if flyer is None else flyer.id

    def sense_tiles(self, survey: Survey, radius: i64 = FULL_SIGHT) -> None:
        body = self._body
        origin = body.tile
        words = self._world.tiles
        tiles = survey.tiles
        contents = survey.contents
        count: i64 = 0
        for offset in view(body.kind, body.hand, body.facing):
            tile = origin + offset
            word = words[tile]
            if word & c.OFF_MAP or (radius >= 0 and distance_squared(origin, tile) > radius):
                continue
            tiles[count] = tile
            contents[count] = self._as_sensed(word) if word & _TRAPS else word
            count += 1
        survey.tile_count = count

    def _next_news(self, known: vec[u8], start: i64) -> tuple[i64, i64, i64]:
        """Find a tile in view that has cheese, the team's trap, or terrain that is not known.

        `known` holds each tile's WALL, DIRT and MINE, plus 8 once it has been seen. Begin at
        `start` in the order of `sense_tiles`. Give the tile or NOWHERE, its word and a new start.
        """
        body = self._body
        origin = body.tile
        words = self._world.tiles
        offsets = view(body.kind, body.hand, body.facing)
        unread = c.FLYER | c.OCCUPIED | 3 << c.TRAP_SHIFT + 2 * (1 - body.team)
        for index in range(start, len(offsets)):
            tile = origin + offsets[index]
            # Off the map, where nothing is ever known, the two agree too.
            if words[tile] & ~unread != i64(known[tile]) ^ c.OFF_MAP:
                return tile, self._as_sensed(words[tile]), index + 1
        return NOWHERE, c.UNSEEN, len(offsets)

    def sense_bodies(self, survey: Survey, radius: i64 = FULL_SIGHT) -> None:
        limit = sight_radius(self._body.kind)
        radius = limit if radius < 0 else min(radius, limit)
        world = self._world
        survey.body_count = list_bodies(world, self._body, radius, world.found)
        for index in range(survey.body_count):
            body = world.ground[world.found[index]]
            assert body is not None
            _describe(body, survey.bodies[index])

    def _as_sensed(self, word: i64) -> i64:
        """Hide the rival's trap, and move this team's to where team A's is kept."""
        return word & ~_TRAPS | word >> (2 * self._body.team) & 3 << c.TRAP_SHIFT


def _describe(body: Body, sighting: Sighting) -> None:
    sighting.id = body.id
    sighting.team = body.team
    sighting.kind = body.kind
    sighting.health = body.health
    sighting.tile = body.tile
    sighting.facing = body.facing
    sighting.chirality = 1 if body.hand else 0
    sighting.cheese = body.cheese
    passenger = body.passenger
    sighting.passenger = c.NOBODY if passenger is None else passenger.id


# Release 0.1 offered these names here.
Mind = players.Mind
Clan = players.Player
