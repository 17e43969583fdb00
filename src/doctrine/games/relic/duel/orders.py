"""What an agent may send in a turn."""

from typing import NamedTuple

from doctrine.games.relic.play import RelicPlay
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
    placing,
    tile_named,
)
from doctrine.games.relic.wording import REASONS

_PLAIN = ("WAIT", "GUARD", "ATTACK", "HEAL", "SCAN", "DROP_RELIC")
_RUNS = {"MOVE": constants.MOVE, "DASH": constants.DASH}
_PLACEMENTS = {"PLACE_WALL": constants.PLACE_WALL, "PLACE_TRAP": constants.PLACE_TRAP}


class Order(NamedTuple):
    """An action that an agent sent. As a player, it carries that action out."""

    code: int
    label: str  # as it is written in a request

    def take_turn(self, rc: Controller) -> None:
        rc.action = self.code


WAIT = Order(constants.WAIT, "WAIT")
TIMEOUT = Order(constants.TIMEOUT, "WAIT")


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


def read_order(play: RelicPlay, side: int, action: object, target: object) -> Order:
    """Raise ValueError, with the cure, if the request is malformed."""
    name = action.upper() if isinstance(action, str) else ""
    if name in _PLAIN:
        return Order(action_named(name), name)
    if name not in _RUNS and name not in _PLACEMENTS:
        raise ValueError(f'"action" must be one of {", ".join([*_PLAIN, *_RUNS, *_PLACEMENTS])}')
    tile = tile_named(target.strip()) if isinstance(target, str) else NOWHERE
    if tile == NOWHERE:
        raise ValueError(f'{name} needs a "target" from A1 to I9')
    label = f"{name} {TILE_NAMES[tile]}"
    if name in _PLACEMENTS:
        return Order(placing(_PLACEMENTS[name], tile), label)
    here = play.position.fighters[side].tile
    for code in range(_RUNS[name], _RUNS[name] + DIRECTIONS):
        if _request_form(here, code) == label:
            return Order(code, label)
    steps = "2 tiles" if name == "DASH" else "1 tile"
    raise ValueError(f"{name} needs a target exactly {steps} from {TILE_NAMES[here]}, in a line")


def objection(play: RelicPlay, side: int, order: Order) -> str:
    """Say why the order is invalid, as far as this side can know, or give nothing."""
    return REASONS.get(play.apparent_objection(side, order.code), "")


def legal_orders(play: RelicPlay, side: int) -> list[str]:
    here = play.position.fighters[side].tile
    return [form for code in play.controller(side).legal if (form := _request_form(here, code))]
