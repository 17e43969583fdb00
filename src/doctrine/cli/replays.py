"""Commands that check, show and tell a replay."""

import hashlib
import webbrowser
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doctrine._util.text import plural
from doctrine.cli.options import AsJson, Force, output_file, print_json
from doctrine.errors import DoctrineError, UsageError

if TYPE_CHECKING:
    from doctrine.match.verify import Verdict

ReplayPath = Annotated[Path, typer.Argument(metavar="REPLAY", help="A file from `match -o`.")]
GameNumbers = Annotated[
    list[int] | None,
    typer.Option("--game", metavar="N", help="Only game N, counted from 1; repeat it for more."),
]


def verify(
    paths: Annotated[list[Path], typer.Argument(metavar="REPLAY", help="Files from `match -o`.")],
    receipt: Annotated[
        str | None, typer.Option(metavar="DIGEST", help="A seat must have this server's receipt.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="SHEET", help="A seat must have played it.")
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Exit 1 unless the actions are derived from the sheets."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check replays against the rules, and derive their actions again from their sheets.

    The verdict is OK if both succeed. It is RULES ONLY if this release lacks the player of a seat:
    then nothing shows that the sheets played, and --strict, --sheet and --receipt fail.

    Exits 1 if a replay differs or fails, and 2 if one cannot be read. With several files, --json
    prints a list, and each item names its "file".

    Example: doctrine verify match.json --strict
    """
    from doctrine.cli.terminal import remark

    def check(path: Path) -> dict[str, Any]:
        return _verify_one(path, receipt, sheet, strict=strict, quietly=as_json)

    if len(paths) == 1:
        reports = [check(paths[0])]
    else:
        reports = []
        for path in paths:
            try:
                report = check(path)
            except DoctrineError as error:  # which must not hide the verdicts on the others
                remark(f"error: {error}")
                report = {"ok": False, "error": str(error)}
            reports.append({"file": str(path), **report})
        remark(_tally(reports))
    if as_json:
        print_json(reports if len(paths) > 1 else reports[0])
    raise typer.Exit(max(2 if "error" in each else int(not each["ok"]) for each in reports))


def _tally(reports: list[dict[str, Any]]) -> str:
    rederived = [each["rederived"] for each in reports if each["ok"]]
    tally = f"{sum(rederived)} of {len(reports)} replays are OK."
    if rules_only := rederived.count(False):
        tally += f" {rules_only} passed the rules only, without a check of the sheets."
    return tally


def _verify_one(
    path: Path, receipt: str | None, sheet: str | None, *, strict: bool, quietly: bool
) -> dict[str, Any]:
    from doctrine.match import verify as verifier
    from doctrine.match.opening import open_replay
    from doctrine.seats.local import local_entry

    opened = open_replay(path)
    game, claim = opened.plan.game, None
    if receipt is not None or sheet is not None:
        own = None if sheet is None else local_entry(game, sheet).settled(game)
        claim = verifier.Claim(receipt, own)
    verdict = verifier.verify(opened, claim)
    if not quietly:
        rounds = [game.rounds for game in opened.replay.results.games]
        _print_verdict(path, rounds, verdict, strict=strict)
    return {"ok": verdict.passes(strict=strict), **asdict(verdict)}


def _headline(path: Path, verdict: "Verdict", *, strict: bool) -> tuple[str, str]:
    """Give the line that says which proofs succeeded, and its colour."""
    if verdict.mismatch is not None:
        return f"MISMATCH in {path}: {verdict.mismatch}.", "red"
    second = "and its actions were" if verdict.rederived else "but its actions were not"
    proved = f"{path} follows the rules, {second} derived again from its sheets."
    if verdict.confirmed is False:
        return f"CLAIM NOT CONFIRMED: {proved}", "red"
    if verdict.rederived:
        return f"OK: {proved}", "green"
    return (f"NOT PROVED: {proved}", "red") if strict else (f"RULES ONLY: {proved}", "yellow")


def _print_verdict(path: Path, rounds: list[int], verdict: "Verdict", *, strict: bool) -> None:
    from doctrine.cli.terminal import say

    say(*_headline(path, verdict, strict=strict))
    if verdict.mismatch is None:
        held = f"{plural(len(rounds), 'game')} and {plural(sum(rounds), 'round')}"
        say(f"The rules reproduce every hash and the results of {held}.")
        if verdict.rederived:
            say("The sheets fit their seals and, played again, give exactly the logged actions.")
            say("Nothing vouches for the seats' names, or for who wrote a sheet.", "dim")
        else:
            say("Nothing shows that the sheets played: anyone could have edited or swapped them.")
    for line in verdict.remarks:
        say(line, "yellow")


def view(
    path: ReplayPath,
    output: Annotated[
        Path | None,
        output_file("PAGE.html", "match.html", "Write the page; open nothing."),
    ] = None,
    wanted: GameNumbers = None,
    first_round: Annotated[
        int, typer.Option("--round", metavar="N", min=0, help="Open at round N of the first game.")
    ] = 0,
) -> None:
    """Watch a replay in the browser, or write it as one page that works offline.

    It replays the actions, but does not derive them from the sheets; `verify --strict` does.

    Example: doctrine view match.json -o match.html
    """
    from doctrine._util.files import refuse_to_overwrite, write_atomically
    from doctrine.cli.terminal import remark, say
    from doctrine.match.opening import open_replay
    from doctrine.match.playback import check_match, choose_games, departure_warning
    from doctrine.viewer.checks import checks_made
    from doctrine.viewer.filming import film_game
    from doctrine.viewer.page import GAMES_BY_DEFAULT, PAGE_OPENING, render_page

    opened = open_replay(path)
    numbers = choose_games(opened, wanted or ())
    page = output or _cached_page(path)
    refuse_to_overwrite(page, PAGE_OPENING, "viewer page", "match.html")
    check_match(opened)
    if first_round > (rounds := opened.replay.results.games[numbers[0]].rounds):
        raise UsageError(f"--round must be from 0 to {rounds}, the last of game {numbers[0] + 1}.")
    if not wanted and len(numbers) > GAMES_BY_DEFAULT:
        remark(
            f"Showing the first {GAMES_BY_DEFAULT} of {len(numbers)} games; --game picks others."
        )
        del numbers[GAMES_BY_DEFAULT:]
    filmed = [film_game(opened, number) for number in numbers]
    for game in filmed:
        if departure := game.played_back.departure:
            remark(f"warning: game {game.number + 1}: {departure_warning(opened, departure)}")
    write_atomically(page, render_page(opened, filmed, first_round))
    for check in checks_made(opened, len(filmed)):
        say(str(check))
    if output is not None:
        say(f"The page is in {output}. Open it in a browser.")
    elif webbrowser.open(page.resolve().as_uri()):
        say(f"Opened {page}")
        remark("If the browser cannot read it there, or to keep it, add -o FILE.html.")
    else:
        say(f"Found no browser to open. The page is in {page}")


def _cached_page(replay: Path) -> Path:
    """Give each replay file one address, so that a reload shows its latest match."""
    from platformdirs import user_cache_path

    name = hashlib.sha256(bytes(replay.resolve())).hexdigest()[:12]
    return user_cache_path("doctrine") / "pages" / f"{name}.html"


def transcript(
    path: ReplayPath,
    output: Annotated[
        Path | None, output_file("FILE", "match.md", "Write it here instead.")
    ] = None,
    force: Force = False,
    wanted: GameNumbers = None,
) -> None:
    """Print a replay as Markdown: result, sheets, scorecards, events and final boards.

    It replays the actions, but does not derive them from the sheets; `verify --strict` does.

    Example: doctrine transcript match.json -o match.md
    """
    from doctrine._util.files import write_new
    from doctrine.cli.terminal import say
    from doctrine.match.opening import open_replay
    from doctrine.match.playback import check_match, choose_games
    from doctrine.viewer.checks import checks_made
    from doctrine.viewer.transcript import write_transcript

    opened = open_replay(path)
    numbers = choose_games(opened, wanted or ())
    check_match(opened)
    text = write_transcript(opened, numbers)
    if output is None:
        print(text, end="")
    else:
        write_new(output, text, overwrite=force)
        for check in checks_made(opened, len(numbers)):
            say(str(check))
        say(f"The transcript is in {output}.")
