"""Serves the tools on standard input and output, with the official SDK."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations
from pydantic import ValidationError

import doctrine
from doctrine._util.text import listed, quoted
from doctrine.adapters.mcp.tools import Tools
from doctrine.errors import DoctrineError, ExamError, WorkerError


class _StrictServer(MCPServer[None]):
    """The SDK drops an argument that a tool lacks, and words type errors for programmers."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        schemas = {tool.name: tool.input_schema for tool in await self.list_tools()}
        if name not in schemas:
            raise ToolError(f"There is no tool {quoted(name)}, only {listed(list(schemas))}.")
        known = list(schemas[name]["properties"])
        takes = f"{name} takes {listed(known) if known else 'no arguments'}. Nothing was done."
        if unknown := [quoted(each) for each in arguments if each not in known]:
            knobs = ' Knobs go inside "sheet".' * ("sheet" in known)
            raise ToolError(f"There is no argument {listed(unknown[:5])}.{knobs} {takes}")
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            problems = {each["loc"][0]: each["msg"] for each in error.__cause__.errors()[::-1]}
            told = " ".join(f'"{member}": {problem}.' for member, problem in problems.items())
            raise ToolError(f"{told} {takes}") from None


def serve_tools(tools: Tools, tell: Callable[[str], None]) -> None:
    """`tell` reaches the person who runs the server, and not the agent."""
    server = _StrictServer(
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
