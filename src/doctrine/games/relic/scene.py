"""How relic is filmed and put into text."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from doctrine.games.relic.chassis.standard import INTENTS
from doctrine.games.relic.play import RelicPlay
from doctrine.games.relic.rules.constants import DASH_PACK, ITEM_NAMES, KIND_NAMES
from doctrine.games.relic.rules.geometry import NOWHERE, SIZE, TILES, kind_of
from doctrine.games.relic.rules.position import Position
from doctrine.games.relic.wording import deed
from doctrine.kit.scene import Camera, Gauge, Mark, Place, Scene, TextBoard
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.position import NOBODY

_EFFECTS = ("attack", "damage", "knockout", "trap_triggered")
_RELIC_KEY = 2
_COLUMNS = "ABCDEFGHI"
LEGEND = (
    "B blue, R red, * the loose relic, X wall, # bush, ^ fire, D dash pack, + big heal, "
    "b and r bases, . floor"
)


def grid_rows(position: Position, viewer: int) -> list[str]:
    """Show the viewer's traps as T and the other side's as t. A later sign hides an earlier one."""
    layout, signs = position.layout, ["."] * TILES
    for side, base in enumerate(layout.bases):
        for tile in base:
            signs[tile] = "br"[side]
    for tile, buff in position.buffs:
        signs[tile] = "D" if buff == DASH_PACK else "+"
    for sign, flags in (("^", layout.fire), ("#", layout.bushes), ("X", position.walls)):
        signs = [sign if flags[tile] else signs[tile] for tile in range(TILES)]
    for trap in position.traps:
        signs[trap.tile] = "T" if trap.owner == viewer else "t"
    if position.carrier == NOBODY:
        signs[position.relic] = "*"
    for side in (1 - viewer, viewer):
        if position.fighters[side].tile != NOWHERE:
            signs[position.fighters[side].tile] = "BR"[side]
    return ["".join(signs[start : start + SIZE]) for start in range(0, TILES, SIZE)]


def _place(tile: int) -> Place:
    return tile % SIZE, SIZE - 1 - tile // SIZE


class RelicScene(Scene[RelicPlay]):
    layers = ("wall", "bush", "fire", "base", "trap", "buff")
    details = ("health", "stunned", "action", "intent", *ITEM_NAMES)
    figures = ("carrier",)
    gauges = (Gauge("health", "health"), Gauge("attack", "blows landed"))
    marks: ClassVar[Mapping[str, Mark]] = {
        "relic_picked_up": Mark("The relic is taken", "minor"),
        "trap_triggered": Mark("A trap is sprung", "major"),
        "knockout": Mark("A knockout", "major"),
    }
    side_labels = ("side A", "side B")  # the page has a colour for each seat, not each side
    pace = 1.2
    painter = files("doctrine.games.relic.painter")

    def facts(self) -> Mapping[str, Any]:
        kinds = [name.lower().replace("_", " ") for name in KIND_NAMES]
        return {"effects": _EFFECTS, "intents": INTENTS, "actions": kinds, "items": ITEM_NAMES}

    def size(self, play: RelicPlay) -> tuple[int, int]:
        return SIZE, SIZE

    def camera(self, play: RelicPlay, film: Film) -> Camera:
        def shoot(notes: bytes) -> None:
            _film_tiles(play.position, film)
            _film_units(play, film, notes.ljust(2, b"\0"))
            for event in play.last_turn.events if play.last_turn else ():
                if event.kind in _EFFECTS:
                    here = _place(play.position.fighters[event.actor].tile)
                    kind = _EFFECTS.index(event.kind)
                    film.effect(kind, event.actor, *here, *_place(event.tile), event.amount)
            film.figure(play.position.carrier)

        return shoot

    def event_places(self, play: RelicPlay) -> Sequence[Place | None]:
        tiles = {
            (min(each.turn + 1, play.round), each.actor, deed(each)): _place(each.tile)
            for each in play.happenings
            if each.tile != NOWHERE
        }
        return [
            None if event.side is None else tiles.get((event.round, event.side, event.text))
            for event in play.events()
        ]

    def text_board(self, play: RelicPlay) -> TextBoard:
        legend = f"{LEGEND}, T blue's trap, t red's"
        return TextBoard(grid_rows(play.position, 0), legend, list(_COLUMNS), list("123456789"))


def _film_tiles(position: Position, film: Film) -> None:
    layout = position.layout
    bases = {tile: side + 1 for side, base in enumerate(layout.bases) for tile in base}
    buffs = {tile: 1 if buff == DASH_PACK else 2 for tile, buff in position.buffs}
    for tile in range(TILES):
        terrain = position.walls[tile], layout.bushes[tile], layout.fire[tile], bases.get(tile, 0)
        for layer, value in enumerate(
            [*terrain, position.trap_owner(tile) + 1, buffs.get(tile, 0)]
        ):
            film.tile(layer, *_place(tile), value)


def _film_units(play: RelicPlay, film: Film, intents: bytes) -> None:
    position = play.position
    for side, own in enumerate(position.fighters):
        film.unit(side, 0, side, *_place(own.tile))
        action = kind_of(play.last_turn.resolved[side]) if play.last_turn else 0
        for detail in (own.health, own.is_stunned, action, intents[side], *own.items):
            film.detail(detail)
    is_loose = position.carrier == NOBODY
    tile = position.relic if is_loose else position.fighters[position.carrier].tile
    film.unit(_RELIC_KEY, 1, NOBODY, *_place(tile))
