"""Exports a replay's page as a user would, and times it in headless Chromium."""

import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pydantic import BaseModel, Field

from doctrine._util.files import MB
from doctrine.cli.benchmarks.browser import chromium
from doctrine.errors import UsageError


class ViewerReport(BaseModel):
    export_seconds: float = Field(description="export, seconds")
    page_mb: float = Field(description="page, MB")
    first_picture_ms: int = Field(description="first picture, ms")
    seek_median_ms: float = Field(description="median seek, ms")
    seek_worst_ms: float = Field(description="slowest seek, ms")
    tab_worst_ms: float = Field(description="slowest change of game, ms")
    frames_per_second: float = Field(description="frames a second at 16x, in the slowest game")


def measure_viewer(replay: Path) -> ViewerReport:
    script = (files("doctrine.cli.benchmarks") / "viewer.js").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        export_seconds = _export(replay, path)
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(path.as_uri())
            timings = page.evaluate(script)
        return ViewerReport(
            export_seconds=round(export_seconds, 2),
            page_mb=round(path.stat().st_size / MB, 2),
            first_picture_ms=round(timings["firstPicture"]),
            seek_median_ms=round(median(timings["seeks"]), 1),
            seek_worst_ms=round(max(timings["seeks"]), 1),
            tab_worst_ms=round(max(timings["tabs"]), 1),
            frames_per_second=round(min(timings["frameRates"]), 1),
        )


def _export(replay: Path, page: Path) -> float:
    command = [sys.executable, "-P", "-m", "doctrine", "view", "-o", str(page), "--", str(replay)]
    started = time.perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True)
    if finished.returncode != 0:
        raise UsageError(finished.stderr.removeprefix("error: ").strip())
    return time.perf_counter() - started
