"""The command that gives an agent its tools."""

import os
from typing import Annotated

import typer

from doctrine.cli.exam import STORE, SUITE, Games, Limit, StoreFile, SuiteName
from doctrine.cli.options import Cluster, Workers
from doctrine.errors import UsageError


def mcp(
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The agent's name in the exam's table.")
    ] = "agent",
    budget: Annotated[
        int, typer.Option(metavar="GAMES", help="Practice games for each question.")
    ] = 30,
    suite: SuiteName = SUITE,
    games: Games = None,
    limit: Limit = None,
    seat: Annotated[
        str | None, typer.Option(metavar="LINK", help="Take this seat in a match instead.")
    ] = None,
    path: StoreFile = STORE,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Let an agent sit the exam or take a seat, as an MCP server on standard input and output.

    The agent's client starts this command.

    Example: doctrine mcp --name my-agent --budget 30 --limit 6
    """
    from doctrine._util.extras import needing_extra
    from doctrine.adapters.mcp.desks import Desk, ExamDesk, SeatDesk
    from doctrine.adapters.mcp.tools import Tools
    from doctrine.batch.warm import warm_pool, warmly
    from doctrine.cli.terminal import remark
    from doctrine.exam.seat import agent_run, check_budget
    from doctrine.exam.suite import first_of, load_suite
    from doctrine.server.client import SeatClient

    check_budget(budget)
    desk: Desk
    if seat is None:
        loaded = load_suite(suite)
        questions = first_of(loaded.chosen(games or ()), limit)
        run = agent_run(loaded, name, budget)
        desk = ExamDesk(loaded, questions, run, path)
        remark(f"{run.entrant.name} sits {loaded.name}, and its run is kept in {path.absolute()}.")
    elif suite != SUITE or games or limit is not None:
        raise UsageError("--suite, --game and --limit are for the exam, so leave out --seat.")
    else:
        desk = SeatDesk(SeatClient(seat, os.environ.get("DOCTRINE_SEAT_TOKEN"), remark))
    with warm_pool(workers, cluster):  # bad flags are refused now, and not in a tool
        with needing_extra("mcp", "`doctrine mcp`"):
            from doctrine.adapters.mcp.serving import serve_tools
        serve_tools(Tools(desk, budget, path, warmly(workers, cluster)), remark)
