"""How a robot's turn gets its calls: from the robot's mind, or from a log."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from doctrine.errors import ReplayError
from doctrine.kit.battlecode.rules.notes import NoteWriter
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.log import LogReader, LogWriter

_END_TURN: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseEngine:
    """Keeps the logs and the robots' minds. A year adds what happens in a round."""

    def __init__(self, round_limit: i64) -> None:
        self.round_limit = round_limit
        self.turns: i64 = 0
        self.actions = LogWriter()
        self.notes = NoteWriter()
        self._script: LogReader | None = None  # while there is one, it stands in for the minds
        self._players = vec[Player]([Player(), Player()])
        self._minds = vec[Mind | None]()  # by the robot's serial

    def run_round(self) -> None:
        raise NotImplementedError

    def digest(self) -> i64:
        raise NotImplementedError

    def is_over(self) -> bool:
        raise NotImplementedError

    def follow(self, script: LogReader) -> None:
        """Make the calls that a log holds for the turn under way."""
        raise NotImplementedError

    def play_round(self, a: Player, b: Player) -> None:
        self._players[0] = a
        self._players[1] = b
        self.run_round()

    def play_unlogged(self, a: Player, b: Player, link: i64, rounds: i64) -> i64:
        """Play up to some rounds, and give the last link of the chain of their hashes."""
        self.actions.is_kept = self.notes.log.is_kept = False
        while rounds > 0 and not self.is_over():
            self.play_round(a, b)
            link = fold(link, self.digest())
            rounds -= 1
        self.actions.is_kept = self.notes.log.is_kept = True
        return link

    def replay_round(self, actions: bytes) -> None:
        script = LogReader(actions)
        self._script = script
        try:
            self.run_round()
        finally:
            self._script = None
        if not script.at_end():
            raise ReplayError("the log holds more turns than there are robots")

    def make_calls(self, rc: object, team: i64, serial: i64) -> None:
        """Let the robot that holds the controller take its turn."""
        self.turns += 1
        script = self._script
        if script is None:
            mind = self._minds[serial] if serial < len(self._minds) else None
            if mind is None:
                mind = self._new_mind(rc, team, serial)
            mind.take_turn(rc)
        else:
            self.follow(script)
        self.actions.write(_END_TURN)

    def _new_mind(self, rc: object, team: i64, serial: i64) -> Mind:
        while len(self._minds) <= serial:
            self._minds = append(self._minds, None)
        mind = self._players[team].new_mind(rc)
        self._minds[serial] = mind
        return mind

    def forget(self, serial: i64) -> None:
        """Drop a dead robot's mind."""
        if serial < len(self._minds):
            self._minds[serial] = None
