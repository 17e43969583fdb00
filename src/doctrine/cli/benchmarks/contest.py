"""Times two installations, or a game's editions, turn about, so that noise slows all alike."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from doctrine.cli.benchmarks.engines import COMPILED_GAMES, Timing
from doctrine.errors import UsageError
from doctrine.kit.game import AnyGame
from doctrine.match.editions import editions_of

_REPEATS = 3  # the quickest of them counts


class Contestant(NamedTuple):
    name: str
    edition: str
    python: str | None = None  # of another installation


class Lap(BaseModel):
    """One contestant's figures. Its speed is a multiple of the first contestant's."""

    name: str
    edition: str
    turns: int
    turns_per_second: int
    ms_per_game: float
    speed: float
    hashes_equal: bool | None  # to the first contestant's, if both play the same edition


def installations(game: AnyGame, other: Path) -> list[Contestant]:
    """Both play the first edition, which every release has."""
    folders = [other / each / scripts for each in ("", ".venv") for scripts in ("bin", "Scripts")]
    python = shutil.which(str(other.absolute())) or shutil.which(
        "python", path=os.pathsep.join(str(folder.absolute()) for folder in folders)
    )
    if python is None:
        raise UsageError(
            f"{other} has no Python. Name another clone in which `make install` has run, "
            "a virtual environment, or its Python."
        )
    first = editions_of(game)[0]
    return [Contestant(str(other), first, python), Contestant("this one", first)]


def editions(game: AnyGame) -> list[Contestant]:
    return [Contestant("this one", edition) for edition in editions_of(game)]


def run_contest(
    game: AnyGame, contestants: Sequence[Contestant], sheet: str, maps: Sequence[str]
) -> list[Lap]:
    """Play a game on each of the maps given, or else go round the named ones."""
    games = list(enumerate(maps or islice(cycle(game.map_names()), COMPILED_GAMES)))
    quickest: list[dict[int, Timing]] = [{} for _ in contestants]
    with ExitStack() as stack:
        running = [stack.enter_context(_started(each, game, sheet)) for each in contestants]
        for seed, map_name in games * _REPEATS:
            for contestant, process, kept in zip(contestants, running, quickest, strict=True):
                timing = _time(contestant, process, map_name, seed)
                kept[seed] = min(timing, kept.get(seed, timing), key=lambda each: each.seconds)
    first = list(quickest[0].values())
    return [
        _lap(contestant, list(kept.values()), first, contestant.edition == contestants[0].edition)
        for contestant, kept in zip(contestants, quickest, strict=True)
    ]


@contextmanager
def _started(
    contestant: Contestant, game: AnyGame, sheet: str
) -> Iterator["subprocess.Popen[bytes]"]:
    script = Path(__file__).with_name("contestant.py")
    # -I keeps this installation's PYTHONPATH from the other.
    python = [sys.executable, "-P"] if contestant.python is None else [contestant.python, "-I"]
    command = [*python, str(script), game.name, sheet, contestant.edition]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) as process:
        yield process


def _time(
    contestant: Contestant, process: "subprocess.Popen[bytes]", map_name: str, seed: int
) -> Timing:
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        process.stdin.write(json.dumps([map_name, seed]).encode() + b"\n")
        return Timing.model_validate_json(process.stdout.readline())
    except (OSError, ValueError):
        raise UsageError(
            f"{contestant.name} did not play the game; its own message is above. "
            "Is Doctrine Arena installed there?"
        ) from None


def _speed(games: Sequence[Timing]) -> float:
    return sum(game.turns for game in games) / sum(game.seconds for game in games)


def _lap(
    contestant: Contestant, games: Sequence[Timing], first: Sequence[Timing], is_alike: bool
) -> Lap:
    return Lap(
        name=contestant.name,
        edition=contestant.edition,
        turns=sum(game.turns for game in games),
        turns_per_second=round(_speed(games)),
        ms_per_game=round(1000 * sum(game.seconds for game in games) / len(games), 1),
        speed=round(_speed(games) / _speed(first), 2),
        hashes_equal=[g.hash for g in games] == [g.hash for g in first] if is_alike else None,
    )
