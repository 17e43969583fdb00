"""How bc26 is shown. camera.py films it, and painter/ draws it."""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.bc26 import maps
from doctrine.games.bc26.camera import POSES, Bc26Camera
from doctrine.games.bc26.chassis import intents
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.events import Ending, Happening
from doctrine.games.bc26.rules.geometry import footprint, view
from doctrine.games.bc26.rules.world import World
from doctrine.kit.battlecode.scene import BattlecodeScene
from doctrine.kit.scene import Gauge, Mark
from doctrine.kit.sim.grid import DIRECTION_NAMES, tile_at, x_of, y_of

_INTENTS = {
    intents.EXPLORE: "exploring",
    intents.VISIT_MINE: "going to a mine",
    intents.FETCH_CHEESE: "fetching cheese",
    intents.FERRY: "taking cheese to a king",
    intents.FIGHT: "fighting a rival",
    intents.FLEE: "running from danger",
    intents.HUNT_CAT: "hunting a cat",
    intents.DEFEND: "defending a king",
    intents.RAID: "raiding the rival",
    intents.RALLY: "gathering for a crowning",
    intents.PATROL: "on patrol",
    intents.THROW: "lining up a throw",
    intents.REPORT: "bringing news to a king",
    intents.REIGN: "holding court",
}
_TERRAIN = {
    0: maps.FLOOR,
    c.DIRT: maps.DIRT,
    c.MINE: maps.MINE,
    c.MINE | c.DIRT: maps.BURIED_MINE,
}
_LEGEND = (
    "A and B kings (3x3), a and b rats, by side; C cat (2x2); o cheese, ^ rat trap, + cat trap; "
    + maps.LEGEND
)


class Bc26Scene(BattlecodeScene[World]):
    """What the viewer is shown of a bc26 game."""

    layers = ("terrain", "cheese", "trapOfA", "trapOfB")
    details = ("facing", "targetX", "targetY", "intent", "cheese", "health", "pose", "id")
    figures = ("traitor", "backstabRound", "catHealth")
    gauges = (
        Gauge("cheese_delivered", "cheese delivered"),
        Gauge("bank", "cheese in the bank"),
        Gauge("rats", "rats"),
        Gauge("kings", "kings"),
        Gauge("cat_damage", "cat damage"),
    )
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = {
        Ending.MORE_CHEESE.value: [Gauge("bank", "cheese in the bank")],
        Ending.MORE_RATS.value: [Gauge("rats", "baby rats"), Gauge("kings", "kings alive")],
    }
    marks: ClassVar[Mapping[str, Mark]] = {
        Happening.BACKSTAB.value: Mark("Backstab", "pivotal"),
        Happening.KING_DEATH.value: Mark("A king dies", "major"),
        Happening.LAST_CAT_DEATH.value: Mark("The last cat dies", "major"),
        Happening.CAT_DEATH.value: Mark("A cat dies", "minor"),
        Happening.CROWNING.value: Mark("Crowning", "minor"),
        Happening.STARVATION.value: Mark("Famine", "minor"),
    }
    legend = _LEGEND
    camera_class = Bc26Camera
    painter = files("doctrine.games.bc26") / "painter"

    def facts(self) -> Mapping[str, Any]:
        kinds = (c.RAT, c.KING, c.CAT)
        return {
            "health": [c.RAT_HEALTH, c.KING_HEALTH],
            "sight": [[_sight(kind, facing) for facing in range(9)] for kind in kinds],
            "directions": DIRECTION_NAMES,
            "effects": c.EFFECT_NAMES,
            "intents": _INTENTS,
            "poses": POSES,
            "hunger": c.STARVATION_DAMAGE,
        }

    def symbols(self, world: World) -> Callable[[int], str]:
        bodies = {
            body.tile + offset: "ABC"[body.team].lower() if body.kind == c.RAT else "ABC"[body.team]
            for body in world.bodies
            if body.carrier is None
            for offset in footprint(body.kind, body.hand)
        }
        return lambda tile: bodies.get(tile) or _symbol(world, tile)


def _sight(kind: int, facing: int) -> list[tuple[int, int]]:
    origin = tile_at(0, 0)
    return [(x_of(origin + offset), y_of(origin + offset)) for offset in view(kind, 0, facing)]


def _symbol(world: World, tile: int) -> str:
    if world.tiles[tile] & c.WALL:
        return maps.WALL
    if terrain := world.tiles[tile] & (c.DIRT | c.MINE):
        return _TERRAIN[terrain]
    traps = {world.trap_on(tile, team) for team in (c.TEAM_A, c.TEAM_B)}
    if traps != {c.NO_TRAP}:
        return "^" if c.RAT_TRAP in traps else "+"
    return "o" if world.cheese_on(tile) else maps.FLOOR
