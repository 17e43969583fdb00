"""The lab's commands."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doctrine._util.text import plural
from doctrine.cli.options import (
    Against,
    AsJson,
    Cluster,
    Deadline,
    Force,
    Fresh,
    GameName,
    Maps,
    MoreRivals,
    Options,
    OwnChassis,
    Sample,
    Seed,
    Workers,
    output_file,
    print_json,
    rivals_named,
)
from doctrine.errors import UsageError

if TYPE_CHECKING:
    from doctrine.lab.trials import Trials
    from doctrine.match.pairs import Setting

_GAMES_A_RIVAL = 30  # the least with which each step of `tune` meets every rival

Start = Annotated[str | None, typer.Option(metavar="SHEET", help="Begin from this sheet.")]


@contextmanager
def _trials(
    setting: "Setting", seed: int, workers: Workers, cluster: Cluster, games: int | None = None
) -> Iterator["Trials"]:
    """Start the workers, and if the number of games is known, show the progress."""
    from doctrine.batch.pool import open_pool
    from doctrine.cli.progress import stage
    from doctrine.cli.terminal import remark
    from doctrine.lab.trials import Trials, counting

    with open_pool(workers, cluster, remark) as pool:
        if games is None:
            yield Trials(setting, seed, pool.play)
        else:
            with stage("games", games) as advance:
                yield Trials(setting, seed, counting(pool.play, advance))


def compare(
    game_name: GameName,
    first: Annotated[str, typer.Argument(metavar="A", help="A seat, as in `match`.")],
    more: Annotated[
        list[str] | None, typer.Argument(metavar="B", help="The seat to measure it against.")
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="SEAT...", help="Several rivals, in place of B.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Stop undecided at N games.")] = 2000,
    min_games: Annotated[
        int, typer.Option(metavar="N", help="Play at least N, for a narrower interval.")
    ] = 0,
    margin: Annotated[
        float, typer.Option(metavar="SHARE", help="A win rate this close to 0.5 is equal.")
    ] = 0.05,
    seed: Seed = 1,
    maps: Maps = None,
    options: Options = None,
    chassis: OwnChassis = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    fresh: Fresh = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Play mirrored pairs until it is clear whether A is better than B, or than several rivals.

    Example: doctrine compare bc26 mine.json standard
    """
    from doctrine.cli import lab_report
    from doctrine.cli.terminal import remark
    from doctrine.lab.compare import Comparing, Stopping
    from doctrine.lab.trials import read_setting
    from doctrine.seats.local import with_distinct_draws
    from doctrine.seats.own_chassis import choose_chassis
    from doctrine.seats.seating import Asking, fill_pair_seats, read_seats

    setting = read_setting(game_name, maps or (), options or ())
    if not against and len(more or ()) != 1:
        raise UsageError(
            f"Name one rival for {first}, such as standard, or several after --against."
        )
    typed = with_distinct_draws(setting.game, [first, *(against or ()), *(more or ())])
    stopping = Stopping(margin, min_games, games, len(typed) - 1)
    with redirect_stdout(sys.stderr):  # a user's chassis may print
        chosen = choose_chassis(setting.game, chassis or (), len(typed))
    setting = replace(setting, edition=chosen.edition)
    seats = read_seats(setting.game, typed)
    with _trials(setting, seed, workers, cluster) as trials:
        entries = fill_pair_seats(setting, seats, Asking(deadline, sample, fresh), remark)
        lab_report.remark_on_models(entries)
        comparing = Comparing(trials, chosen.seated(entries), stopping)
        lab_report.follow_comparison(comparing)
    found = comparing.result()
    if as_json:
        print_json(found.model_dump())
    else:
        watch = lab_report.loss_command(setting, typed, maps or (), found)
        lab_report.print_comparison(setting, comparing.names, found, watch)


