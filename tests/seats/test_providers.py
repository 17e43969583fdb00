"""What is sent to each provider, and how its replies, counts and errors are read."""

import json
import re
import sys

import pytest

from doctrine.errors import ProviderError
from doctrine.seats.providers.registry import provider_names
from doctrine.seats.rung import Rung
from tests.helpers import code_block
from tests.seats import provider_rules
from tests.seats.asking import ask, policy
from tests.seats.fake_provider import KEY, SHEET, fails, says

SEATS = [
    *(f"{name}:m" for name in provider_names() if name != "mock"),
    "openai:m-pro",
    "azure:m-pro",
]
PRICES = "prices = {input = 2, output = 12, cached_input = 0.2}"


@pytest.mark.parametrize("seat", SEATS)
def test_a_sheet_comes_back_through_structured_output_with_all_its_tokens(server, tmp_path, seat):
    model = seat.partition(":")[2]
    server.scripts[model] = [says(SHEET, thinks=12_000, reasoning='{"spawn_curve": "swarm"}')]
    entry = ask(policy(tmp_path, seat, PRICES))
    assert (entry.sheet.sheet["spawn_curve"], entry.model) == ("lean", f"{model}-snapshot")
    assert (entry.fallback, entry.repairs, entry.replies) == (None, [], [SHEET])
    [call], sent = entry.calls, server.calls[-1]
    assert (call.input_tokens, call.output_tokens, call.structured) == (1000, 12_050, True)
    parts = (0, 0, 0.1466) if seat == "ollama:m" else (100, 12_000, 0.14642)  # it gives no parts
    assert (call.cached_tokens, call.reasoning_tokens, call.cost) == pytest.approx(parts)
    assert "cheese_ferry_ratio" in str(provider_rules.schema_of(sent))
    assert ("max_completion_tokens" in sent.body) == (seat in ("openai:m", "azure:m"))
    assert [{"role": "user", "content": entry.brief}] in sent.body.values()
    names = {*sent.body, *sent.body.get("options", ())}
    assert not names & {"temperature", "top_p", "seed", "thinking", "think", "reasoning_effort"}


@pytest.mark.parametrize(
    ("bill", "cost"),
    [
        ({"cost": 0.5, "cost_details": {"upstream_inference_cost": 0.5}}, 0.5),
        ({"cost": 0.1, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}}, 2.1),
        ({"cost": 0}, 0),
    ],
)
def test_openrouters_own_cost_comes_before_any_prices(server, tmp_path, bill, cost):
    server.scripts["m"], server.bill = [says(SHEET)], bill
    assert ask(policy(tmp_path, "openrouter:m", PRICES)).calls[0].cost == cost


def test_a_server_that_counts_no_tokens_has_an_unknown_cost(server, tmp_path):
    body = json.dumps({"choices": [{"message": {"content": SHEET}}]})
    server.scripts["m"] = [lambda call: call.respond(200, body)]
    entry = ask(policy(tmp_path, "openai:m", PRICES))
    assert (entry.model, entry.calls[0].cost) == ("m", None)


ADAPTIVE = {"type": "adaptive"}


@pytest.mark.parametrize(
    ("seat", "effort", "thinking", "sent_effort"),
    [
        ("anthropic:claude-opus-4-6", "high", ADAPTIVE, "high"),
        ("anthropic:claude-opus-4-8", "low", ADAPTIVE, "low"),
        ("bedrock:global.anthropic.claude-sonnet-4-6", "max", ADAPTIVE, "max"),
        ("anthropic:claude-haiku-4-5", "medium", {"type": "enabled", "budget_tokens": 8000}, None),
        (
            "vertex:claude-haiku-4-5@20251001",
            "minimal",
            {"type": "enabled", "budget_tokens": 1024},
            None,
        ),
        (
            "anthropic:claude-opus-4-5-20251101",
            "low",
            {"type": "enabled", "budget_tokens": 3200},
            "low",
        ),
        ("anthropic:claude-sonnet-5-6", "high", None, "high"),
        ("anthropic:claude-opus-4-8", "none", {"type": "disabled"}, None),
    ],
)
@pytest.mark.filterwarnings("ignore:The model .* is deprecated")
def test_effort_makes_every_claude_think(server, tmp_path, seat, effort, thinking, sent_effort):
    server.scripts[seat.partition(":")[2]] = [says(SHEET, thinks=700)]
    assert ask(policy(tmp_path, seat, f'effort = "{effort}"')).calls[0].reasoning_tokens == 700
    [request] = server.requests
    assert (request.get("thinking"), request["output_config"].get("effort")) == (
        thinking,
        sent_effort,
    )


