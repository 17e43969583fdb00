"""Relic for the live protocol: what an agent may send, and what agents and spectators are shown."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from doctrine.games.relic.play import Player, RelicPlay
from doctrine.games.relic.rules import constants
from doctrine.games.relic.rules.controller import Controller
from doctrine.games.relic.rules.geometry import (
    DIRECTIONS,
    NOWHERE,
    TILE_NAMES,
    action_name,
    action_named,
    beside,
    direction_of,
    is_dash,
    kind_of,
    placing,
    tile_named,
)
from doctrine.games.relic.rules.position import Position
from doctrine.games.relic.scene import LEGEND, grid_rows
from doctrine.games.relic.spectating import game_view
from doctrine.games.relic.wording import REASONS, SIDES, sentence
from doctrine.kit.game import LiveGame, Order
from doctrine.kit.sim.position import NOBODY

_PLAIN = ("WAIT", "GUARD", "ATTACK", "HEAL", "SCAN", "DROP_RELIC")
_RUNS = {"MOVE": constants.MOVE, "DASH": constants.DASH}
_PLACEMENTS = {"PLACE_WALL": constants.PLACE_WALL, "PLACE_TRAP": constants.PLACE_TRAP}
_BUFF_EFFECTS = {
    constants.DASH_PACK: f"dash pack, {constants.PACK_DASHES} more dashes",
    constants.BIG_HEAL: "big heal, full health",
}


class _Hand:
    def __init__(self, action: int) -> None:
        self._action = action

    def take_turn(self, rc: Controller) -> None:
        rc.action = self._action


def _request_form(tile: int, action: int) -> str | None:
    """Give None for a dash that would end off the board, which no request can name."""
    direction = direction_of(action)
    if direction == NOWHERE:
        return action_name(action)
    goal = beside(tile, direction)
    if is_dash(action) and goal != NOWHERE:
        goal = beside(goal, direction)
    return (
        None if goal == NOWHERE else f"{'DASH' if is_dash(action) else 'MOVE'} {TILE_NAMES[goal]}"
    )


class LiveRelic(LiveGame[RelicPlay, Player]):
    wait = Order(constants.WAIT, "WAIT")
    timeout = Order(constants.TIMEOUT, "WAIT")
    page = files("doctrine.games.relic.page")

    def player(self, order: Order) -> Player:
        return _Hand(order.code)

    def read_order(self, play: RelicPlay, side: int, action: object, target: object) -> Order:
        name = action.upper() if isinstance(action, str) else ""
        if name in _PLAIN:
            return Order(action_named(name), name)
        if name not in _RUNS and name not in _PLACEMENTS:
            raise ValueError(
                f'"action" must be one of {", ".join([*_PLAIN, *_RUNS, *_PLACEMENTS])}'
            )
        tile = tile_named(target.strip()) if isinstance(target, str) else NOWHERE
        if tile == NOWHERE:
            raise ValueError(f'{name} needs a "target" from A1 to I9')
        label = f"{name} {TILE_NAMES[tile]}"
        if name in _PLACEMENTS:
            code = placing(_PLACEMENTS[name], tile)
            return Order(code, label, is_secret=kind_of(code) == constants.PLACE_TRAP)
        here = play.position.fighters[side].tile
        for code in range(_RUNS[name], _RUNS[name] + DIRECTIONS):
            if _request_form(here, code) == label:
                return Order(code, label)
        steps = "2 tiles" if name == "DASH" else "1 tile"
        raise ValueError(
            f"{name} needs a target exactly {steps} from {TILE_NAMES[here]}, in a line"
        )

    def objection(self, play: RelicPlay, side: int, order: Order) -> str:
        return REASONS.get(play.apparent_objection(side, order.code), "")

    def briefing(self, play: RelicPlay) -> str:
        items = zip(play.position.layout.items, constants.ITEM_NAMES, strict=True)
        facts = {"legend": LEGEND, "items": ", ".join(f"{name} {count}" for count, name in items)}
        template = Path(__file__).with_name("briefing.md").read_text(encoding="utf-8")
        return template.strip().format_map(vars(constants) | facts)

    def player_view(self, play: RelicPlay, side: int, names: list[str]) -> str:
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

    def legal_orders(self, play: RelicPlay, side: int) -> list[str]:
        here = play.position.fighters[side].tile
        return [form for code in play.controller(side).legal if (form := _request_form(here, code))]

    def spectator_view(
        self, play: RelicPlay, xray: bool, players: list[dict[str, Any]]
    ) -> dict[str, Any]:
        return game_view(play, xray, players)


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _standing(seen: Position, side: int) -> str:
    own = seen.fighters[side]
    if own.tile == NOWHERE:
        return "hidden"
    relic = "carrying the relic" if seen.carrier == side else "no relic"
    return f"at {TILE_NAMES[own.tile]}, health {own.health}/{constants.FULL_HEALTH}, {relic}"
