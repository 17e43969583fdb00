"""A log of one game's calls, with a hash for each round, and how to check it."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from doctrine.games import load_game
from doctrine.kit.game import Play
from doctrine.match.packing import unpack_chain, unpack_rounds
from tools.call_logs.senses import SENSES

FOLDER = Path(__file__).parents[2] / "tests" / "games" / "call_logs"


@dataclass(frozen=True)
class Setting:
    game: str
    map: dict[str, Any]
    seed: int
    options: dict[str, Any]
    sides: int = 2

    def start(self) -> Play[Any]:
        game = load_game(self.game)
        game_map = game.parse_map(self.map, "the log's map")
        return game.start(game_map, self.seed, self.sides, game.options(**self.options))


@dataclass(frozen=True)
class CallLog:
    setting: Setting
    statistics: list[str]  # those that are hashed, so that a game may gain another
    actions: str
    hashes: str

    @classmethod
    def read(cls, path: Path) -> Self:
        members = json.loads(path.read_text(encoding="utf-8"))
        return cls(Setting(**members.pop("setting")), **members)

    def text(self) -> str:
        lines = (f'"{name}": {json.dumps(value)}' for name, value in asdict(self).items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def agreement(self) -> Iterator[bool]:
        """Replay the log, and tell after each round whether it went as recorded."""
        play = self.setting.start()
        for actions, recorded in zip(
            unpack_rounds(self.actions), unpack_chain(self.hashes), strict=True
        ):
            play.replay(actions)
            yield round_hash(self.setting.game, play, self.statistics) == recorded


def round_hash(game: str, play: Play[Any], statistics: list[str]) -> int:
    """Hash the state, and what its digest leaves out: senses, statistics, points and the end."""
    facts: list[object] = [play.digest(), play.points(), play.faults()]
    facts += [stats[name] for stats in play.stats() for name in statistics]
    if outcome := play.outcome():
        facts += [outcome.winner, outcome.reason]
        facts += [(event.round, event.kind, event.side) for event in play.events()]  # not wording
    else:
        facts += SENSES[game](play)
    return zlib.crc32(json.dumps(facts).encode())


def first_difference(log: CallLog) -> str | None:
    """Say in which round a log first goes otherwise than recorded."""
    agreed = 0
    try:
        for agrees in log.agreement():
            if not agrees:
                return f"round {agreed + 1} differs"
            agreed += 1
    except Exception as error:  # changed rules may not even read the calls
        return f"round {agreed + 1} raises {error!r}"
    return None