@pytest.mark.parametrize(
    ("seat", "member"),
    [
        ("gemini:m", {"reasoning_effort": "low"}),
        ("openrouter:m", {"reasoning": {"effort": "low"}}),
        ("openai:m-pro", {"reasoning": {"effort": "low"}}),
        ("ollama:m", {"think": "low"}),
    ],
)
def test_effort_goes_out_under_each_apis_name(server, tmp_path, seat, member):
    server.scripts[seat.partition(":")[2]] = [says(SHEET)]
    ask(policy(tmp_path, seat, 'effort = "low"'))
    assert member.items() <= server.requests[-1].items()


def test_a_policy_sets_server_key_limit_and_prices(server, tmp_path, monkeypatch):
    server.scripts["m"], server.key = [says(SHEET)], "another-key"
    monkeypatch.setenv("MY_KEY", " another-key\n")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url + "/wrong")
    text = f"""name = "Thinker"\nprompt = "Be bold."\nbase_url = "{server.url}/anthropic/"
        key_env = "MY_KEY"\nmax_tokens = "30000"\nprices = {{input = 3, output = 20}}"""
    entry = ask(policy(tmp_path, "anthropic:m", text))
    assert (entry.name, server.requests[0]["max_tokens"]) == ("Thinker", 30_000)
    assert (entry.calls[0].cost, "Be bold." in entry.brief) == (pytest.approx(0.004), True)


@pytest.mark.parametrize("seat", ["openai:m", "openrouter:m", "vllm:m", "ollama:m"])
def test_sampling_is_sent_and_recorded_with_a_seed_for_each_sample(server, tmp_path, seat):
    server.scripts["m"] = [says(SHEET)]
    entry = ask(policy(tmp_path, seat, "temperature = 0", "top_p = 0.9", "seed = 7"), sample=2)
    sampling, [request] = {"temperature": 0, "top_p": 0.9, "seed": 9}, server.requests
    assert sampling.items() <= request.get("options", request).items()
    assert entry.calls[0].settings == {"max_tokens": 16_000, **sampling}
    assert ("provider" in request) == (seat == "openrouter:m")


@pytest.mark.parametrize(
    ("seat", "extra"),
    [
        ("anthropic:m", {"output_config": {"effort": "low"}}),
        ("openai:m", {"stop": ["\n\n "]}),
        ("ollama:m", {"options": {"top_k": 20}}),
    ],
)
def test_headers_and_extra_body_are_sent_and_no_secret_is_kept(
    server, tmp_path, monkeypatch, seat, extra
):
    secret = "gateway-secret-123"
    monkeypatch.setenv("GATE", secret)
    server.scripts["m"] = [fails(503, f"not {secret}"), says(f"{secret} {SHEET}")]
    body = re.sub(r'"(\w+)":', r"\1 =", json.dumps(extra))
    headers = 'headers = { X-Team = "red", X-Gate-Token = "Bearer ${GATE}" }'
    told = []
    entry = ask(policy(tmp_path, seat, headers, f"extra_body = {body}"), told=told)
    sent = server.calls[-1]
    assert (sent.headers["X-Team"], sent.headers["X-Gate-Token"]) == ("red", f"Bearer {secret}")
    [(name, value)] = extra.items()
    assert value == sent.body[name] or value.items() < sent.body[name].items()
    recorded = entry.calls[0].settings
    assert (recorded["extra_body"], recorded["headers"]["x-gate-token"]) == (
        extra,
        "Bearer ${GATE}",
    )
    [cached] = (tmp_path / "cache").iterdir()
    assert secret not in f"{entry}{told}{cached.read_text()}"


@pytest.mark.parametrize(
    ("seat", "setting", "named"),
    [
        ("anthropic:m", "temperature = 0.5", "temperature was refused"),
        ("anthropic:m", "extra_body = {top_k = 5}", "top_k was refused"),
        ("anthropic:claude-sonnet-5-6", 'effort = "none"', "effort was refused"),
        ("anthropic:claude-haiku-4-5", 'effort = "low"\nmax_tokens = 999', "Raise max_tokens"),
        ("openai:o3", "temperature = 0.5", "temperature was refused"),
        ("openai:m-pro", "seed = 1", "seed was refused"),
        ("gemini:m", "seed = 1", "seed was refused"),
        ("ollama:m", 'effort = "xhigh"', "effort was refused"),
    ],
)
def test_a_refused_setting_stops_with_its_name(server, tmp_path, seat, setting, named):
    server.scripts[seat.partition(":")[2]] = [says(SHEET)]
    with pytest.raises(ProviderError, match=named):
        ask(policy(tmp_path, seat, setting))
    assert all(provider_rules.schema_of(call) for call in server.calls)


def test_a_refusal_that_names_nothing_points_to_the_settings(server, tmp_path):
    server.scripts["m"] = [
        fails(404, "No endpoints found that can handle the requested parameters")
    ]
    with pytest.raises(ProviderError, match="perhaps for top_p"):
        ask(policy(tmp_path, "openrouter:m", "top_p = 0.5"))


