"""The game view of the spectator protocol. It words what a spectator knows, and no more."""

from collections.abc import Iterable
from typing import Any

from doctrine.games.relic.duel.knowledge import Knowledge
from doctrine.games.relic.rules.constants import FULL_HEALTH, ITEM_NAMES
from doctrine.games.relic.rules.geometry import NOWHERE, SIZE, TILE_NAMES
from doctrine.games.relic.rules.position import Position
from doctrine.games.relic.rules.turn import PRIVATE, Happening
from doctrine.games.relic.wording import SIDES, sentence, tile_name
from doctrine.kit.sim.position import NOBODY

_EVENTS_SHOWN = 32


def game_view(known: Knowledge, xray: bool, players: list[dict[str, Any]]) -> dict[str, Any]:
    position, numbered = known.position, list(enumerate(known.events))[-_EVENTS_SHOWN:]
    return {
        "turn": position.turn,
        "winner": _side(position.winner),
        "replay_required": position.is_void(),
        "full_board_state": _board(position, players),
        **{f"{SIDES[s]}_private_state": _secrets(position, s) if xray else None for s in (0, 1)},
        "public_events": [_event(number, event, known) for number, event in numbered],
        "advantage_breakdown": _advantage(position),
    }


def _side(side: int) -> str | None:
    return None if side == NOBODY else SIDES[side]


def _flagged(flags: Iterable[int]) -> list[str]:
    return sorted(name for name, flag in zip(TILE_NAMES, flags, strict=True) if flag)


def _board(position: Position, players: list[dict[str, Any]]) -> dict[str, Any]:
    layout = position.layout
    buffs = sorted((TILE_NAMES[tile], buff) for tile, buff in position.buffs)
    return {
        "size": SIZE,
        "bases": {SIDES[s]: [TILE_NAMES[tile] for tile in layout.bases[s]] for s in (0, 1)},
        "walls": _flagged(position.walls),
        "bushes": _flagged(layout.bushes),
        "fire": _flagged(layout.fire),
        "buffs": [{"coord": tile, "type": buff} for tile, buff in buffs],
        "traps": [
            {"coord": TILE_NAMES[t.tile], "owner": SIDES[t.owner], "visible": True, "armed": True}
            for t in position.traps
        ],
        "relic": {
            "position": TILE_NAMES[position.relic] if position.carrier == NOBODY else None,
            "carriedBy": _side(position.carrier),
            "lastKnownPosition": TILE_NAMES[position.relic],
            "pickupBlockedTurn": position.dropped_in if position.dropped_in >= 0 else None,
        },
        "players": {SIDES[s]: _player(position, s) | players[s] for s in (0, 1)},
    }


def _player(position: Position, side: int) -> dict[str, Any]:
    own = position.fighters[side]
    is_hidden = own.tile == NOWHERE
    return {
        "side": SIDES[side],
        "position": tile_name(own.tile),
        "health": None if is_hidden else own.health,
        "max_health": FULL_HEALTH,
        "carrying_relic": position.carrier == side,
        "inventory": dict(zip(ITEM_NAMES, own.items, strict=True)),
        "stunned": own.is_out or own.is_stunned,
        "hidden_in_bush": is_hidden or position.is_in_hiding(side),
    }


def _secrets(position: Position, side: int) -> dict[str, list[str]]:
    traps = position.as_it_appears(side).traps
    return {
        "known_enemy_traps": sorted(TILE_NAMES[t.tile] for t in traps if t.owner != side),
        "own_traps": sorted(TILE_NAMES[t.tile] for t in traps if t.owner == side),
    }


def _event(number: int, event: Happening, known: Knowledge) -> dict[str, Any]:
    told: dict[str, Any] = {
        "seq": number,
        "turn": event.turn,
        "phase": "resolution",
        "visibility": f"private_{SIDES[event.actor]}" if event.kind == PRIVATE else "public",
        "event_type": event.kind,
        "actor": _side(event.actor),
        "summary": sentence(event),
    }
    if event.kind == "move":
        way = {"from": tile_name(event.origin), "to": tile_name(event.tile)}
        is_dash = (event.turn, event.actor) in known.dashes
        told["meta"] = way | {"dashed": is_dash, "step": event.amount}
    elif event.kind == "attack":
        told["meta"] = {"target": tile_name(event.tile)}
    return told


def _advantage(position: Position) -> dict[str, Any]:
    """Guess from the relic, health and items. Each lead is blue's."""
    blue, red = position.fighters
    leads = {
        "carries the relic": 0 if position.carrier == NOBODY else 25 - 50 * position.carrier,
        "has more health": 0
        if NOWHERE in (blue.tile, red.tile)
        else 2 * (blue.health - red.health),
        "has more items": sum(blue.items) - sum(red.items),
    }
    score = max(5, min(95, 50 + sum(leads.values())))
    factors = [{"label": k, "supports": SIDES[lead < 0]} for k, lead in leads.items() if lead]
    return {"blue_score": score, "red_score": 100 - score, "factors": factors}
