"""`doctrine mcp`, driven by the SDK's own client over standard input and output."""

import asyncio
import json
import os
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest
from mcp import Client, StdioServerParameters, stdio_client

import doctrine as arena
from doctrine.exam.store import store_to_write
from doctrine.match.pairs import BareEntry
from tests.exam.exams import QUICK, rankings, run_names, sit
from tests.server.serving import serving

LEAN = {"spawn_curve": "lean"}


class Agent:
    def __init__(self, client):
        self.client, self.heard = client, []

    async def result_of(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        self.heard.append(result.content[0].text)
        return result.is_error, self.heard[-1]

    async def call(self, tool, **arguments):
        is_error, text = await self.result_of(tool, **arguments)
        assert not is_error, text
        return text

    async def refusal(self, tool, **arguments):
        is_error, text = await self.result_of(tool, **arguments)
        assert is_error, text
        return text


@pytest.fixture
def connect(tmp_path, quick):
    @asynccontextmanager
    async def connected(*flags):
        command = StdioServerParameters(
            command=sys.executable,
            args=["-m", "doctrine", "mcp", *map(str, flags)],
            cwd=tmp_path,
            env=dict(os.environ),
        )
        with (tmp_path / "mcp.log").open("a") as log:
            async with Client(stdio_client(command, log)) as client:
                yield Agent(client)
        assert "Traceback" not in (tmp_path / "mcp.log").read_text()

    return connected


def test_an_agent_sits_the_exam_within_its_budget(connect, doctrine, quick, tmp_path):
    flags = [*QUICK, "--game", "bc26", "--budget", 6, "--name", "scripted"]
    first, heard = {"question": "bc26-01"}, []

    async def sit_it():
        async with connect(*flags) as agent:
            assert "Still open: bc26-01 and bc26-02." in await agent.call("status")
            assert (await agent.call("brief")).endswith(quick.prompt(quick.questions[0]))
            assert '"spawn_curve": "lean"' in await agent.call("check", sheet=LEAN, **first)
            report = await agent.call("practise", sheet={"sheet": LEAN}, games=4, **first)
            assert "The sheet played 4 games" in report
            account = await agent.call("account", number=4, **first)
            assert f"- Game 4. {account.splitlines()[0]}" in report
            heard.extend(agent.heard)
        async with connect(*flags) as agent:
            assert "bc26-01 has 2 practice games left" in await agent.call("status")
            assert await agent.call("account", number=4, **first) == account
            calls = [agent.result_of("practise", sheet=json.dumps(LEAN), **first) for _ in range(3)]
            assert sorted(refused for refused, _ in await asyncio.gather(*calls)) == [0, 1, 1]
            with store_to_write(tmp_path / "exam.sqlite"):  # as during an `exam run`
                receipt = await agent.call("submit", sheet=LEAN, motto="Lean.", **first)
            assert "score" not in receipt
            for tool in ("submit", "practise"):
                assert "final" in await agent.refusal(tool, sheet={}, **first)
            last = await agent.call("submit", sheet={}, question="BC26-02 ")
            heard.extend(agent.heard)
            return last

    last = asyncio.run(sit_it())
    sit(doctrine, "standard", *QUICK, "--game", "bc26")
    sealed, agents = rankings(doctrine)
    assert (run_names(sealed), run_names(agents)) == ({"standard"}, {"scripted"})
    assert agents["track"] == "agent with 6 practice games"
    assert agents["notes"] == ["scripted played 6 of its 12 practice games."]
    questions = arena.questions(tmp_path / "quick.json", "bc26")
    scores = [
        arena.score(q, r)["score"]
        for q, r in zip(questions, map(json.dumps, [LEAN, {"spawn_curve": "steady"}]), strict=True)
    ]
    [row] = (row for row in agents["rows"] if row["kind"] == "agent")
    assert row["score"] == pytest.approx(sum(scores) / 2, abs=0.01)
    assert f" is {row['score']:z.1f} (" in last

    question, told = quick.questions[0], "\n".join(heard)
    seeds = [question.seed, *(pair.seed for pair in question.scoring_pairs(BareEntry({})))]
    assert not any(str(seed) in told for seed in seeds)
    assert json.dumps(question.rival)[1:-1] not in told
    assert str(tmp_path) not in told

    doctrine("exam", "export", "scripted", "-o", "run.json")
    doctrine("exam", "verify", "run.json", *QUICK)
    text = (tmp_path / "run.json").read_text()
    assert '"motto": "Lean."' in text
    (tmp_path / "run.json").write_text(text.replace('"budget": 6', '"budget": 4'))
    assert "more practice games" in doctrine("exam", "verify", "run.json", *QUICK, expect=1).stdout
    doctrine("exam", "report", "--limit", 1)
    assert "agent with 6 practice games" in (tmp_path / "exam-report/index.html").read_text()


def test_a_bad_argument_gets_a_cure_and_costs_nothing(connect, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps(LEAN))
    one = {"question": "bc26-01"}
    mistakes = [
        ("brief", {"question": "bc26-1"}, 'such as "bc26-01"'),
        ("submit", {"sheet": LEAN, "cat_trap_budget": 7, **one}, 'Knobs go inside "sheet"'),
        ("practise", {"sheet": LEAN, "num_games": 2, **one}, "takes sheet, question and games"),
        ("submit", {"sheet": LEAN, "motto": "x" * 99, **one}, "shorten it"),
        ("practise", {"sheet": LEAN}, "Name the question"),
        ("practise", {"sheet": LEAN, "games": 3, **one}, "an even number from 2 to 30"),
        ("practise", {"sheet": LEAN, "games": 32, **one}, "30 practice games left"),
        ("practise", {"sheet": LEAN, "games": "many", **one}, "^.games.: [^\n]*valid integer"),
        ("practise", one, "sheet.*required"),
        ("submit", {"sheet": {"spawn_curv": "lean"}, **one}, 'Did you mean "spawn_curve"'),
        ("submit", {"sheet": {"cat_trap_budget": 999}, **one}, "from 0 to 200"),
        ("submit", {"sheet": "mine.json", **one}, "must be a JSON object"),
        ("submit", {"sheet": '{"spawn_curve": ', **one}, "line 1"),
        ("check", {"sheet": {"chassis": "os:getcwd"}, **one}, "no such knob"),
        ("check", {"sheet": {"notes": "x" * 200_000}, **one}, "Send only the knobs"),
        ("account", {"number": 1, **one}, "Call `practise` first"),
        ("account", {"number": 10**30, **one}, "no practice game"),
    ]

    async def err():
        async with connect(*QUICK) as agent:
            tools = (await agent.client.list_tools()).tools
            arguments = {name for tool in tools for name in tool.input_schema["properties"]}
            assert arguments == {"question", "sheet", "games", "number", "notes", "motto"}
            assert all(tool.description for tool in tools)
            for tool, wrong, cure in mistakes:
                assert re.search(cure, await agent.refusal(tool, **wrong), re.S), agent.heard[-1]
            assert "You have 30 practice games left" in await agent.call("brief", **one)
            with closing(sqlite3.connect(tmp_path / "exam.sqlite")) as store:
                store.execute("DROP TABLE practice")
            assert "sqlite" not in await agent.refusal("brief")

    asyncio.run(err())
    assert "exam.sqlite: cannot use" in (tmp_path / "mcp.log").read_text()


def test_an_agent_takes_a_seat_in_a_match(connect, tmp_path):
    async def play(server, match, tokens):
        flags = ["--seat", f"{server.url}/editor#seat={tokens[1]}", "--budget", 2, "--workers", 1]
        async with connect(*flags) as agent:
            assert "Game 1: you are side" in await agent.call("brief")
            assert re.search(
                r"on pantry: .* in round 40, ", await agent.call("practise", sheet=LEAN)
            )
        async with connect(*flags) as agent:
            assert "no practice games left" in await agent.refusal("practise", sheet=LEAN)
            assert "not over yet" in await agent.call("submit", sheet=LEAN)
            assert "final" in await agent.refusal("submit", sheet={})
            server.submit(tokens[0])
            assert server.finished(match)["seats"][1]["sheet"]["spawn_curve"] == "lean"
            assert "The match is over" in await agent.call("status")

    with serving(tmp_path) as server:
        match, tokens = server.create("bc26", maps=["pantry"], games=1, options={"round_limit": 40})
        asyncio.run(play(server, match, tokens))
    assert tokens[1].encode() not in (tmp_path / "exam.sqlite").read_bytes()


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--budget", 7], "an even number"),
        (["--name", " "], "from 1 to 60"),
        (["--workers", 0], "--workers must"),
        (["--seat", "nowhere"], "the seat's link"),
        (["--seat", "x", "--limit", 2], "are for the exam"),
    ],
)
def test_a_bad_flag_is_refused_at_the_start(doctrine, flags, told):
    assert told in doctrine("mcp", *flags, expect=2).stderr
