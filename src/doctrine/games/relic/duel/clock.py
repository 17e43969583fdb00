"""A timer that can be paused."""

import asyncio
from collections.abc import Callable


class Clock:
    """A countdown that can be paused, and that calls a function when it runs out."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self._on_end = on_end
        self._timer: asyncio.TimerHandle | None = None
        self._kept = 0.0

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    @property
    def seconds_left(self) -> float:
        if self._timer is None:
            return self._kept
        return max(0.0, self._timer.when() - asyncio.get_running_loop().time())

    def set(self, seconds: float) -> None:
        """Stop, with this much time left."""
        self.stop()
        self._kept = seconds

    def run(self) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(self._kept, self._end)

    def stop(self) -> None:
        """Keep the time that is left."""
        self._kept = self.seconds_left
        if self._timer is not None:
            self._timer.cancel()
        self._timer = None

    def _end(self) -> None:
        self.stop()
        self._on_end()
