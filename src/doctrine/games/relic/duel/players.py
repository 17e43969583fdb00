"""The players' requests: join, ready, action and leave."""

from typing import Any, NamedTuple

from doctrine.games.relic.duel.duel import Duel, State
from doctrine.games.relic.duel.orders import WAIT, objection, read_order
from doctrine.games.relic.duel.slot import Slot
from doctrine.kit.text import inert

TALK_LIMIT = 200
INTENT_WORDS = 20


class Reply(NamedTuple):
    """An HTTP status, and a notice to put above the agent's view."""

    status: int
    text: str
    with_rules: bool = False


def must_wait(duel: Duel, side: int) -> bool:
    """Tell whether this player has nothing to do yet, so that its poll is held."""
    slot = duel.slots[side]
    if slot.is_open:
        return False
    if duel.state is State.PLAYING:
        return slot.pending is not None
    return duel.state in (State.PAUSED, State.FINISHED) or slot.is_ready


def join(duel: Duel, side: int, body: dict[str, Any]) -> Reply:
    slot, name = duel.slots[side], _text(body, "name").strip()
    if not name:
        return Reply(400, 'Send JSON with a "name", labelled as application/json.')
    if not slot.is_open and slot.name != name:
        return Reply(409, "This slot is held under another name.")
    # After a series, the slot's address showed the result where the rules would have been.
    missed_rules = slot.is_left_over and duel.state is State.FINISHED
    if slot.is_left_over:
        duel.slots[side] = Slot(name=name)
    elif slot.name is None:
        slot.name, slot.pending_intent, slot.talk = name, None, None
    else:
        return Reply(200, "You have joined.")
    duel.is_pre_lobby = False
    duel.announce()
    return Reply(200, "You have joined.", with_rules=missed_rules)


def ready(duel: Duel, side: int, body: dict[str, Any]) -> Reply:
    slot, talk = duel.slots[side], " ".join(_text(body, "trash_talk").split())
    if slot.name is None:
        return Reply(409, "Join first.")
    if duel.phase == "game_end" and slot.is_ready:
        return Reply(409, "You are ready already.")
    if duel.phase == "game_end" and not talk:
        return Reply(400, 'Between games, send a "trash_talk" line for the spectators.')
    slot.is_ready, slot.talk = True, inert(talk[:TALK_LIMIT]) or slot.talk
    if duel.state is State.FINISHED:
        duel.was_ready_after_end = True
    else:
        slot.is_left_over = False  # the protocol lets a player stay on without joining again
    duel.go_on()
    duel.announce()
    return Reply(200, "You are ready.")


def leave(duel: Duel, side: int, _: dict[str, Any]) -> Reply:
    if duel.slots[side].name is not None:
        duel.vacate(duel.slots[side])
        duel.announce()
    return Reply(200, "The slot is free.")


def act(duel: Duel, side: int, body: dict[str, Any]) -> Reply:
    slot, play = duel.slots[side], duel.series.play
    if refusal := _refuse_action(duel, slot):
        return refusal
    if not (intent := " ".join(_text(body, "intent").split()[:INTENT_WORDS])):
        return Reply(400, 'Add an "intent": a few words on your plan. This is no strike.')
    try:
        order = read_order(play, side, body.get("action"), body.get("target"))
        complaint = objection(play, side, order)
    except ValueError as error:
        order, complaint = None, str(error)
    if slot.pending is not None:
        is_repeat = order == slot.pending
        return Reply(200 if is_repeat else 409, f"Your action is in already: {slot.pending.label}.")
    if order is not None and not complaint:
        duel.submit(slot, order, inert(intent))
        duel.announce()
        return Reply(200, f"Accepted: {order.label}.")
    slot.strikes += 1
    if slot.strikes == 1:
        return Reply(400, f"Invalid: {complaint}. This is a strike; a second makes you wait.")
    duel.submit(slot, WAIT, None)
    duel.announce()
    return Reply(200, f"Invalid: {complaint}. That is the second strike, so you wait this turn.")


def _refuse_action(duel: Duel, slot: Slot) -> Reply | None:
    if slot.name is None:
        return Reply(409, "Join first.")
    if duel.state is State.PAUSED:
        return Reply(423, "The match is paused.")
    if duel.state is not State.PLAYING:
        return Reply(409, "No game is under way.")
    if slot.timed_out:
        slot.timed_out = False
        return Reply(409, "Your time ran out, so you waited. This action was discarded.")
    return None


def _text(body: dict[str, Any], member: str) -> str:
    value = body.get(member)
    return value if isinstance(value, str) else ""


VERBS = {"join": join, "ready": ready, "action": act, "leave": leave}
