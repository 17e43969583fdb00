"""What runs in a worker. It plays games, and never calls a model or touches a store."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import cache

import psutil

import doctrine
from doctrine._util import native
from doctrine.errors import WorkerError
from doctrine.kit.game import AnyGame
from doctrine.match.course import play_with_course
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Pair, PlayedPair, plan_of
from doctrine.match.play import play_game
from doctrine.match.results import game_result
from doctrine.match.slowness import leave_warnings_to_the_parent
from doctrine.seats.own_chassis import load_class
from doctrine.sheets.sheet import make_sheet

_ONE_AT_A_TIME = threading.Lock()  # a Dask worker may have threads, and games share buffers


@cache
def package_version() -> str:
    """Name the release and its source, since commits between releases share a number."""
    return f"{doctrine.__version__}+{native.source_digest(sorted(native.PACKAGE.rglob('*.py')))}"


def play_pairs(version: str, pairs: Sequence[Pair]) -> list[PlayedPair]:
    if version != package_version():
        raise WorkerError(
            f"A worker has doctrine-arena {package_version()}, and this is {version}. "
            "Install the same on all of them, and run the command again."
        )
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):  # a user's chassis may print
        return [play_pair(pair) for pair in pairs]


def play_here(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
    """Play in the caller's own thread, with no workers."""
    for pair in pairs:
        with _ONE_AT_A_TIME:
            played = play_pair(pair)
        yield played


def play_pair(pair: Pair) -> PlayedPair:
    plan = plan_of(pair.setting, pair.map_text, pair.seed)
    if not pair.setting.is_installed(plan.game):
        raise WorkerError(f"A worker has another version of {plan.game.name}. Install the same.")
    entries = [_entry(plan.game, each) for each in (pair.first, pair.second)]
    started = time.thread_time()
    courses = None
    if pair.is_watched:
        (there, first), (back, second) = (
            play_with_course(plan, e) for e in (entries, entries[::-1])
        )
        courses = first, second
    else:
        there, back = (play_game(plan, 0, e, keep_log=False) for e in (entries, entries[::-1]))
    seconds = time.thread_time() - started
    return PlayedPair((game_result(there), game_result(back)), seconds, courses)


def _entry(game: AnyGame, bare_entry: BareEntry) -> Entry:
    chassis = load_class(bare_entry.chassis) if ":" in bare_entry.chassis else bare_entry.chassis
    sheet = make_sheet(game, bare_entry.knobs)
    return Entry("", sheet, chassis, options=dict(bare_entry.options), weights=bare_entry.weights)


def follow(coordinator: int) -> None:
    """Have a local worker leave Ctrl-C to its coordinator, and end if that is killed."""

    def watch() -> None:
        # Not os.getppid(), which on Windows goes on naming a parent that has died.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(coordinator)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    leave_warnings_to_the_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
