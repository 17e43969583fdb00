"""The rules and the board in words, as one agent may know them."""

from pathlib import Path

from doctrine.games.relic.play import RelicPlay
from doctrine.games.relic.rules import constants
from doctrine.games.relic.rules.geometry import (
    NOWHERE,
    TILE_NAMES,
)
from doctrine.games.relic.rules.position import Position
from doctrine.games.relic.scene import LEGEND, grid_rows
from doctrine.games.relic.wording import SIDES, sentence
from doctrine.kit.sim.position import NOBODY

_BUFF_EFFECTS = {
    constants.DASH_PACK: f"dash pack, {constants.PACK_DASHES} more dashes",
    constants.BIG_HEAL: "big heal, full health",
}


def briefing(play: RelicPlay) -> str:
    items = zip(play.position.layout.items, constants.ITEM_NAMES, strict=True)
    facts = {"legend": LEGEND, "items": ", ".join(f"{name} {count}" for count, name in items)}
    template = Path(__file__).with_name("briefing.md").read_text(encoding="utf-8")
    return template.strip().format_map(vars(constants) | facts)


def player_view(play: RelicPlay, side: int, names: list[str]) -> str:
    rc = play.controller(side)
    seen, own = rc.seen, rc.seen.fighters[side]
    items = zip(constants.ITEM_NAMES, own.items, strict=True)
    carrier = None if seen.carrier == NOBODY else SIDES[seen.carrier]
    relic = f"carried by {carrier}" if carrier else f"loose on {TILE_NAMES[seen.relic]}"
    bases = (" ".join(TILE_NAMES[tile] for tile in base) for base in seen.layout.bases)
    buffs = [f"{TILE_NAMES[tile]} ({_BUFF_EFFECTS[buff]})" for tile, buff in seen.buffs]
    lines = [
        f"You: {names[side]} ({SIDES[side]}) {_standing(seen, side)}",
        f"Knocked out: {_yes(own.is_out)}. Stunned by a trap: {_yes(own.is_stunned)}.",
        f"Inventory: {', '.join(f'{name} {count}' for name, count in items)}",
        f"Opponent: {names[1 - side]} ({SIDES[1 - side]}) {_standing(seen, 1 - side)}",
        f"Relic: {relic}",
        "",
        "  A B C D E F G H I",
        *(f"{n} {' '.join(row)}" for n, row in enumerate(grid_rows(seen, side), start=1)),
        f"Legend: {LEGEND}, T your trap, t a known enemy trap",
        "",
        "Bases: blue {}; red {}".format(*bases),
        f"Buffs: {', '.join(buffs) or 'none'}",
        "",
        "Recent events:",
        *([f"- turn {event.turn}: {sentence(event)}" for event in rc.events] or ["- none"]),
    ]
    return "\n".join(lines)


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _standing(seen: Position, side: int) -> str:
    own = seen.fighters[side]
    if own.tile == NOWHERE:
        return "hidden"
    relic = "carrying the relic" if seen.carrier == side else "no relic"
    return f"at {TILE_NAMES[own.tile]}, health {own.health}/{constants.FULL_HEALTH}, {relic}"
