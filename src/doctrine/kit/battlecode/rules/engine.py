"""What the engines of the Battlecode years share: the logs, and the robots' minds."""

from mypy_extensions import i64

from doctrine.errors import ReplayError
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.sim.log import LogReader, LogWriter


class RoundEngine:
    def __init__(self, round_limit: i64) -> None:
        self.round_limit = round_limit
        self.turns: i64 = 0
        self.actions = LogWriter()
        self.notes = NoteWriter()
        self.script: LogReader | None = None  # while there is one, it stands in for the minds
        self._minds: list[object] = []  # by the robot's serial

    def run_round(self) -> None:
        raise NotImplementedError

    def replay_round(self, actions: bytes) -> None:
        script = LogReader(actions)
        self.script = script
        try:
            self.run_round()
        finally:
            self.script = None
        if not script.at_end():
            raise ReplayError("the log holds more turns than there are robots")

    def mind_at(self, serial: i64) -> object:
        return self._minds[serial] if serial < len(self._minds) else None

    def keep_mind(self, serial: i64, mind: object) -> None:
        while len(self._minds) <= serial:
            self._minds.append(None)
        self._minds[serial] = mind
