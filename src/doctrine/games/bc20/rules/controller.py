"""All that a robot's program can know and do."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.call_log import write_call, write_submission
from doctrine.games.bc20.rules.calls import allowed, can_submit, perform, submit
from doctrine.games.bc20.rules.geometry import MOST_IN_SIGHT, disc
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.robots import Robot
from doctrine.games.bc20.rules.world import World
from doctrine.kit.battlecode.rules import players
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.sim.crowd import around
from doctrine.kit.sim.grid import NOWHERE, distance_squared
from doctrine.kit.sim.log import LogWriter

_STALE: Final[i64] = -1


@final
class Sighting:
    """What can be seen of another robot or a cow."""

    def __init__(self) -> None:
        self.id = c.NOBODY
        self.team: i64 = c.NEUTRAL
        self.kind = c.COW
        self.tile = NOWHERE
        self.soup: i64 = 0
        self.dirt: i64 = 0
        self.cooldown = 0.0
        self.passenger = c.NOBODY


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
        self._robot = world.robots[0]
        self._found = vec[i64]([0] * MOST_IN_SIGHT)
        self._sight = _STALE

    def _hand_to(self, robot: Robot) -> None:
        self._robot = robot
        self._sight = _STALE

    # Acting

    def can(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Ask the rules about a call. Its target is a direction or an id."""
        return allowed(self._world, self._robot, call, target, amount)

    def do(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call. One that the rules refuse changes nothing and is a recorded fault."""
        if not c.MOVE <= call <= c.RESIGN:
            raise ValueError(f"{call} is not the code of a call")
        write_call(self._actions, call, target, amount)
        if not allowed(self._world, self._robot, call, target, amount):
            self._record_fault(call)
            return False
        perform(self._world, self._robot, call, target, amount)
        self._sight = _STALE
        return True

    def attempt(self, call: i64, target: i64 = 0, amount: i64 = 0) -> bool:
        """Make a call if the rules allow it, and tell whether they did."""
        return self.can(call, target, amount) and self.do(call, target, amount)

    def can_submit(self, message: list[int], fee: i64) -> bool:
        return can_submit(self._world, self._robot, vec[i64](message), fee)

    def submit(self, message: list[int], fee: i64) -> bool:
        """Offer seven integers to the blockchain. It takes no action, and a refusal is a fault."""
        return self._submit(vec[i64](message), fee)

    def _submit(self, message: vec[i64], fee: i64) -> bool:
        write_submission(self._actions, message, fee)
        if not can_submit(self._world, self._robot, message, fee):
            self._record_fault(c.SUBMIT)
            return False
        submit(self._world, self._robot, message, fee)
        return True

    def note(self, intent: i64, target: i64) -> None:
        """Tell viewers what this robot is now trying to do, and at which tile."""
        self._notes.note(intent, target if self._world.on_map(target) else NOWHERE)

    def _record_fault(self, call: i64) -> None:
        robot = self._robot
        cause = f"{c.CALL_NAMES[call]} by {c.KIND_NAMES[robot.kind]} {robot.id}"
        self._world.record_fault(robot.team, robot.tile, cause)

    # Itself

    @property
    def id(self) -> i64:
        return self._robot.id

    @property
    def team(self) -> i64:
        return self._robot.team

    @property
    def kind(self) -> i64:
        return self._robot.kind

    @property
    def tile(self) -> i64:
        return self._robot.tile

    @property
    def cooldown(self) -> float:
        return self._robot.cooldown

    @property
    def ready(self) -> bool:
        return self._robot.cooldown < 1.0

    @property
    def soup(self) -> i64:
        return self._robot.soup

    @property
    def dirt(self) -> i64:
        return self._robot.dirt

    @property
    def passenger(self) -> i64:
        """The id of the unit that this drone carries, or NOBODY."""
        passenger = self._robot.passenger
        return c.NOBODY if passenger is None else passenger.id

    # Its team and the game

    @property
    def round(self) -> i64:
        return self._world.round

    @property
    def house_rules(self) -> HouseRules:
        return self._world.house_rules

    @property
    def width(self) -> i64:
        return self._world.width

    @property
    def height(self) -> i64:
        return self._world.height

    @property
    def team_soup(self) -> i64:
        return self._world.teams[self._robot.team].soup

    def on_map(self, tile: i64) -> bool:
        return self._world.on_map(tile)

    # The blockchain: both teams' transactions of earlier rounds, oldest first, with no senders

    @property
    def chain_length(self) -> i64:
        return len(self._world.chain.minted)

    def chain_round(self, index: i64) -> i64:
        return self._world.chain.minted[index].round

    def chain_fee(self, index: i64) -> i64:
        return self._world.chain.minted[index].fee

    def chain_word(self, index: i64, place: i64) -> i64:
        return self._world.chain.minted[index].message[place]

    # Sensing

    @property
    def sight(self) -> i64:
        """The squared sensor radius, which pollution shrinks."""
        if self._sight == _STALE:
            self._sight = self._world.air.sight(self._robot)
        return self._sight

    def sees(self, tile: i64) -> bool:
        return distance_squared(self._robot.tile, tile) <= self.sight and self._world.on_map(tile)

    def sense_tile(self, tile: i64) -> i64:
        """Give a tile's word (see `constants`), or UNSEEN."""
        return self._world.tiles[tile] if self.sees(tile) else c.UNSEEN

    def sense_tiles(self, words: vec[i64]) -> None:
        """Fill in the word of each tile at the offsets `disc(sight)`, off-map ones included."""
        tiles = self._world.tiles
        origin = self._robot.tile
        offsets = disc(self.sight)
        for index in range(len(offsets)):
            words[index] = tiles[origin + offsets[index]]

    def sense_soup(self, tile: i64) -> i64:
        return self._world.soup[tile] if self.sees(tile) else c.NOBODY

    def sense_pollution(self, tile: i64) -> i64:
        return self._world.air.pollution(tile) if self.sees(tile) else c.NOBODY

    def sense_robot(self, tile: i64, sighting: Sighting) -> bool:
        """Describe what stands on a tile, and tell whether anything was seen there."""
        robot = self._world.ground[tile] if self.sees(tile) else None
        if robot is not None:
            _describe(robot, sighting)
        return robot is not None

    def sense_robots(self, survey: Survey, teams: i64 = 7) -> None:
        """List the others in sight by x, then y. `teams` has the bit 1 << team for each wanted."""
        world = self._world
        found = self._found
        survey.count = world.crowd.scan(self._robot.tile, around(self.sight), teams, 0, found)
        for index in range(survey.count):
            robot = world.ground[found[index]]
            assert robot is not None
            _describe(robot, survey.robots[index])


def _describe(robot: Robot, sighting: Sighting) -> None:
    sighting.id = robot.id
    sighting.team = robot.team
    sighting.kind = robot.kind
    sighting.tile = robot.tile
    sighting.soup = robot.soup
    sighting.dirt = robot.dirt
    sighting.cooldown = robot.cooldown
    passenger = robot.passenger
    sighting.passenger = c.NOBODY if passenger is None else passenger.id


# Release 0.1 offered these names here.
Mind = players.Mind
Crew = players.Player
