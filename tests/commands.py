"""Runs the `doctrine` command in a process of its own.

Importing takes longer than most commands do, so the process is forked from one that has imported.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
# None of these may read the environment as it is imported.
_FORKS.set_forkserver_preload(
    [
        *("anthropic", "openai", "pytest", "rich.progress", "rich.table"),
        *(f"doctrine.{name}" for name in ("api", "cli", "lab.tune", "league.report")),
        *(f"doctrine.{name}" for name in ("cli.exam_report", "exam.making", "exam.report")),
        *(f"doctrine.games.{name}.game" for name in ("bc20", "bc21", "bc26", "relic")),
    ]
)
_READ_AT_START = ("PYTHON", "DOCTRINE_PURE", "LANG", "LC_")
_ROOT = Path(__file__).parents[1]


def _be_the_command(arguments, folder, variables, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    for_tests = {str(_ROOT), str(_ROOT / "tests" / "toy")}
    sys.path[:] = [str(folder), *(each for each in sys.path if each not in for_tests)]
    sys.argv = ["doctrine", *arguments]
    runpy.run_module("doctrine", run_name="__main__")


def run_command(arguments, folder, **environment):
    """A variable that is None is taken out of the environment."""
    variables = {k: str(v) for k, v in (os.environ | environment).items() if v is not None}
    arguments = list(map(str, arguments))
    if any(name.startswith(_READ_AT_START) for name in environment):
        command = [sys.executable, "-m", "doctrine", *arguments]
        return subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, encoding="utf-8"
        )
    with tempfile.NamedTemporaryFile() as out, tempfile.NamedTemporaryFile() as err:
        outputs = out.name, err.name
        process = _FORKS.Process(
            target=_be_the_command, args=(arguments, folder, variables, outputs)
        )
        process.start()
        process.join()
        printed = (Path(path).read_text(encoding="utf-8") for path in outputs)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)
