"""How bc20 is shown. camera.py films it, and painter/ draws it."""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.bc20.camera import LEVEL_SCALE, POLLUTION_STEP, Bc20Camera
from doctrine.games.bc20.chassis import intents
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.events import Ending, Happening
from doctrine.games.bc20.rules.water import flood_round
from doctrine.games.bc20.rules.world import World
from doctrine.kit.battlecode.scene import BattlecodeScene
from doctrine.kit.scene import Gauge, Mark

_INTENTS = {
    intents.IDLE: "waiting for work",
    intents.EXPLORE: "exploring",
    intents.MINE: "mining soup",
    intents.DELIVER: "taking soup to be refined",
    intents.BUILD: "going to build",
    intents.FLEE: "running from a drone",
    intents.RUSH: "making for the rival HQ",
    intents.WALL: "working on the wall",
    intents.TERRAFORM: "raising the lattice",
    intents.BURY: "burying a building",
    intents.DIG_OUT: "digging the HQ out",
    intents.AWAIT_RIDE: "waiting for a drone",
    intents.GUARD: "on guard",
    intents.HARASS: "hunting rival units",
    intents.DROWN: "taking its catch to the water",
    intents.FERRY: "ferrying a comrade",
    intents.MUSTER: "gathering for an attack",
    intents.STRIKE: "diving through the nets",
    intents.GO_HOME: "going home to high ground",
}
_HIGHEST_FORECAST = 100  # above this the water passes several elevations a round
_LETTERS = "HMRVSFLDN&"
_LEGEND = (
    "Side A in capitals, B in small letters: H HQ, M miner, L landscaper, D drone, R refinery, "
    "V vaporator, S design school, F fulfillment center, N net gun; & cow, $ soup, ~ water; "
    "0 to 9 elevation, ^ higher, _ lower"
)


class Bc20Scene(BattlecodeScene[World]):
    """Tells the viewer what to draw of a bc20 game."""

    layers = ("elevation", "flooded", "soup", "pollution")
    details = ("dirt", "soup", "intent", "targetX", "targetY", "carried", "sight", "id")
    figures = ("waterLevel", "globalPollution", "floodSpeed", "hqDirtLimit")
    gauges = (
        Gauge("robots", "robots"),
        Gauge("net_worth", "net worth"),
        Gauge("soup_mined", "soup mined"),
        Gauge("vaporators", "vaporators"),
        Gauge("wall_height", "wall height"),
    )
    deciding: ClassVar[Mapping[str, Sequence[Gauge]]] = {
        Ending.MORE_MESSAGES.value: [Gauge("messages", "messages minted")]
    }
    marks: ClassVar[Mapping[str, Mark]] = {
        Happening.SIEGE.value: Mark("Siege", "pivotal"),
        Happening.HQ_LOST.value: Mark("An HQ falls", "major"),
        Happening.HIGH_WATER.value: Mark("The water rises", "major"),
        Happening.BURIAL.value: Mark("A building is buried", "minor"),
        Happening.FIRST_DROWNING.value: Mark("A unit is drowned", "minor"),
    }
    legend = _LEGEND
    camera_class = Bc20Camera
    painter = files("doctrine.games.bc20") / "painter"

    def facts(self) -> Mapping[str, Any]:
        return {
            "kinds": c.KIND_NAMES,
            "dirtLimits": list(c.DIRT_LIMIT),
            "minerLoad": c.MINER_LOAD,
            "gunReach": c.GUN_REACH,
            "effects": c.EFFECT_NAMES,
            "intents": _INTENTS,
            "floodRounds": [flood_round(n) for n in range(_HIGHEST_FORECAST)],
            "levelScale": LEVEL_SCALE,
            "pollutionStep": POLLUTION_STEP,
        }

    def symbols(self, world: World) -> Callable[[int], str]:
        return lambda tile: _symbol(world, tile)


def _symbol(world: World, tile: int) -> str:
    if (robot := world.ground[tile]) is not None:
        return _LETTERS[robot.kind].lower() if robot.team == c.TEAM_B else _LETTERS[robot.kind]
    if world.is_flooded(tile):
        return "~"
    if world.soup[tile]:
        return "$"
    elevation = world.elevation(tile)
    return "_" if elevation < 0 else "^" if elevation > 9 else str(elevation)