@pytest.mark.parametrize("seat", ["anthropic:m", "openai:m", "ollama:m"])
def test_a_server_that_refuses_structured_output_is_asked_without(server, seat):
    server.scripts["m"] = [fails(400, "unknown field"), says(f"Sure!\n```json\n{SHEET}\n```")]
    entry = ask(seat)
    assert (entry.fallback, entry.calls[0].structured) == (None, False)
    assert provider_rules.schema_of(server.calls[1]) is None


def test_a_server_that_knows_only_the_old_token_limit_gets_it(server):
    server.scripts["m"] = [fails(400, "unknown field max_completion_tokens"), says(SHEET)]
    assert ask("openai:m").calls[0].structured
    assert "max_tokens" in server.requests[1]


def test_a_reply_that_anthropic_voids_is_paid_for_but_costs_the_model_no_chance(server):
    void = says('{"spawn_curve": "swarm"}', "unenforced")
    server.scripts["m"] = [void, says("Hm."), says(SHEET)]
    entry = ask("anthropic:m")
    assert [call.outcome for call in entry.calls] == ["discarded", "unparsable", "sheet"]
    assert [len(request["messages"]) for request in server.requests] == [1, 1, 3]
    assert entry.sheet.sheet["spawn_curve"] == "lean"


@pytest.mark.parametrize("finish", [None, "network_error", "function_call_filter: MALFORMED"])
def test_an_empty_reply_that_did_not_end_well_is_not_the_models(server, finish):
    body = json.dumps({"choices": [{"message": {"content": ""}, "finish_reason": finish}]})
    server.scripts["m"] = [lambda call: call.respond(200, body), says(SHEET)]
    assert ask("openrouter:m").fallback is None
    assert [len(request["messages"]) for request in server.requests] == [1, 1]


def test_ollama_gets_extra_settings_where_it_reads_them(server, tmp_path):
    server.scripts["m"] = [says(SHEET)]
    ask(policy(tmp_path, "ollama:m", 'extra_body = {num_ctx = 9000, keep_alive = "1h"}'))
    [request] = server.requests
    assert (request["options"]["num_ctx"], request["keep_alive"]) == (9000, "1h")


def test_a_token_that_the_sdk_fetched_is_not_shown(server):
    server.key = "ya29.made-up-token"
    server.scripts["m"] = [fails(403, f"{server.key} may not")]
    with pytest.raises(ProviderError, match=r"\[key] may not"):
        ask("vertex:m")


def test_a_compatible_server_may_answer_a_stream_in_one_piece(server):
    body = {"content": [{"type": "text", "text": SHEET}], "stop_reason": "end_turn"}
    server.scripts["m"] = [lambda call: call.respond(200, json.dumps(body))]
    assert ask("anthropic:m").replies == [SHEET]


