"""What each robot's chassis says that it is trying to do, on its way to a viewer.

A note is three numbers: the robot's place in order of creation, an intent, and the target less the
tile on which the robot ended its turn, which is 0 for no target.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.kit.sim.grid import NOWHERE
from doctrine.kit.sim.log import LogReader, LogWriter, bounded

NO_INTENT: Final[i64] = -1


@final
class NoteWriter:
    """Keeps the last note of each turn."""

    def __init__(self) -> None:
        self.log = LogWriter()
        self._intent = NO_INTENT
        self._target = NOWHERE

    def note(self, intent: i64, target: i64) -> None:
        self._intent = max(0, bounded(intent))
        self._target = target

    def end_turn(self, serial: i64, tile: i64) -> None:
        if self._intent != NO_INTENT:
            self.log.write(serial)
            self.log.write(self._intent)
            self.log.write_signed(i64(0) if self._target == NOWHERE else self._target - tile)
            self._intent = NO_INTENT

    def take(self) -> bytes:
        return self.log.take()


@final
class NoteReader:
    """Remembers each robot's latest note."""

    def __init__(self) -> None:
        self._intents = vec[i64]()
        self._targets = vec[i64]()
        self._offsets = vec[i64]()  # of this round's notes, until the robot's tile is known

    def read_round(self, notes: bytes, robots_made: i64) -> None:
        while len(self._intents) < robots_made:
            self._intents = append(self._intents, NO_INTENT)
            self._targets = append(self._targets, NOWHERE)
            self._offsets = append(self._offsets, 0)
        reader = LogReader(notes)
        while not reader.at_end():
            serial = reader.read()
            intent = reader.read()
            offset = reader.read_signed()
            if serial < robots_made:  # under corrected rules, it may never have been built
                self._intents[serial] = intent
                self._targets[serial] = NOWHERE
                self._offsets[serial] = offset

    def intent(self, serial: i64) -> i64:
        return self._intents[serial]

    def target(self, serial: i64, tile: i64) -> i64:
        """Give a robot's target. It must be asked in every round, with the robot's tile."""
        if self._offsets[serial] != 0:
            self._targets[serial] = tile + self._offsets[serial]
            self._offsets[serial] = 0
        return self._targets[serial]
