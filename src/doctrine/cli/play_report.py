"""The report of how a sheet played, in the terminal."""

from doctrine._util.grid import Grid
from doctrine.cli.terminal import out, print_grid, say
from doctrine.lab.telling import Telling


def print_play_report(telling: Telling, watch_command: str | None) -> None:
    for part in telling.parts():
        out.print()
        if isinstance(part, Grid):
            print_grid(part)
        else:
            for line in part:
                say(line)
    if watch_command:
        say(f"Watch it: {watch_command}")