DAILY = [{"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}]
USAGE_LIMIT = "You have reached your specified workspace API usage limits."


@pytest.mark.parametrize(
    ("seat", "act", "told"),
    [
        ("anthropic:m", fails(400, USAGE_LIMIT, type="invalid_request_error"), "quota: "),
        ("anthropic:m", fails(400, "Your credit balance is too low."), "quota: "),
        ("gemini:m", fails(429, "You exceeded your current quota.", details=DAILY), "quota: "),
        ("openrouter:m", fails(403, "Key limit exceeded (total limit).", code=403), "quota: "),
        ("openrouter:m", fails(200, "Insufficient credits", code=402), "quota: HTTP 402"),
        ("openrouter:m", fails(403, "Your input was flagged", code=403), "refused: "),
        (
            "openrouter:m",
            fails(402, "Provider returned error", metadata={"raw": "the backend's own words"}),
            r"quota: .*the backend's own words",
        ),
        ("azure:m", fails(400, "The prompt was filtered.", code="content_filter"), "refused: HTTP"),
        ("azure:m", says("", "filtered"), "refused: the provider's content filter"),
    ],
)
def test_an_error_gets_its_true_class_at_the_first_attempt(server, seat, act, told):
    server.scripts["m"] = [act]
    assert re.match(told, ask(seat).fallback)
    assert len(server.requests) == 1


@pytest.mark.parametrize("seat", ["gemini:m", "openai:m"])
def test_geminis_400_for_a_key_stops_the_command(server, monkeypatch, seat):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/gemini/v1beta/openai")
    server.key = "another"
    with pytest.raises(ProviderError, match=r"key was rejected \(HTTP 400: API key not valid"):
        ask(seat)


def test_vllms_context_error_stops_with_both_cures(server, tmp_path):
    server.scripts["m"], server.context = [says(SHEET)], 8192
    with pytest.raises(ProviderError, match=r"--max-model-len; or.*lower max_tokens"):
        ask("vllm:m")
    assert len(server.requests) == 1
    assert ask(policy(tmp_path, "vllm:m", "max_tokens = 4000")).fallback is None


def test_ollama_gets_the_same_large_context_for_both_calls_and_may_drop_nothing(server):
    server.scripts["m"] = [says("Hm. " * 2000, thinks=9000), says(SHEET, thinks=15_000)]
    assert ask("ollama:m").fallback is None
    sent = {(r["options"]["num_ctx"], r["truncate"], r["shift"]) for r in server.requests}
    assert sent == {(24_576, False, False)}


def test_an_ollama_without_its_native_api_is_asked_all_the_same(server):
    server.scripts["m"], server.hidden_apis = [says(SHEET, thinks=9000)], {"ollama"}
    assert "OLLAMA_CONTEXT_LENGTH" in ask("ollama:m").fallback
    server.scripts["m"] = [says(SHEET)]
    assert ask("ollama:m").fallback is None


def test_azure_takes_the_endpoint_as_its_portal_shows_it(server, monkeypatch):
    monkeypatch.delenv("AZURE_OPENAI_BASE_URL")
    with pytest.raises(ProviderError, match="needs AZURE_OPENAI_ENDPOINT"):
        ask("azure:m")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", f"{server.url}/")
    server.scripts["m"] = [says(SHEET)]
    assert (ask("azure:m").fallback, server.calls[0].path) == (None, "/openai/v1/chat/completions")


def test_a_clouds_url_follows_from_its_region_and_the_models_id(server, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_BEDROCK_BASE_URL")
    monkeypatch.delenv("ANTHROPIC_VERTEX_BASE_URL")
    models = [
        "bedrock:anthropic.claude-haiku-5-5",
        "bedrock:us.anthropic.claude-opus-4-6-v1",
        "vertex:m",
    ]
    assert [Rung(model=model).url() for model in models] == [
        "https://bedrock-mantle.us-east-1.api.aws/anthropic",
        "https://bedrock-runtime.us-east-1.amazonaws.com",
        "https://aiplatform.googleapis.com/v1",
    ]


@pytest.mark.parametrize("path", ["/bedrock", "/bedrock/anthropic"])
def test_bedrock_signs_a_call_with_aws_credentials(server, doctrine, path):
    server.scripts["m"] = [says(SHEET)]
    setting = {"AWS_BEARER_TOKEN_BEDROCK": None, "ANTHROPIC_BEDROCK_BASE_URL": server.url + path}
    assert "AWS credentials" in doctrine("ask", "bc26", "bedrock:m", expect=2, **setting).stderr
    credentials = {"AWS_ACCESS_KEY_ID": "made-up", "AWS_SECRET_ACCESS_KEY": "made-up"}
    doctrine("ask", "bc26", "bedrock:m", **setting, **credentials)
    assert "Credential=made-up/" in server.calls[0].headers["Authorization"]


@pytest.mark.parametrize(
    ("seat", "missing", "cure"),
    [
        ("bedrock:m", "AWS_REGION", "Set AWS_REGION"),
        ("vertex:m", "CLOUD_ML_REGION", "Set CLOUD_ML_REGION"),
        ("vertex:m", "ANTHROPIC_VERTEX_PROJECT_ID", "Set ANTHROPIC_VERTEX_PROJECT_ID"),
        ("vertex:m", "GOOGLE_APPLICATION_CREDENTIALS", "gcloud auth"),
        ("bedrock:m", "boto3", r"pip install '\.\[bedrock]'"),
        ("vertex:m", "google.auth", r"pip install '\.\[vertex]'"),
    ],
)
def test_what_a_cloud_lacks_is_named(server, monkeypatch, seat, missing, cure):
    if missing.isupper():
        monkeypatch.delenv(missing)
    else:
        monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ProviderError, match=cure):
        ask(seat)


def test_a_package_adds_providers_as_the_docs_show(server, doctrine, tmp_path):
    source = code_block("extending.md", "python", -1)
    (tmp_path / "my_package.py").write_text(source + "\nNothing = object\n")
    info = tmp_path / "my_package-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: my-package\nVersion: 1.0\n")
    points = "acme = my_package:Acme\nmy-lab = my_package:Lab\nodd = my_package:Nothing"
    (info / "entry_points.txt").write_text(f"[doctrine.providers]\n{points}\n")
    server.scripts["m"] = [says(SHEET)]
    acme = {"ACME_BASE_URL": f"{server.url}/openai/v1", "ACME_API_KEY": KEY}
    assert "m-snapshot answered" in doctrine("ask", "bc26", "acme:m", **acme).stdout
    assert "swarm" in doctrine("ask", "bc26", "my-lab:m").stdout
    assert "must be a subclass" in doctrine("ask", "bc26", "odd:m", expect=2).stderr
