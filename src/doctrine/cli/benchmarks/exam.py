"""Measures the sealed track of the exam, as a user runs it with a mock."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from pydantic import BaseModel, Field

from doctrine.errors import WorkerError

_SAMPLE_SECONDS = 0.2


class ExamReport(BaseModel):
    questions: int = Field(description="questions")
    seconds: float = Field(description="seconds on two workers, start-up included")
    peak_mb: float = Field(description="peak MB, workers included")


def measure_exam(game: str | None) -> ExamReport:
    command = [sys.executable, "-P", "-m", "doctrine", "exam", "run", "mock:random", "--json"]
    command += ["--workers", "2", *(["--game", game] if game else [])]
    with TemporaryDirectory() as scratch:
        printed, peak, started = Path(scratch, "run.json"), 0, time.perf_counter()
        with (
            printed.open("w") as output,
            subprocess.Popen(command, cwd=scratch, stdout=output) as run,
        ):
            while run.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family = [psutil.Process(run.pid), *psutil.Process(run.pid).children()]
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                time.sleep(_SAMPLE_SECONDS)
        if run.returncode:
            raise WorkerError("The exam did not finish, so nothing was measured.")
        return ExamReport(
            questions=len(json.loads(printed.read_text())["answers"]),
            seconds=round(time.perf_counter() - started, 1),
            peak_mb=round(peak / 2**20),
        )
