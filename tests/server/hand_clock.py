"""`doctrine`, with a duel whose time passes only by the seconds that standard input gives."""

import asyncio
import sys
import threading
from types import SimpleNamespace

from doctrine.cli import main
from doctrine.games.relic.duel import clock


class HandLoop:
    """What the duel's clocks use of an event loop."""

    def __init__(self):
        self.now = 0.0
        self.timers = {}  # the callbacks, and when each is due
        self.real_loop = None

    def time(self):
        return self.now

    def call_later(self, seconds, callback):
        self.real_loop = asyncio.get_running_loop()
        due = self.timers[callback] = self.now + seconds
        return SimpleNamespace(when=lambda: due, cancel=lambda: self.timers.pop(callback, None))

    def advance(self, seconds):
        end = self.now + seconds
        while self.timers and (due := min(self.timers.values())) <= end:
            self.now, callback = due, min(self.timers, key=self.timers.get)
            del self.timers[callback]
            callback()
        self.now = end
        print(f"The time is {end}", flush=True)

    def follow_input(self):
        for line in sys.stdin:
            self.real_loop.call_soon_threadsafe(self.advance, float(line))


if __name__ == "__main__":
    loop = HandLoop()
    clock.asyncio = SimpleNamespace(get_running_loop=lambda: loop)
    threading.Thread(target=loop.follow_input, daemon=True).start()
    main()
