"""How bc21 is shown. camera.py films it, and painter/ draws it."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.bc21.camera import Bc21Camera
from doctrine.games.bc21.chassis import intents
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.rules.world import World
from doctrine.kit.battlecode.scene import BattlecodeScene
from doctrine.kit.scene import Gauge, Mark

_INTENTS = {
    intents.SCOUT: "scouting",
    intents.HIDE: "hiding behind its Center",
    intents.FLEE: "running from a muckraker",
    intents.GUARD: "guarding the slanderers",
    intents.INTERCEPT: "intercepting a muckraker",
    intents.EXPAND: "going to take a neutral Center",
    intents.ATTACK: "attacking a rival Center",
    intents.HUNT: "hunting slanderers",
    intents.FLANK: "flanking",
    intents.SCREEN: "screening its Center",
    intents.BLOCKADE: "blockading a rival Center",
    intents.SENTRY: "shielding its Center from speeches",
    intents.GIVE: "bringing influence to a poor Center",
}
_LEGEND = (
    "Side A in capitals, B in small letters: C Center, P politician, S slanderer, M muckraker; "
    "@ neutral Center; passability . 0.7 or more, : 0.4 or more, # less"
)


class Bc21Scene(BattlecodeScene[World]):
    layers = ("passability",)
    details = ("intent", "targetX", "targetY", "influence", "conviction", "id")
    figures = ("buffOfA", "buffOfB")
    gauges = (
        Gauge("votes", "votes"),
        Gauge("top_bid", "bid"),
        Gauge("influence", "influence"),
        Gauge("centers", "Centers"),
        Gauge("robots", "robots"),
    )
    marks: ClassVar[Mapping[str, Mark]] = {
        Happening.MAJORITY.value: Mark("Majority", "pivotal"),
        Happening.LAST_CENTER_LOST.value: Mark("A last Center falls", "major"),
        Happening.CENTER_TAKEN.value: Mark("A Center changes hands", "minor"),
        Happening.NEUTRAL_TAKEN.value: Mark("A neutral Center is taken", "minor"),
    }
    legend = _LEGEND
    camera_class = Bc21Camera
    painter = files("doctrine.games.bc21") / "painter"

    def facts(self) -> Mapping[str, Any]:
        return {
            "kinds": c.KIND_NAMES,
            "sight": list(c.SIGHT),
            "effects": c.EFFECT_NAMES,
            "intents": _INTENTS,
            "buffPerPoint": c.BUFF_PER_POINT,
            "payingRounds": c.LAST_PAYING_AGE,
        }

    def symbols(self, world: World) -> Callable[[int], str]:
        return lambda tile: _symbol(world, tile)


def _symbol(world: World, tile: int) -> str:
    if (body := world.ground[tile]) is not None:
        return ("CPSM", "cpsm", "@")[body.team][body.kind]
    return "." if world.passability[tile] >= 0.7 else ":" if world.passability[tile] >= 0.4 else "#"
