"""Relic's events and refusals in words."""

from doctrine.games.relic.rules.geometry import NOWHERE, TILE_NAMES
from doctrine.games.relic.rules.turn import Happening

TITLE = "Capture the Relic"
SIDES = ("blue", "red")

REASONS = {
    "unknown_action": "there is no such action",
    "knocked_out": "a knocked-out fighter can only wait",
    "trap_stun": "a fighter stunned by a trap can only wait",
    "no_item": "none of that item is left",
    "dash_with_relic": "a carrier cannot dash",
    "off_board": "that is off the board",
    "wall": "a wall is in the way",
    "occupied": "the rival stands there",
    "full_health": "its health is full",
    "not_carrying": "it does not carry the relic",
    "bad_target": "the target is no tile",
    "not_adjacent": "the target is not one of the eight tiles around",
    "not_empty": "the target is a base, or is not empty",
    "path": "the wall would cut a fighter or a base off from the relic",
}

_EVENTS = {
    "turn_timeout": "ran out of time, and waited",
    "invalid_action": "lost its action: {reason}",
    "respawn": "came back on {tile}",
    "trap_stun": "shook off the trap",
    "heal": "healed",
    "scan": "scanned, and found nobody",
    "scan_trap": "found a trap on {tile}",
    "scan_opponent": "scanned the rival, and now always sees it",
    "trap_placed": "laid a trap on {tile}",
    "placement_failed": "could not place its item: {reason}",
    "move": "went from {origin} to {tile}",
    "move_blocked": "was blocked",
    "fire_damage": "walked into fire on {tile}",
    "trap_triggered": "sprang a trap on {tile}",
    "relic_picked_up": "took the relic on {tile}",
    "attack": "struck for {amount}",
    "attack_miss": "struck at nothing",
    "damage": "took {amount} damage",
    "relic_dropped": "dropped the relic on {tile}",
    "knockout": "was knocked out",
    "wall_placed": "built a wall on {tile}",
    "buff_picked_up": "took a {buff} on {tile}",
    "win": "brought the relic home",
    "turn_cap": "Nobody won by the turn cap",
}


def tile_name(tile: int) -> str | None:
    return None if tile == NOWHERE else TILE_NAMES[tile]


def deed(event: Happening) -> str:
    """Give words that follow the actor's name, if there is one."""
    return _EVENTS[event.kind].format(
        tile=tile_name(event.tile),
        origin=tile_name(event.origin),
        amount=event.amount,
        reason=REASONS.get(event.detail),
        buff=event.detail.replace("_", " "),
    )


def sentence(event: Happening) -> str:
    return (
        f"{SIDES[event.actor].capitalize()} {deed(event)}."
        if event.actor >= 0
        else f"{deed(event)}."
    )
