"""`doctrine check` on a policy file."""

import json

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from doctrine import FileError
from doctrine.games import load_game
from doctrine.seats.policy_file import read_policy
from tests.helpers import ROOT
from tests.seats.fake_provider import KEY

POLICY = """
name = "Careful"
model = "openai:big"
prompt = "loyalist"
effort = "low"
headers = { X-Team = "plain-value", X-Api-Key = "$GATEWAY_KEY" }
ladder = ["ollama:small", { model = "openai:other", key_env = "OTHER_KEY" }]
"""
BROKEN = """\
model = "opnai:big"
api_key = "sk-secret"
efort = "low"
max_tokens = 0
prompt = "loyalst"
key_env = "sk-secret"
base_url = "http://me:sk-secret@127.0.0.1/v1"
headers = { Authorization = "sk-secret" }
ladder = ["mock:nobody",
  7,
  { top_k = 1, seed = -1 }]
"""


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_policy_is_told_with_no_call_and_no_secret(server, doctrine, tmp_path, flags):
    (tmp_path / "p.toml").write_text(POLICY)
    done = doctrine("check", "bc26", "p.toml", *flags, GATEWAY_KEY="gate-value", OTHER_KEY=None)
    for fact in ("Careful", "openai:big", "ollama:small", "loyalist", "x-api-key", "set OTHER_KEY"):
        assert fact in done.stdout
    for secret in (KEY, "gate-value", "plain-value"):
        assert secret not in done.stdout + done.stderr
    assert not server.calls


@pytest.mark.parametrize("key", [None, "made-up"])
def test_json_says_which_keys_are_set(server, doctrine, tmp_path, key):
    (tmp_path / "p.toml").write_text(POLICY)
    done = doctrine("check", "bc26", "p.toml", "--json", GATEWAY_KEY="made-up", OTHER_KEY=key)
    facts = json.loads(done.stdout)
    assert [rung["key_is_set"] for rung in (facts, *facts["ladder"])] == [True, None, bool(key)]
    assert facts["ready"] == bool(key)


def test_every_problem_is_told_at_once_with_its_line(doctrine, tmp_path):
    (tmp_path / "p.toml").write_text(BROKEN)
    done = doctrine("check", "bc26", "p.toml", "--json", expect=2)
    wanted = [
        *enumerate(['"openai"?', "key_env", '"effort"?', "max_tokens", '"loyalist"?'], start=1),
        *enumerate(["never the key", "no password", "$NAME", "no mock", "ladder[1]"], start=6),
        *((11, text) for text in ("extra_body = { top_k", "model: is missing", "ladder[2].seed")),
    ]
    for (line, text), problem in zip(wanted, done.stderr.splitlines()[1:], strict=True):
        assert problem.startswith(f"  - line {line}: ")
        assert text in problem
    assert "sk-secret" not in done.stderr
    assert "mock:random" not in done.stderr
    assert not done.stdout


def test_another_kind_of_file_is_pointed_to_its_own_command(doctrine, tmp_path):
    league = ROOT / "examples" / "league.toml"
    for arguments in (("bc26", league), (league,)):
        assert f"league run {league} --dry-run" in doctrine("check", *arguments, expect=2).stderr
    (tmp_path / "sheet.toml").write_text('spawn_curve = "swarm"')
    assert "A sheet is JSON" in doctrine("check", "bc26", "sheet.toml", expect=2).stderr


MEMBERS = ["model", "Model", "ladder", "prompt", "effort", "extra_body", "prices", "headers", "x"]
VALUES = ['"ollama:m"', '"low"', '""', "1", "[]", "[{}, [1]]", "{}", "{ think = 1 }", "07:32:00"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.dictionaries(*map(strategies.sampled_from, (MEMBERS, VALUES))))
def test_any_members_give_a_policy_or_a_list_of_problems(tmp_path, members):
    (tmp_path / "p.toml").write_text("".join(f"{k} = {v}\n" for k, v in members.items()))
    try:
        found = read_policy(load_game("bc26"), tmp_path / "p.toml", checks_servers=True).rungs
    except FileError as error:
        found = error.faults
    assert found
