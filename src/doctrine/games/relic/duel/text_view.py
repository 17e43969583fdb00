"""What an agent reads. It always ends with the very request to make next."""

import json
import math
import shlex
from dataclasses import dataclass

from doctrine.games.relic.duel.board_text import briefing, player_view
from doctrine.games.relic.duel.duel import Duel
from doctrine.games.relic.duel.orders import legal_orders
from doctrine.games.relic.duel.players import INTENT_WORDS, TALK_LIMIT, Reply
from doctrine.games.relic.wording import SIDES, TITLE
from doctrine.kit.text import quoted

_CONDUCT = f"""THE PROTOCOL
- Every action needs an "intent": up to {INTENT_WORDS} words on your plan. Only the host can \
show it before the series is over.
- An invalid action is a strike. After the first in a turn you may try again; the second is a WAIT.
- If the turn's clock runs out you wait, and your next action is discarded with a notice.
- Between games, getting ready needs a "trash_talk" line of up to {TALK_LIMIT} characters.
- A poll is held until there is something to do, or for 30 seconds. Follow the DO NEXT block of \
every reply until it says that the series is over."""


@dataclass(frozen=True)
class Requests:
    """Writes the curl commands that an agent is told to run for its slot."""

    url: str  # the slot's
    token: str

    def _curl(self, *words: str) -> str:
        token = ["-H", f"Authorization: Bearer {self.token}"] if self.token else []
        return shlex.join(["curl", "-s", *token, *words])

    def poll(self) -> str:
        return self._curl(self.url)

    def join(self) -> str:
        return self.post("join", name="YOUR NAME")

    def post(self, verb: str, **body: str) -> str:
        kind = "Content-Type: application/json"
        return self._curl("-X", "POST", f"{self.url}/{verb}", "-H", kind, "-d", json.dumps(body))


def text_view(duel: Duel, side: int, requests: Requests, reply: Reply) -> str:
    is_joined = duel.slots[side].name is not None
    phase = "pre_lobby" if not is_joined else "lobby" if duel.phase == "pre_lobby" else duel.phase
    views = {"pre_lobby": _briefing, "lobby": _lobby, "match": _match, "game_end": _between_games}
    lines, request = views.get(phase, _series_end)(duel, side, requests)
    if reply.with_rules:
        lines = [*_rules(duel), "", *lines]
    head = [f"{TITLE}: Player {side + 1} ({SIDES[side]})", f"Phase: {phase}"]
    return "\n".join([*head, *filter(None, [reply.text]), "", *lines, "", "DO NEXT:", request, ""])


def _rules(duel: Duel) -> list[str]:
    return [briefing(duel.series.play), "", _CONDUCT]


def _briefing(duel: Duel, side: int, requests: Requests) -> tuple[list[str], str]:
    return _rules(duel), requests.join()


def _lobby(duel: Duel, side: int, requests: Requests) -> tuple[list[str], str]:
    slot = duel.slots[side]
    if slot.is_left_over:
        news = f"A new series is open. This slot was last held by {quoted(slot.shown_name)}."
        return [f"{news} Join under your own name.", "", *_rules(duel)], requests.join()
    lines = [f"Next: {_game(duel)}", _score(duel)] if duel.series.results else []
    lines += [f"You are {'ready' if slot.is_ready else 'not ready yet'}.", _opponent(duel, side)]
    return lines, requests.poll() if slot.is_ready else requests.post("ready")


def _opponent(duel: Duel, side: int) -> str:
    other = duel.slots[1 - side]
    if other.is_open:
        return "No opponent has joined."
    return f"Your opponent, {quoted(other.shown_name)}, is {'' if other.is_ready else 'not '}ready."


def _game(duel: Duel) -> str:
    return f"Game {duel.series.number}, best of {duel.series.best_of}."


def _score(duel: Duel) -> str:
    return "Score: Player 1 has {}, and Player 2 has {}".format(*duel.series.score)


def _match(duel: Duel, side: int, requests: Requests) -> tuple[list[str], str]:
    slot, play = duel.slots[side], duel.series.play
    clock = f"{math.ceil(duel.clock.seconds_left)} seconds left"
    lines = [f"{_game(duel)} Turn {play.round}, {clock}."]
    if duel.is_paused:
        lines.append("The match and its clock are paused, until the admin resumes them.")
        if duel.slots[1 - side].name is None:
            lines.append("Your opponent has left.")
        return lines, requests.poll()
    names = [quoted(duel.name_of(each)) for each in (0, 1)]
    lines += [_score(duel), "", player_view(play, side, names), ""]
    if slot.pending is not None:
        sent = f"Submitted: {slot.pending.label} (intent: {slot.pending_intent or 'none'})"
        return [*lines, sent, "Waiting for your opponent."], requests.poll()
    if duel.slots[1 - side].has_acted:  # spectators see this, so the player must be told
        lines.append("Your opponent has chosen its action.")
    legal = legal_orders(play, side)
    lines += [f"Legal actions: {', '.join(legal)}", "Put your own choice into the request below."]
    example = next((order for order in legal if " " in order), legal[0])
    body = dict(zip(("action", "target"), example.split(), strict=False))
    return lines, requests.post("action", **body, intent="YOUR PLAN")


def _between_games(duel: Duel, side: int, requests: Requests) -> tuple[list[str], str]:
    winner = duel.series.results[-1]
    result = "is void, and will be replayed" if winner is None else f"was won by {SIDES[winner]}"
    lines = [f"Game {duel.series.number} {result}.", _score(duel)]
    if duel.is_paused:
        lines.append("The duel is paused. The next game waits until the admin resumes it.")
    if duel.slots[side].is_ready:
        return [*lines, _opponent(duel, side)], requests.poll()
    return lines, requests.post("ready", trash_talk="YOUR LINE")


def _series_end(duel: Duel, side: int, requests: Requests) -> tuple[list[str], str]:
    if not duel.slots[side].is_open:
        return ["You have this slot in the next series, which the admin starts."], requests.poll()
    winner = duel.series.winner
    assert winner is not None
    lines = [
        _score(duel),
        f"Player {winner + 1}, {quoted(duel.name_of(winner))}, wins the series.",
        'If you did not play it, and have come for the next series, POST your "name" as JSON to '
        f"{requests.url}/join.",
    ]
    return lines, "Nothing: the series is over."
