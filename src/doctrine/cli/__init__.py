"""The `doctrine` command: parse, call, print.

Each command imports what it needs when it runs, so that `--help` answers at once.
"""

import io
import os
import sys
from typing import Annotated

import typer

import doctrine
from doctrine._util import native
from doctrine._util.text import inert, inert_lines
from doctrine.cli import (
    ask,
    bench,
    boards,
    exam,
    games,
    lab,
    league,
    matches,
    mcp,
    replays,
    server,
    submit,
)

_BROKEN_PIPE = 141

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    games.games,
    games.knobs,
    games.options,
    games.maps,
    games.new,
    games.check,
    matches.brief,
    ask.ask,
    matches.match,
    replays.verify,
    replays.view,
    replays.transcript,
    lab.compare,
    lab.effects,
    lab.tune,
    lab.revise,
    boards.play,
    boards.train,
    server.serve,
    submit.submit,
    server.site,
    mcp.mcp,
    bench.bench,
):
    app.command()(_command)
app.add_typer(exam.app, name="exam")
app.add_typer(league.app, name="league")


def _show_version(asked: bool) -> None:
    if asked:
        games = [name for name in native.library_names() if name != native.KIT]
        compiled = [name for name in games if native.is_compiled(name)]
        engine = "compiled engine" if compiled else "interpreted engine"
        if compiled and compiled != games:
            engine += f" for {', '.join(compiled)} only"
        print(f"doctrine {doctrine.__version__} ({engine})")
        raise typer.Exit


@app.callback()
def arena(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, help="Show the version and the kind of engine."
        ),
    ] = False,
) -> None:
    """Each side writes one sealed sheet of knobs, and bots play the match from the sheets.

    Example: doctrine match bc26 loyalist opportunist
    """


def _abandon_output(status: int) -> None:
    """Exit without the flush at shutdown failing once more."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(status)


def _usage_message(error: typer.TyperException) -> str:
    """Word the parser's complaint as our own are, with the command's example as the cure."""
    message = error.format_message()
    if message.startswith("Usage:"):  # no command was given, and this is the help
        return message
    context = getattr(error, "ctx", None)
    example = context.command.help.partition("Example:")[2] if context else ""
    return f"error: {inert(message)}" + (example and f"\nExample: {' '.join(example.split())}")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a motto may be in any script
    try:
        try:
            sys.exit(app(prog_name="doctrine", standalone_mode=False))
        finally:
            sys.stdout.flush()
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):  # Typer's 1 would mean a mismatch
            _abandon_output(_BROKEN_PIPE)
        raise
    except BrokenPipeError:
        _abandon_output(_BROKEN_PIPE)
    except OSError as error:
        print("error:", inert(str(error)), file=sys.stderr)
        _abandon_output(2)
    except typer.TyperException as error:
        print(_usage_message(error), file=sys.stderr)
        sys.exit(2)
    except ModuleNotFoundError as error:  # `make demo` installs only what it needs itself
        cure = f"Run `make ready` in {native.CLONE}" if native.CLONE else "Install it with pip"
        print(f"error: This needs {error.name}, which is not installed. {cure}.", file=sys.stderr)
        sys.exit(2)
    except doctrine.DoctrineError as error:
        print("error:", inert_lines(str(error)), file=sys.stderr)
        sys.exit(2)
