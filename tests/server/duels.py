"""A live duel without a server, whose time passes only when a test says so."""

import json
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from doctrine.games.relic.duel import clock
from doctrine.games.relic.duel.audience import Audience, Watcher
from doctrine.games.relic.duel.duel import Duel
from doctrine.games.relic.duel.players import VERBS, Reply
from doctrine.games.relic.duel.text_view import Requests, text_view
from doctrine.games.relic.maps import Arena
from doctrine.games.relic.play import RelicPlay
from doctrine.kit.live import LiveFlags
from tests.server import hand_clock

HOMES = ("D5", "F5")
# Either side wins in two steps. Blue is hidden on D4 while red stays at home.
CLOSE_QUARTERS = {
    "name": "close",
    "bases": {"blue": ["D5", "C5"], "red": ["F5", "G5"]},
    "starts": {"blue": "D5", "red": "F5"},
    "bushes": ["D4", "C4"],
    "fire": ["C4"],
}


class Log:
    """A `LiveLog` that keeps only who won."""

    def __init__(self, layout, saved):
        self._layout, self._saved, self._kept = layout, saved, []
        self.start_game()

    def start_game(self):
        self.play = RelicPlay(self._layout)

    def step(self, players):
        self.play.step(players)

    def keep_game(self):
        self._kept.append(self.play.outcome().winner)

    def save(self, names):
        self._saved.append((names, self._kept))


class Bout:
    def __init__(self, loop, best_of, arena):
        self.let_pass, self.saved = loop.advance, []
        flags, layout = LiveFlags(best_of, 300, {}, False), arena.layout()
        self.duel = Duel(SimpleNamespace(flags=flags, new_log=lambda: Log(layout, self.saved)))
        self._audience = Audience(self.duel)
        self.duel.begin()

    def post(self, side, verb, **body):
        return VERBS[verb](self.duel, side, body)

    def view(self, side, reply=None):
        return text_view(self.duel, side, Requests("URL", ""), reply or Reply(200, ""))

    def command(self, action, **more):
        """Give the error, or None."""
        admin = Watcher("admin", is_host=True)
        self._audience.hear(admin, json.dumps({"type": "admin", "action": action, **more}))
        return None if admin.outbox.empty() else json.loads(admin.outbox.get_nowait()).get("error")

    def state(self, role="spectate"):
        watcher = Watcher(role, is_host=role == "admin")
        self._audience.tell({watcher})
        return json.loads(watcher.outbox.get_nowait())["state"]

    def get_ready(self):
        for side, name in enumerate(("Ada", "Bo")):
            self.post(side, "join", name=name)
            self.post(side, "ready", trash_talk="Again")

    def turn(self, blue="WAIT", red="WAIT"):
        """Play two orders such as "MOVE E5", each with itself as its intent."""
        for side, order in enumerate((blue, red)):
            action, _, target = order.partition(" ")
            reply = self.post(side, "action", action=action, target=target, intent=f"I {order}")
            assert reply.text.startswith("Accepted"), reply.text

    def win(self, side):
        for tile in ("E5", HOMES[side]):
            self.turn(**{("blue", "red")[side]: f"MOVE {tile}"})

    def play_games(self, *winners):
        for side in winners:
            self.get_ready()
            self.let_pass(10)
            self.win(side)


@contextmanager
def bout(best_of=5, arena=None):
    loop = hand_clock.HandLoop()
    stand_in = SimpleNamespace(get_running_loop=lambda: loop)
    with patch.object(clock, "asyncio", stand_in), patch.object(hand_clock, "asyncio", stand_in):
        yield Bout(loop, best_of, arena or Arena.model_validate(CLOSE_QUARTERS))
