"""What a player can learn from the rules between two rounds: what it senses, and what it may do.

The ranges here are plain numbers, wider than any rule's, so that they do not move with a rule.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from doctrine.games.bc20.rules import constants as bc20
from doctrine.games.bc20.rules import controller as bc20_controller
from doctrine.games.bc21.rules import constants as bc21
from doctrine.games.bc21.rules import controller as bc21_controller
from doctrine.games.bc21.rules.geometry import place_at
from doctrine.games.bc26.rules import constants as bc26
from doctrine.games.bc26.rules import controller as bc26_controller
from doctrine.kit.sim.grid import STEP, STRIDE

# An eighth of a disc has every distance that the whole has.
_WEDGE = [(dx, dy) for dx in range(8) for dy in range(dx + 1)]
NEAR = [dx + dy * STRIDE for dx, dy in product(range(-3, 4), repeat=2) if dx * dx + dy * dy <= 10]
_BC20_SURVEY = bc20_controller.Survey()
_BC21_SURVEY = bc21_controller.Survey()
_BC26_SURVEY = bc26_controller.Survey()


def _controller_of(play: Any, robot: object) -> Any:
    """A replay asks no mind, so borrow the controller between rounds."""
    rc = play.engine._controller
    rc._hand_to(robot)
    return rc


def _next_in_line(play: Any, robots: list[Any]) -> Any:
    """One robot a round looks about, which keeps an interpreted replay quick."""
    return _controller_of(play, robots[play.round % len(robots)])


def _bc20(play: Any) -> Iterator[object]:
    robots = list(play.world.robots)
    rc = _next_in_line(play, [each for each in robots if each.kind != bc20.COW])
    tiles = [rc.tile + dx + dy * STRIDE for dx, dy in _WEDGE]
    yield rc.sight
    yield [(rc.sense_tile(tile), rc.sense_soup(tile), rc.sense_pollution(tile)) for tile in tiles]
    rc.sense_robots(_BC20_SURVEY)
    yield [_BC20_SURVEY.robots[index].id for index in range(_BC20_SURVEY.count)]
    yield [rc.can(call, other.id) for call in (bc20.PICK_UP, bc20.SHOOT) for other in robots]
    yield [rc.can(call, way) for call in range(bc20.MOVE, bc20.BUILD) for way in range(9)]
    yield [rc.can(bc20.BUILD, play.round % 8, kind) for kind in range(11)]


def _bc21(play: Any) -> Iterator[object]:
    bodies = list(play.world.bodies)
    rc = _next_in_line(play, [each for each in bodies if each.team != bc21.NEUTRAL])
    places = [rc.place + place_at(dx, dy) for dx, dy in _WEDGE]
    yield [(rc.passability(place), rc.detects(place)) for place in places]
    yield [(rc.flag_of(other.id), rc.can(bc21.EXPOSE, other.id)) for other in bodies]
    rc.sense_robots(survey := _BC21_SURVEY)
    yield [(survey.robots[at].id, survey.robots[at].kind) for at in range(survey.count)]
    yield [rc.buff_factor(team, ahead) for team in (0, 1) for ahead in (0, 10)]
    yield [rc.can(bc21.EMPOWER, radius) for radius in range(14)]


def _bc26(play: Any) -> Iterator[object]:
    bodies = [each for each in play.world.bodies if each.kind != bc26.CAT]
    for body in bodies:  # these two rules change in one exact round, so all ask in every round
        rc = _controller_of(play, body)
        yield [rc.can(bc26.BECOME_KING), rc.can(bc26.PLACE_CAT_TRAP, rc.tile + STEP[rc.facing])]
    rc, survey = _next_in_line(play, bodies), _BC26_SURVEY
    rc.sense_tiles(survey)
    yield [(survey.tiles[at] - rc.tile, survey.contents[at]) for at in range(survey.tile_count)]
    rc.sense_bodies(survey)
    yield [survey.bodies[index].id for index in range(survey.body_count)]
    tiles = [rc.tile + offset for offset in NEAR if rc.sees(rc.tile + offset)]
    yield [rc.can(call, tile, 1) for call in range(bc26.BITE, bc26.DROP) for tile in tiles]


def _relic(play: Any) -> Iterator[object]:
    for rc in map(play.controller, (0, 1)):
        yield [rc.seen.digest(), list(rc.legal), [event.kind for event in rc.events]]


def _board(play: Any) -> Iterator[object]:
    position = play.position
    yield sorted(position.legal_moves())
    yield [position.owner_at(x, play.round % position.height) for x in range(position.width)]


SENSES: dict[str, Callable[[Any], Iterator[object]]] = {
    "baghchal": _board,
    "bc20": _bc20,
    "bc21": _bc21,
    "bc26": _bc26,
    "blossom": _board,
    "relic": _relic,
    "reversi": _board,
}
