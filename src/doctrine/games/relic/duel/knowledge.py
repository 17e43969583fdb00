"""What a spectator knows of a game: all of it, or of each fighter only what its rival is told.

The public's knowledge is built up from what the players are told, and not cut down from the
truth, so that nothing is public by oversight.
"""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from doctrine.games.relic.play import RelicPlay
from doctrine.games.relic.rules import constants
from doctrine.games.relic.rules.position import Fighter, Position, Trap
from doctrine.games.relic.rules.turn import PRIVATE, Happening

_ITEM_SPENT = {
    "wall_placed": constants.WALLS,
    "scan": constants.SCANS,
    "scan_opponent": constants.SCANS,
    "heal": constants.HEALS,
}


class Knowledge(NamedTuple):
    """A position, in which a hidden fighter is NOWHERE, and the events that led to it."""

    position: Position
    events: list[Happening]
    dashes: set[tuple[int, int]]  # the turn and the side of each dash


def whole_truth(play: RelicPlay) -> Knowledge:
    dashes = {(event.turn, event.actor) for event in play.happenings if event.detail == "dash"}
    return Knowledge(play.position, play.happenings, dashes)


def public_knowledge(play: RelicPlay) -> Knowledge:
    events = _events_told(play.happenings)
    # A player reads steps, so a dash shows only by its second step, taken or blocked.
    steps = Counter((e.turn, e.actor) for e in events if e.kind in ("move", "move_blocked"))
    known = Knowledge(play.position.copy(), events, {key for key in steps if steps[key] > 1})
    found = {e.tile: 1 - e.actor for e in events if e.kind in ("scan_trap", "trap_triggered")}
    known.position.traps = [Trap(tile, owner, True) for tile, owner in found.items()]
    known.position.fighters = [_as_its_rival_knows(play, side, known) for side in (0, 1)]
    return known


def _events_told(happenings: list[Happening]) -> list[Happening]:
    """A player is shown only the last few events, so it misses the first of a busy turn."""
    turns = groupby((each for each in happenings if each.kind != PRIVATE), lambda each: each.turn)
    return [event for _, events in turns for event in list(events)[-constants.EVENTS_SEEN :]]


def _as_its_rival_knows(play: RelicPlay, side: int, known: Knowledge) -> Fighter:
    """The rival is told the tile and health if it sees them, and must count the rest."""
    seen = play.position.as_seen_by(1 - side).fighters[side]
    fighter = Fighter(seen.tile, play.position.layout.items)
    fighter.health = seen.health
    items, dashes = fighter.items, set(known.dashes)
    items[constants.TRAPS] -= sum(trap.owner == side for trap in known.position.traps)
    for event in (each for each in known.events if each.actor == side):
        if (event.turn, side) in dashes:
            dashes.remove((event.turn, side))
            items[constants.DASHES] = max(0, items[constants.DASHES] - 1)
        if event.kind in _ITEM_SPENT:
            items[_ITEM_SPENT[event.kind]] -= 1
        elif event.detail == constants.DASH_PACK:
            more = items[constants.DASHES] + constants.PACK_DASHES
            items[constants.DASHES] = min(constants.MOST_DASHES, more)
        elif event.kind in ("trap_triggered", "knockout") and event.turn == play.round - 1:
            fighter.is_stunned = True
    return fighter
