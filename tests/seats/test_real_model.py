"""A real model writes the sheets, on llama.cpp and on Ollama. Run by `make test-model`."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.helpers import ROOT
from tests.league.leagues import write_league

pytestmark = pytest.mark.model
FOLDER = ROOT / "build" / "model"
OLLAMA = FOLDER / "ollama/bin/ollama"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, environment=None):
    with (
        (FOLDER / f"{command[0].name}.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=environment) as server,
    ):
        try:
            for _ in range(300):
                with suppress(httpx.TransportError):
                    httpx.get(f"http://127.0.0.1:{port}/", trust_env=False)
                    break  # it may still be loading, which a seat must wait out
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def llama_server(context):
    port = free_port()
    settings = f"--host 127.0.0.1 --port {port} -c {context} -np 1 --offline --no-ui"
    return serving(
        [FOLDER / "llama/bin/llama-server", "-m", FOLDER / "smol.gguf", *settings.split()], port
    )


@pytest.fixture
def llamacpp(monkeypatch):
    with llama_server(8192) as url:
        monkeypatch.setenv("LLAMACPP_BASE_URL", f"{url}/v1")
        yield url


@pytest.fixture
def ollama(tmp_path, monkeypatch):
    """Its default context is smaller than a brief, as its usual one is than a model's thinking."""
    port = free_port()
    environment = os.environ | {
        "HOME": str(tmp_path),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": "512",
    }
    (tmp_path / "Modelfile").write_text(f"FROM {FOLDER / 'smol.gguf'}")
    with serving([OLLAMA, "serve"], port, environment) as url:
        create = [OLLAMA, "create", "smol"]
        subprocess.run(create, cwd=tmp_path, env=environment, check=True, capture_output=True)
        monkeypatch.setenv("OLLAMA_BASE_URL", f"{url}/v1")
        yield


def policy(tmp_path, name, provider, prompt="default", max_tokens=600):
    text = f'model = "{provider}:smol"\nprompt = "{prompt}"\nmax_tokens = {max_tokens}\n'
    seed = "" if provider == "anthropic" else "seed = 1"
    (tmp_path / f"{name}.toml").write_text(text + seed)
    return f"{name}.toml"


def shown(done):
    print(done.stderr, done.stdout, sep="\n")
    return done


def test_a_match_and_a_league_between_real_model_seats(llamacpp, ollama, doctrine, tmp_path):
    seats = [
        policy(tmp_path, "on-llamacpp", "llamacpp", "loyalist"),
        policy(tmp_path, "on-ollama", "ollama", "opportunist"),
    ]
    shown(doctrine("match", "bc26", *seats, "--deadline", 1500, "-o", "m.json"))
    replay = json.loads((tmp_path / "m.json").read_text())
    assert [seat["fallback"] for seat in replay["results"]["seats"]] == [None, None]
    for calls in replay["run"]["calls"]:
        assert calls[0]["input_tokens"] > 1000  # the whole brief
        assert calls[0]["output_tokens"] > 50
    doctrine("verify", "m.json")

    more = 'samples = 2\nconcurrent_calls = 1\ndeadline = 1500\nmaps = ["pantry"]'
    path = write_league(tmp_path, seats, more, rounds=500)
    shown(doctrine("league", "run", path))
    table = json.loads(doctrine("league", "table", path, "--json").stdout)
    assert table["complete"]
    assert [row["samples"] for row in table["rows"] if row["name"] != "standard"] == [2, 2]


def test_anthropics_stream_is_read_from_a_real_server(llamacpp, doctrine, tmp_path):
    seat = policy(tmp_path, "p", "anthropic", max_tokens=20)
    setting = {"ANTHROPIC_BASE_URL": llamacpp, "ANTHROPIC_API_KEY": "any"}
    done = shown(doctrine("ask", "bc26", seat, "--json", expect=2, **setting))
    answer = json.loads(done.stdout)
    assert answer["reply"]
    assert "cut off by max_tokens of 20" in answer["failure"]


def test_a_real_server_answers_as_an_openai_one(llamacpp, doctrine, tmp_path):
    seat = policy(tmp_path, "p", "openai", max_tokens=20)
    setting = {"OPENAI_BASE_URL": f"{llamacpp}/v1", "OPENAI_API_KEY": "any"}
    answer = json.loads(doctrine("ask", "bc26", seat, "--json", expect=2, **setting).stdout)
    assert (answer["reply"][0], answer["calls"][0]["output_tokens"]) == ("{", 20)


def test_a_real_context_that_is_too_small_is_named(doctrine):
    with llama_server(1024) as url:
        done = shown(
            doctrine("ask", "bc26", "llamacpp:smol", expect=2, LLAMACPP_BASE_URL=f"{url}/v1")
        )
    assert "--ctx-size" in done.stderr
