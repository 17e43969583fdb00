"""Why an action is invalid, as one of the reasons' names, or "" if it is valid."""

from mypy_extensions import i64

from doctrine.games.relic.rules.constants import (
    DASHES,
    DROP_RELIC,
    FULL_HEALTH,
    HEAL,
    HEALS,
    PLACE_TRAP,
    PLACE_WALL,
    SCAN,
    SCANS,
    TIMEOUT,
    TRAPS,
    WAIT,
    WALLS,
)
from doctrine.games.relic.rules.geometry import (
    FAR,
    NOWHERE,
    TILES,
    beside,
    direction_of,
    is_action,
    is_dash,
    is_placement,
    kind_of,
    placing,
    steps_from,
    surrounds,
    target_of,
)
from doctrine.games.relic.rules.position import Position
from doctrine.kit.sim.position import NOBODY


def objection(position: Position, side: i64, action: i64) -> str:
    own = position.fighters[side]
    if not is_action(action):
        return "unknown_action"
    if action == WAIT or action == TIMEOUT:
        return ""
    if own.is_out or own.is_stunned:
        return "knocked_out" if own.is_out else "trap_stun"
    item = item_for(action)
    if item != NOWHERE and own.items[item] == 0:
        return "no_item"
    if is_dash(action) and position.carrier == side:
        return "dash_with_relic"
    if direction_of(action) != NOWHERE:
        return _step_objection(position, side, beside(own.tile, direction_of(action)))
    if action == HEAL and own.health >= FULL_HEALTH:
        return "full_health"
    if action == DROP_RELIC and position.carrier != side:
        return "not_carrying"
    return placement_objection(position, side, action) if is_placement(action) else ""


def item_for(action: i64) -> i64:
    if is_placement(action):
        return WALLS if kind_of(action) == PLACE_WALL else TRAPS
    if is_dash(action):
        return DASHES
    return HEALS if action == HEAL else SCANS if action == SCAN else NOWHERE


def _step_objection(position: Position, side: i64, tile: i64) -> str:
    if tile == NOWHERE:
        return "off_board"
    if position.walls[tile]:
        return "wall"
    return "occupied" if position.fighters[1 - side].occupies(tile) else ""


def placement_objection(position: Position, side: i64, action: i64) -> str:
    tile = target_of(action)
    if tile == NOWHERE:
        return "bad_target"
    if not surrounds(position.fighters[side].tile, tile):
        return "not_adjacent"
    if not _is_empty(position, tile):
        return "not_empty"
    return "path" if kind_of(action) == PLACE_WALL and _would_part(position, tile) else ""


def _is_empty(position: Position, tile: i64) -> bool:
    if position.walls[tile] or position.trap_owner(tile) != NOBODY:
        return False
    if tile == position.relic and position.carrier == NOBODY:
        return False
    for side in (0, 1):
        if tile in position.layout.bases[side] or position.fighters[side].occupies(tile):
            return False
    return all(place != tile for place, _ in position.buffs)


def _would_part(position: Position, tile: i64) -> bool:
    """Tell whether a wall would part a player, or all of a side's bases, from the relic's tile."""
    walls = position.walls[:]
    walls[tile] = 1
    if walls[position.relic]:
        return True
    for side in (0, 1):
        if steps_from([position.fighters[side].tile], walls)[position.relic] == FAR:
            return True
        if steps_from(position.layout.bases[side], walls)[position.relic] == FAR:
            return True
    return False


def legal_actions(position: Position, side: i64) -> list[int]:
    if position.is_over():
        return []
    actions = list(range(int(PLACE_WALL)))
    for tile in range(TILES):
        if surrounds(position.fighters[side].tile, tile):
            actions += [placing(PLACE_WALL, tile), placing(PLACE_TRAP, tile)]
    return [action for action in actions if not objection(position, side, action)]