def effects(
    game_name: GameName,
    sheet: Annotated[str, typer.Argument(metavar="SHEET", help="A file or a shipped name.")],
    more: MoreRivals = None,
    against: Against = None,
    knobs: Annotated[
        list[str] | None, typer.Option("--knob", metavar="NAME", help="Only this; repeat it.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="The games for each value.")] = 60,
    seed: Seed = 1,
    maps: Maps = None,
    options: Options = None,
    output: Annotated[
        Path | None,
        output_file("CHART", "effects.png", "Also draw it, as .png or .svg."),
    ] = None,
    force: Force = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Change one knob at a time, and plot what it does to the win rate.

    Example: doctrine effects bc26 mine.json --knob spawn_curve -o effects.png
    """
    from doctrine._util.files import check_new, write_atomically
    from doctrine.cli.lab_report import print_effects
    from doctrine.cli.terminal import remark
    from doctrine.lab.effects import changes, choose_knobs, measure_effects
    from doctrine.lab.trials import pairs_in, read_own_sheet, read_rivals, read_setting
    from doctrine.match.pairs import BareEntry

    setting = read_setting(game_name, maps or (), options or ())
    entry = read_own_sheet(setting, sheet, remark)
    chosen, pairs = choose_knobs(setting.game, knobs or ()), pairs_in(games, "--games")
    if output is not None:
        if output.suffix.lower() not in (".png", ".svg"):
            raise UsageError(f"{output}: a chart's name ends in .png or .svg.")
        check_new(output, overwrite=force)
    rivals = read_rivals(setting, rivals_named(against, more, has_start=False), remark)
    total = 2 * pairs * (1 + len(changes(BareEntry.of(entry), chosen)))
    remark(f"Playing {plural(total, 'game')}; --knob and --games choose fewer.")
    with _trials(setting, seed, workers, cluster, total) as trials:
        found = measure_effects(trials, BareEntry.of(entry), rivals.bare_entries, chosen, pairs)
    title = f"{entry.name} against {', '.join(rivals.names)} in {setting.game.name}"
    if as_json:
        print_json(found.model_dump())
    else:
        print_effects(title, found)
    if output is not None:
        from doctrine.lab.effects_chart import effects_chart

        write_atomically(output, effects_chart(found, title, output.suffix.lower()[1:]))
        remark(f"The chart is in {output}.")


def tune(
    game_name: GameName,
    more: MoreRivals = None,
    against: Against = None,
    games: Annotated[int, typer.Option(metavar="N", help="The budget, all told.")] = 2000,
    start: Start = None,
    seed: Seed = 1,
    maps: Maps = None,
    options: Options = None,
    output: Annotated[Path, output_file("SHEET", "mine.json", "Where the best sheet goes.")] = Path(
        "tuned.json"
    ),
    force: Force = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Search for the sheet that does best against some rivals, and write it.

    Example: doctrine tune bc26 --against standard loyalist --games 1000 -o best.json
    """
    from doctrine._util.files import check_new, write_new
    from doctrine.cli.lab_report import print_changes
    from doctrine.cli.terminal import remark, say
    from doctrine.lab import tune as tuner
    from doctrine.lab.trials import (
        FEWEST_TUNING_GAMES,
        pairs_in,
        read_own_sheet,
        read_rivals,
        read_setting,
    )
    from doctrine.sheets.sheet import make_sheet, sheet_text

    setting = read_setting(game_name, maps or (), options or ())
    typed_rivals = rivals_named(against, more)
    pairs = pairs_in(games, "--games", max(FEWEST_TUNING_GAMES, _GAMES_A_RIVAL * len(typed_rivals)))
    base = read_own_sheet(setting, start or "standard", remark)
    check_new(output, overwrite=force)
    rivals = read_rivals(setting, typed_rivals, remark)
    starts = [base.sheet.sheet, *(rival.knobs for rival in rivals.bare_entries)]
    with _trials(setting, seed, workers, cluster, 2 * pairs) as trials:
        tuned = tuner.tune(trials, rivals.bare_entries, starts, pairs)
    sheet = make_sheet(setting.game, tuned.knobs, notes="Found by doctrine tune.")
    origin = rivals.origin(setting, seed) | {"budget": games, "sheets_tried": tuned.sheets_tried}
    write_new(output, sheet_text(sheet, origin | tuned.unseen.model_dump()), overwrite=force)
    if as_json:
        print_json(tuned.unseen.model_dump() | origin | {"sheet": sheet.sheet, "file": str(output)})
        return
    say(f"The best of {plural(tuned.sheets_tried, 'sheet')} is in {output}.", "bold")
    print_changes(base.name, base.sheet.sheet, sheet.sheet)
    say(f"Against {', '.join(rivals.names)}, on unseen seeds, it wins {tuned.unseen.told()}.")


def revise(
    game_name: GameName,
    seat: Annotated[
        str, typer.Argument(metavar="SEAT", help="PROVIDER:MODEL[@PROMPT] or a policy file.")
    ],
    more: MoreRivals = None,
    against: Against = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="The revisions to ask for.")] = 3,
    games: Annotated[
        int, typer.Option(metavar="N", help="The games for each report, and for each score.")
    ] = 60,
    start: Start = None,
    seed: Seed = 1,
    maps: Maps = None,
    options: Options = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    fresh: Fresh = False,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the versions go.")
    ] = Path("revisions"),
    force: Force = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Show a model how its sheet played, and ask it for the next version.

    Example: doctrine revise bc26 anthropic:MODEL --against loyalist --rounds 4
    """
    from doctrine._util.files import check_new, write_new
    from doctrine.cli.lab_report import print_version
    from doctrine.cli.terminal import remark
    from doctrine.lab.revise import ROUND_LIMIT, Reviser
    from doctrine.lab.trials import pairs_in, read_own_sheet, read_rivals, read_setting
    from doctrine.seats.policy import Policy
    from doctrine.seats.seating import Asking, read_seats
    from doctrine.sheets.sheet import sheet_text

    setting, pairs = read_setting(game_name, maps or (), options or ()), pairs_in(games, "--games")
    if not 1 <= rounds <= ROUND_LIMIT:
        raise UsageError(f"--rounds must be from 1 to {ROUND_LIMIT}, not {rounds}.")
    [policy] = read_seats(setting.game, [seat])
    if not isinstance(policy, Policy):
        raise UsageError(f"revise needs a model, such as openai:MODEL. Add --start {seat} to it.")
    first = None if start is None else read_own_sheet(setting, start, remark)
    paths = [output / f"v{number}.json" for number in range(rounds + 1)]
    earlier = [path for n in range(ROUND_LIMIT + 1) if (path := output / f"v{n}.json").is_file()]
    for path in [*paths, *earlier]:
        check_new(path, overwrite=force)
    rivals = read_rivals(setting, rivals_named(against, more), remark)
    asking, versions = Asking(deadline, sample, fresh), []
    with _trials(setting, seed, workers, cluster) as trials:
        reviser = Reviser(trials, policy, rivals.bare_entries, pairs, asking, remark)
        for version in reviser.versions(first, rounds):
            path, origin = paths[version.number], version.origin() | rivals.origin(setting, seed)
            for outdated in earlier:  # only now that there is something in their place
                outdated.unlink(missing_ok=True)
            earlier = []
            write_new(path, sheet_text(version.entry.sheet, origin), overwrite=force)
            versions.append(origin | {"sheet": version.entry.sheet.sheet, "file": str(path)})
            if not as_json:
                print_version(version, path)
    if as_json:
        print_json({"game": setting.game.name, "versions": versions})
    elif versions[-1]["sheet"] == versions[0]["sheet"]:
        remark("The last version has the same knobs as the first, so there is nothing to compare.")
    else:
        words = ["doctrine", "compare", game_name, *(str(versions[n]["file"]) for n in (-1, 0))]
        for flag, values in (("--map", maps), ("--option", options)):
            words += [word for value in values or () for word in (flag, value)]
        remark(f"Is the last better than the first? {shlex.join(words)}")
