"""The command that asks one model once."""

from pathlib import Path
from typing import Annotated

import typer

from doctrine._util.text import inert_lines
from doctrine.cli.matches import Games, plan_from
from doctrine.cli.options import (
    AsJson,
    Deadline,
    Force,
    GameName,
    Maps,
    Options,
    Sample,
    Seed,
    output_file,
    print_json,
)
from doctrine.errors import ProviderError, UsageError


def ask(
    game_name: GameName,
    seat: Annotated[
        str, typer.Argument(metavar="SEAT", help="PROVIDER:MODEL[@PROMPT] or a policy file.")
    ],
    seed: Seed = 1,
    maps: Maps = None,
    games: Games = None,
    options: Options = None,
    deadline: Deadline = 600,
    sample: Sample = 0,
    output: Annotated[Path | None, output_file("SHEET", "mine.json", "Keep the sheet.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make one call to a model, to check its key and settings, and show what came back.

    It sends the first seat's brief, and never uses the cache.

    Example: doctrine ask bc26 mock:random
    """
    from doctrine._util.files import check_new, write_new
    from doctrine.cli.match_report import call_told
    from doctrine.cli.sheet_report import print_sheet
    from doctrine.cli.terminal import out, remark, say
    from doctrine.seats.brief import write_brief
    from doctrine.seats.interview import Inquiry
    from doctrine.seats.policy import Policy
    from doctrine.seats.seating import ask_at_once, read_seats
    from doctrine.sheets.sheet import sheet_text

    plan = plan_from(game_name, None, seed, maps, games, options)
    [policy] = read_seats(plan.game, [seat])
    if not isinstance(policy, Policy):
        raise UsageError("ask needs a model, such as openai:MODEL or mock:random.")
    if output is not None:
        check_new(output, overwrite=force)
    if len(policy.rungs) > 1:
        remark(f"Only {policy.rungs[0].model} is asked, and not the ladder below it.")
    brief = write_brief(plan, 0, policy.prompt)
    inquiry = Inquiry(
        policy.name, plan.game, policy.alone(), brief, sample, cache_use="leave", asks_again=False
    )
    entry = ask_at_once([inquiry], deadline, remark)[0].entry
    if output is not None and not entry.fallback:
        origin = {"model": entry.model, "repairs": [*entry.repairs]}
        write_new(output, sheet_text(entry.sheet, origin), overwrite=force)
    if as_json:
        print_json(
            {
                "reply": entry.replies[-1] if entry.replies else None,
                "sheet": None if entry.fallback else entry.sheet.model_dump(),
                "repairs": [*entry.repairs],
                "failure": entry.fallback,
                "calls": [call.model_dump() for call in entry.calls],
            }
        )
    elif entry.calls:
        say("The reply", "bold")
        print(inert_lines(entry.replies[-1].strip()) or "(empty)", end="\n\n", flush=True)
        if not entry.fallback:
            say("The sheet that it gives", "bold")
            print_sheet(plan.game, entry.sheet)
            for repair in entry.repairs:
                say(f"repaired: {repair}", "yellow")
            out.print()
        for call in entry.calls:
            say(call_told(call))
        call = entry.calls[-1]
        structured = "on" if call.structured else "off"
        say(f"Settings: {call.settings_told()}; structured output {structured}.")
        if call.cost is None:
            say("The cost is unknown; `prices` in a policy file gives it.")
    if entry.fallback:
        raise ProviderError(f"{entry.name} gave no sheet: {entry.fallback}")
