import json
import re

import pytest

from doctrine.errors import DoctrineError
from doctrine.games import load_game
from doctrine.kit.knobs import describe
from doctrine.seats.seating import read_seats
from tests.helpers import ROOT, code_block
from tests.seats.fake_provider import KEY, SHEET, out_of_quota, says

GAME = load_game("bc26")
SERIES = ("--seed", "5", "--games", "3", "--option", "round_limit=30")
MATCH = ("match", "bc26", "anthropic:a@loyalist", "openai:b@opportunist", *SERIES, "-o", "m.json")


def test_each_model_is_sent_the_printed_brief_and_it_tells_the_real_contest(
    server, doctrine, tmp_path
):
    server.scripts.update({"a": [says(SHEET)], "b": [says(SHEET)]})
    doctrine(*MATCH)
    replay = json.loads((tmp_path / "m.json").read_text())
    sent = {request["model"]: request["messages"][0]["content"] for request in server.requests}
    for seat, (model, prompt) in enumerate([("a", "loyalist"), ("b", "opportunist")]):
        brief = doctrine("brief", "bc26", *SERIES, "--seat", seat, "--prompt", prompt).stdout
        assert brief == sent[model] == replay["seats"][seat]["brief"]
        played = [(game["sides"][seat], game["map"]) for game in replay["results"]["games"]]
        assert re.findall(r'you are side (\w) on "(\w+)"', brief) == played
        assert "up to 30 rounds" in brief
        assert all(knob.meaning in brief for knob in describe(GAME.knobs).values())
    assert "exactly the logged actions" in doctrine("verify", "m.json").stdout


def test_a_cache_hit_shows_and_changes_only_the_run_block(server, doctrine, tmp_path):
    server.scripts.update({"a": [says(SHEET)], "b": [says(SHEET)]})
    doctrine(*MATCH)
    first = (tmp_path / "m.json").read_text()
    assert "from the cache" in doctrine(*MATCH).stdout
    assert json.loads(doctrine(*MATCH, "--json").stdout)["calls"][0][0]["cached"]
    second = (tmp_path / "m.json").read_text()
    assert first.partition('"run"')[0] == second.partition('"run"')[0]
    assert (len(server.requests), json.loads(second)["run"]["calls"][1][0]["cached"]) == (2, True)


def test_a_fallback_shows_everywhere_and_a_key_nowhere(server, doctrine, tmp_path):
    server.scripts.update({"a": [out_of_quota], "b": [says(f"\x1b[2J{KEY} {SHEET}")]})
    done = doctrine(*MATCH)
    assert "as a fallback: quota" in done.stdout
    replay = json.loads((tmp_path / "m.json").read_text())
    assert replay["results"]["seats"][0]["fallback"].startswith("quota")
    written = [path.read_text() for path in tmp_path.rglob("*.json")]
    assert len(written) == 2
    assert KEY not in "".join([*written, done.stdout, done.stderr])
    assert "quota" in doctrine(*MATCH, "--no-fallback", expect=2).stderr


@pytest.mark.parametrize("variable", ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"])
def test_a_missing_or_rejected_key_stops_the_match(server, doctrine, tmp_path, variable):
    server.scripts.update({"a": [says(SHEET)], "b": [says(SHEET)]})
    assert f"set {variable}" in doctrine(*MATCH, expect=2, **{variable: ""}).stderr
    assert server.requests == []
    told = doctrine(*MATCH, expect=2, **{variable: "sk-wrong-0123456789"}).stderr
    assert f"Set {variable}" in told
    assert "sk-wrong" not in told
    assert not (tmp_path / "m.json").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('model = "antropic:m"', 'Did you mean "anthropic"?'),
        ('model = "openai:m@loyalist"', "prompt = "),
        ('name = "x"', "model: is missing"),
        ('model = "openai:m"\nefort = "low"', 'Did you mean "effort"?'),
        ('model = "openai:m"\nmax_tokens = true', "write a number"),
        ('model = "openai:m"\nprompt = "loyalst"', 'Did you mean "loyalist"?'),
        ('model = "openai:m"\nladder = ["m"]', "ladder[0].model"),
        ("model = openai:m", "line 1"),
        ('model = "openai:m"\napi_key = "sk-secret"', "key_env"),
        ('model = "openai:m"\nkey_env = "sk-secret"', "never the key itself"),
        ('model = "openai:m"\nbase_url = "http://me:sk-secret@127.0.0.1/v1"', "no password"),
        ('model = "openai:m"\ntemperature = -1', "temperature: Input should be greater"),
        ('model = "openai:m"\nheaders = {Authorization = "sk-secret"}', 'Write "$NAME"'),
        ('model = "openai:m"\nheaders = {X-Key = {env = "K"}}', '"$NAME" for a variable'),
        ('model = "openai:m"\nheaders = {X-Key = "$UNSET_HERE"}', "set UNSET_HERE"),
        ('model = "openai:m"\nheaders = {A = "a\\nB: sk-secret"}', "plain text"),
        ('model = "openai:m"\nheaders = {"A B" = "c"}', "not a header"),
        ('model = "openai:m"\nheaders = "Authorization: sk-secret"', "write a table"),
        ('model = "openai:m"\nextra_body = {max_tokens = 9}', "beside extra_body"),
        ('model = "openai:m"\nextra_body = {api_key = "sk-secret"}', "key_env"),
        ('model = "openai:m"\nextra_body = {a = nan}', "JSON has no"),
        ('model = "openai:m"\n[extra_body]\na = 1\neffort = "low"', "beside extra_body"),
        ('model = "openai:m"\n[headers]\nA = "b"\neffort = "low"', "above [headers]"),
        ('model = "ollama:m"\nextra_body.options.num_predict = 9', "set max_tokens instead"),
        ('model = "vllm:m"\n[extra_body.a]\nb = 1\ntemperature = 1', "a.temperature: set"),
        ('model = "vllm:m"\neffort = "low"\nextra_body.reasoning_effort = "high"', "keep one"),
        ('model = "vllm:m"\nextra_body' + ".a" * 99 + " = 1", "nested"),
        ('model = "vllm:m"\ntop_k = 20', "extra_body = { top_k"),
        ('model = "vllm:m"\nprices = {input = 0.000003, output = 0}', "not for one, so 3"),
        ('model = "mock:loyalst"', 'Did you mean "loyalist"?'),
    ],
)
def test_a_bad_policy_is_refused_with_the_cure(server, tmp_path, text, message):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(DoctrineError, match=f"(?s)p.toml.*{re.escape(message)}") as caught:
        read_seats(GAME, [str(tmp_path / "p.toml")])
    assert "sk-secret" not in str(caught.value)


