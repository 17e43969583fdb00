"""Serves the tools on standard input and output, with the official SDK."""

import threading
from collections.abc import Callable
from functools import wraps

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

import doctrine
from doctrine.adapters.mcp.tools import Tools
from doctrine.errors import DoctrineError, ExamError, WorkerError


def serve_tools(tools: Tools, tell: Callable[[str], None]) -> None:
    """`tell` reaches the person who runs the server, and not the agent."""
    server: MCPServer[None] = MCPServer(
        "doctrine",
        instructions=tools.instructions(),
        version=doctrine.__version__,
        log_level="WARNING",
    )
    turn = threading.Lock()  # the SDK runs calls side by side, and they share one budget

    def add(tool: Callable[..., str], *, only_reads: bool) -> None:
        @wraps(tool)
        def in_turn(**arguments: object) -> str:
            try:
                with turn:
                    return tool(**arguments)
            except (ExamError, WorkerError, OSError) as error:  # these name files and machines
                tell(f"error: {error}")
                raise ToolError(
                    "The server failed, and the fault is not yours. Try once more, and then ask "
                    "the person who runs it to read its log."
                ) from None
            except DoctrineError as error:
                raise ToolError(str(error)) from None

        hints = ToolAnnotations(read_only_hint=only_reads, open_world_hint=False)
        server.add_tool(in_turn, annotations=hints, structured_output=False)

    for reading in (tools.status, tools.brief, tools.check, tools.account):
        add(reading, only_reads=True)
    for writing in (tools.practise, tools.submit):
        add(writing, only_reads=False)
    server.run("stdio")
