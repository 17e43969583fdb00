"""Checks the package that is installed in this Python, on any platform. cibuildwheel runs it."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def doctrine(*arguments: object) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-I", "-m", "doctrine", *map(str, arguments)]
        done = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, check=True)
    printed = done.stdout.decode(errors="replace")
    print(printed.encode("ascii", "replace").decode(), end="")
    return printed


if "(compiled engine)" not in doctrine("--version"):
    sys.exit("The wheel does not hold every game compiled.")
for replay in sorted((ROOT / "replays").glob("*.json")):  # these were played on Linux
    doctrine("verify", "--strict", replay)
doctrine("exam", "run", "mock:random", "--limit", 3)
