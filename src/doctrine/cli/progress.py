"""Progress with the time left: a bar on a terminal, and elsewhere a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, Progress, TextColumn

from doctrine.cli.terminal import err, remark

_LINE_SECONDS = 10


@contextmanager
def stage(noun: str, total: int) -> Iterator[Callable[[int], None]]:
    """Give the function that counts what is done."""
    started = told = time.monotonic()
    done = 0
    line = TextColumn("{task.description}", markup=False)
    with Progress(
        BarColumn(), line, console=err, transient=True, disable=not err.is_terminal
    ) as bar:
        task = bar.add_task(f"0 of {total:,} {noun}", total=total)

        def advance(count: int) -> None:
            nonlocal done, told
            is_first, now = done == 0, time.monotonic()
            done += count
            left = timedelta(seconds=round((now - started) * max(0, total - done) / done))
            text = f"{done:,} of {total:,} {noun}, about {left} left"
            if err.is_terminal:
                bar.update(task, completed=done, description=text)
            elif now - told >= _LINE_SECONDS or done == total or (is_first and now - told > 2):
                remark(text)
                told = now

        yield advance
