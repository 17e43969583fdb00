"""Runs the same games on the compiled and the interpreted engine, and compares them."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence

from pydantic import BaseModel

from doctrine._util import native

COMPILED_GAMES = 24
INTERPRETED_GAMES = 2  # the first ones of the same series


class Timing(BaseModel):
    turns: int
    seconds: float
    hash: str


class _Workload(BaseModel):
    """What the process that plays the benchmark's games reports."""

    games: list[Timing]
    peak_mb: float
    turn_ns: dict[int, int]
    own: dict[str, int | None]


class EngineRun(BaseModel):
    """The benchmark's figures for one game on one engine, compiled or interpreted."""

    games: int
    turns: int
    turns_per_second: int
    ms_per_game: float
    peak_mb: float
    turn_ns: dict[int, int]  # the cost of a turn, by the number of pieces in play


class EngineReport(BaseModel):
    game: str
    compiled: EngineRun | None = None
    interpreted: EngineRun
    speedup: float | None = None
    hashes_equal: bool | None = None
    own: dict[str, int | None] = {}  # the game's own figures, compiled


def compare_engines(game: str, tell: Callable[[str], None]) -> EngineReport:
    tell(f"{game}: playing {INTERPRETED_GAMES} games interpreted")
    slow = _run(game, INTERPRETED_GAMES, pure=True)
    if not native.is_compiled(game):
        tell(f"{game} is not compiled here, so there is nothing to compare with.")
        return EngineReport(game=game, interpreted=_summary(slow))
    tell(f"{game}: playing {COMPILED_GAMES} games compiled")
    fast = _run(game, COMPILED_GAMES, pure=False)
    common = fast.games[: len(slow.games)]
    return EngineReport(
        game=game,
        compiled=_summary(fast),
        interpreted=_summary(slow),
        speedup=round(_seconds(slow.games) / _seconds(common), 1),
        hashes_equal=[g.hash for g in common] == [g.hash for g in slow.games],
        own=fast.own,
    )


def _run(game: str, count: int, *, pure: bool) -> _Workload:
    finished = subprocess.run(
        [sys.executable, "-P", "-m", "doctrine.cli.benchmarks.workload", game, str(count)],
        env=os.environ | {"DOCTRINE_PURE": str(int(pure))},
        stdout=subprocess.PIPE,
        check=True,
    )
    return _Workload.model_validate_json(finished.stdout)


def _seconds(games: Sequence[Timing]) -> float:
    return sum(game.seconds for game in games)


def _summary(workload: _Workload) -> EngineRun:
    turns = sum(game.turns for game in workload.games)
    seconds = _seconds(workload.games)
    return EngineRun(
        games=len(workload.games),
        turns=turns,
        turns_per_second=round(turns / seconds),
        ms_per_game=round(1000 * seconds / len(workload.games), 1),
        peak_mb=round(workload.peak_mb, 1),
        turn_ns=workload.turn_ns,
    )