def test_the_docs_policy_reads_even_as_windows_saves_it(server, tmp_path):
    text = (ROOT / "docs" / "models.md").read_text().partition("```toml\n")[2].partition("```")[0]
    (tmp_path / "p.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    [policy] = read_seats(GAME, [str(tmp_path / "p.toml")])
    assert [rung.model.partition(":")[0] for rung in policy.rungs] == [
        "anthropic",
        "anthropic",
        "openai",
    ]


def test_the_docs_second_policy_is_sent_as_written(server, tmp_path, doctrine):
    text = code_block("models.md", "toml", 2).replace(
        "https://gateway.example", f"{server.url}/vllm"
    )
    (tmp_path / "p.toml").write_text(text)
    server.scripts["Qwen/Qwen3-8B"] = [says(SHEET)]
    doctrine("ask", "bc26", "p.toml", GATEWAY_KEY="made-up")
    [call] = server.calls
    assert (call.headers["X-Api-Key"], call.body["top_k"], call.body["seed"]) == ("made-up", 20, 1)


def test_the_docs_brief_is_the_real_one_cut_short(doctrine):
    pieces = code_block("models.md", "text").split("[...]")
    shape = ".*".join(re.escape(piece.strip()) for piece in pieces)
    assert re.fullmatch(shape, doctrine("brief", "bc26").stdout, re.DOTALL)


def test_a_vertex_models_date_is_no_prompt(server):
    dated, prompted = read_seats(GAME, ["vertex:m@20251001", "vertex:m@20251001@loyalist"])
    assert dated.rungs == prompted.rungs
    assert (dated.rungs[0].model_id, prompted.name) == ("m@20251001", "m@20251001@loyalist")


def test_ask_makes_one_call_past_the_cache_and_shows_all_of_it(server, doctrine, tmp_path):
    server.scripts["m"] = [says(f"\x1b[2JHere: {SHEET}", thinks=12_000)]
    (tmp_path / "p.toml").write_text('model = "gemini:m"\nprices = {input = 2, output = 12}')
    shown = doctrine("ask", "bc26", "p.toml", "-o", "s.json").stdout
    assert f"\\x1b[2JHere: {SHEET}" in shown
    assert re.search(r"spawn_curve +lean", shown)
    assert "1,000 tokens in (100 cached), 12,050 out (12,000 thinking), $0.1466" in shown
    printed = json.loads(doctrine("ask", "bc26", "p.toml", "--json").stdout)
    assert printed["sheet"] == json.loads(doctrine("check", "bc26", "s.json", "--json").stdout)
    assert server.requests[0]["messages"][0]["content"] == doctrine("brief", "bc26").stdout
    assert (len(server.requests), (tmp_path / "cache").exists()) == (2, False)
    assert "exists already" in doctrine("ask", "bc26", "p.toml", "-o", "s.json", expect=2).stderr


def test_ask_fails_aloud_if_no_sheet_comes(server, doctrine):
    server.scripts["m"] = [says("I would rather talk.")]
    done = doctrine("ask", "bc26", "openai:m", expect=2)
    assert ("I would rather talk." in done.stdout, len(server.requests)) == (True, 1)
    assert "gave no sheet: unparsable" in done.stderr
    assert "needs a model" in doctrine("ask", "bc26", "standard", expect=2).stderr


def test_shipped_prompts_dictate_no_knob():
    prompts = list(ROOT.glob("doctrines/**/*.prompt.md"))
    assert len(prompts) >= 3
    assert not any(name in path.read_text() for path in prompts for name in describe(GAME.knobs))
