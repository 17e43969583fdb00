"""All that a robot's program can know and do. Nothing here tells the map's size or origin."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.call_log import write_call
from doctrine.games.bc21.rules.calls import allowed, perform
from doctrine.games.bc21.rules.geometry import (
    MOST_IN_SIGHT,
    NO_PLACE,
    distance_squared,
    x_of,
    y_of,
)
from doctrine.games.bc21.rules.house_rules import HouseRules
from doctrine.games.bc21.rules.world import OFF_MAP, World
from doctrine.kit.battlecode.rules import players
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.sim.crowd import around
from doctrine.kit.sim.grid import NOWHERE, STRIDE, tile_at
from doctrine.kit.sim.log import LogWriter

# Answers of `passability` that are none
BEYOND_THE_EDGE: Final = OFF_MAP
OUT_OF_SIGHT: Final = -2.0
_FARTHEST_ROW: Final = 1 << 20


@final
class Sighting:
    """What can be seen of another body. To some, a slanderer looks like a politician."""

    def __init__(self) -> None:
        self.id = c.NOBODY
        self.team: i64 = c.NEUTRAL
        self.kind = c.CENTER
        self.place = NO_PLACE
        self.influence: i64 = 0
        self.conviction: i64 = 0


@final
class Survey:
    """Room for the answer to `sense_robots`; each answer overwrites the last."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.robots = vec[Sighting]([Sighting() for _ in range(MOST_IN_SIGHT)])


@final
class Controller:
    """The senses and limbs of the robot whose turn it is."""

    def __init__(self, world: World, actions: LogWriter, notes: NoteWriter) -> None:
        self._world = world
        self._actions = actions
        self._notes = notes
        self._body = world.bodies[0]
        self._found = vec[i64]([0] * MOST_IN_SIGHT)

    def _hand_to(self, body: Body) -> None:
        self._body = body

    # Acting

    def can(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Ask the rules about a call. Only a build has an amount: its influence."""
        return allowed(self._world, self._body, call, target, amount)

    def do(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call. One that the rules refuse changes nothing and is a recorded fault."""
        if not c.BUILD_POLITICIAN <= call <= c.RESIGN:
            raise ValueError(f"{call} is not the code of a call")
        write_call(self._actions, call, target, amount)
        if allowed(self._world, self._body, call, target, amount):
            perform(self._world, self._body, call, target, amount)
            return True
        body = self._body
        cause = f"{c.CALL_NAMES[call]} by {c.KIND_NAMES[body.kind]} {body.id}"
        self._world.record_fault(body.team, body.tile, cause)
        return False

    def attempt(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call if the rules allow it, and tell whether they did."""
        return self.can(call, target, amount) and self.do(call, target, amount)

    def note(self, intent: i64, place: i64) -> None:
        """Tell viewers what this robot is now trying to do, and where."""
        world = self._world
        x = x_of(place) - x_of(world.origin)
        y = y_of(place) - y_of(world.origin)
        on_map = 0 <= x < world.width and 0 <= y < world.height
        self._notes.note(intent, tile_at(x, y) if on_map else NOWHERE)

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
    def place(self) -> i64:
        return self._body.place

    @property
    def influence(self) -> i64:
        return self._body.influence

    @property
    def conviction(self) -> i64:
        return self._body.conviction

    @property
    def cooldown(self) -> float:
        return self._body.cooldown

    @property
    def ready(self) -> bool:
        return self._body.cooldown < 1.0

    # Its team and the game

    @property
    def house_rules(self) -> HouseRules:
        return self._world.house_rules

    @property
    def round(self) -> i64:
        return self._world.round

    @property
    def votes(self) -> i64:
        return self._world.teams[self._body.team].votes

    @property
    def team_size(self) -> i64:
        return self._world.teams[self._body.team].bodies

    def buff_factor(self, team: i64, rounds_ahead: i64 = 0) -> float:
        side = self._world.teams[team]
        if rounds_ahead <= 0:
            return side.buff_factor()
        horizon = self._world.round + rounds_ahead
        points = sum([points for expiry, points in side.buffs if expiry > horizon])
        return 1.0 + side.buff_per_point * float(points)

    def flag_of(self, id_: i64) -> i64:
        """Read a flag, or give NOBODY. Beyond sight, one of the two must be a Center."""
        body = self._world.body_with(id_)
        if body is None:
            return c.NOBODY
        is_far_reaching = body.kind == c.CENTER or self._body.kind == c.CENTER
        return body.flag if is_far_reaching or self.senses(body.place) else c.NOBODY

    # Sensing

    def _tile_within(self, place: i64, radius: i64) -> i64:
        here = self._body.place
        if not 0 <= y_of(place) < _FARTHEST_ROW or distance_squared(here, place) > radius:
            return NOWHERE
        return self._body.tile + x_of(place) - x_of(here) + (y_of(place) - y_of(here)) * STRIDE

    def passability(self, place: i64) -> float:
        """Give a tile's, from 0 to 1, or else BEYOND_THE_EDGE or OUT_OF_SIGHT."""
        tile = self._tile_within(place, c.SIGHT[self._body.kind])
        return OUT_OF_SIGHT if tile == NOWHERE else self._world.passability[tile]

    def senses(self, place: i64) -> bool:
        return self.passability(place) >= 0.0

    def detects(self, place: i64) -> bool:
        tile = self._tile_within(place, c.DETECTION[self._body.kind])
        return self._world.passability[tile] != OFF_MAP

    def detects_a_body(self, place: i64) -> bool:
        tile = self._tile_within(place, c.DETECTION[self._body.kind])
        return self._world.ground[tile] is not None

    def sense_robot(self, id_: i64, sighting: Sighting) -> bool:
        """Describe the body with an id, and tell whether it was in sight."""
        body = self._world.body_with(id_)
        return body is not None and self.sense_robot_at(body.place, sighting)

    def sense_robot_at(self, place: i64, sighting: Sighting) -> bool:
        body = self._world.ground[self._tile_within(place, c.SIGHT[self._body.kind])]
        if body is not None:
            self._describe(body, sighting)
        return body is not None

    def sense_robots(self, survey: Survey, teams: i64 = c.ALL_TEAMS, radius: i64 = -1) -> None:
        """List the others in sight by x, then y. `teams` has the bit 1 << team for each wanted."""
        world = self._world
        found = self._found
        sight = c.SIGHT[self._body.kind]
        shape = around(sight if radius == -1 else max(0, min(radius, sight)))
        survey.count = world.crowd.scan(self._body.tile, shape, teams, 0, found)
        for index in range(survey.count):
            body = world.ground[found[index]]
            assert body is not None
            self._describe(body, survey.robots[index])

    def _describe(self, body: Body, sighting: Sighting) -> None:
        is_fooled = body.kind == c.SLANDERER and self._body.kind in (c.POLITICIAN, c.SLANDERER)
        sighting.id = body.id
        sighting.team = body.team
        sighting.kind = c.POLITICIAN if is_fooled else body.kind
        sighting.place = body.place
        sighting.influence = body.influence
        sighting.conviction = body.conviction


# Release 0.1 offered these names here.
Mind = players.Mind
Party = players.Player
