"""Follows a page of the manual as a reader would, and compares what is printed.

- A code block after `<!-- file: NAME -->` is saved as that file.
- In a `console` block, each `$ ` line is run, and the lines under it are its output: standard
  output, or the error if it fails. `...` stands for any text, and spacing does not count.
- After `<!-- figures vary -->`, a block's numbers may differ, as timings do.
- `doctrine serve` keeps running to the end of the page, on a free port that stands in for 4178.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

_BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)^```$", re.M | re.S)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
_NUMBER = re.compile(r"\d[\d,.]*\d|\d")
_USUAL_ADDRESS = "127.0.0.1:4178"


def _plain(text, figures_vary):
    text = re.sub(r"─+", "─", " ".join(text.split()))
    return _NUMBER.sub("0", text) if figures_vary else text


def fits(shown, printed, figures_vary=False):
    parts = [re.escape(part.strip()) for part in _plain(shown, figures_vary).split("...")]
    return re.fullmatch(".*?".join(parts), _plain(printed, figures_vary)) is not None


class Reader(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._address = _USUAL_ADDRESS

    def _start(self, command):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        # Variables last from one command to the next, as in one shell.
        script = f"touch .shell; . ./.shell; set -a -o pipefail\n{command} && export -p >.shell"
        process = subprocess.Popen(
            ["bash", "-c", script.replace(_USUAL_ADDRESS, self._address)],
            cwd=self.folder,
            env=os.environ | {"PATH": path, "COLUMNS": "100", "PORT": "0"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        return self.enter_context(process)

    def run(self, command, shown):
        if command.startswith("doctrine serve"):
            server = self._start(f"exec {command}")
            self.callback(server.terminate)
            printed = "".join(server.stdout.readline() for _ in shown.splitlines())
            self._address = re.search(r"127\.0\.0\.1:\d+", printed)[0]
        else:
            process = self._start(command)
            output, errors = process.communicate()
            printed = output if process.returncode == 0 else output + errors
        return printed.replace(self._address, _USUAL_ADDRESS)


def follow(text, folder):
    """Yield each command of a page, what the page shows, what it printed, and whether they fit."""
    with Reader(folder) as reader:
        for mark, language, body in _BLOCK.findall(text):
            if mark.startswith("file: "):
                (folder / mark.removeprefix("file: ")).write_text(body, encoding="utf-8")
            for command, shown in _COMMAND.findall(body if language == "console" else ""):
                printed = reader.run(command, shown)
                yield command, shown, printed, fits(shown, printed, mark == "figures vary")
