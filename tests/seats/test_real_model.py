"""A real model, served by llama.cpp on loopback, writes both sheets. Run by `make test-model`."""

import json
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.model
FOLDER = ROOT / "build" / "model"


@pytest.fixture
def base_url():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = f"--host 127.0.0.1 --port {port} -c 8192 -np 1 --seed 1 -n 600 --offline --no-ui"
    command = [FOLDER / "llama/bin/llama-server", "-m", FOLDER / "smol.gguf", *settings.split()]
    with (
        (FOLDER / "server.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(300):
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://127.0.0.1:{port}/health").is_success:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_two_real_model_seats_play_a_match(base_url, doctrine, tmp_path):
    match = "match bc26 llamacpp:smol@loyalist llamacpp:smol@opportunist --deadline 1500 -o m.json"
    done = doctrine(*match.split(), LLAMACPP_BASE_URL=base_url)
    replay = json.loads((tmp_path / "m.json").read_text())
    print(done.stderr, done.stdout, *(r for s in replay["seats"] for r in s["replies"]), sep="\n")
    assert [seat["fallback"] for seat in replay["results"]["seats"]] == [None, None]
    assert all(calls[0]["output_tokens"] > 50 for calls in replay["run"]["calls"])
    doctrine("verify", "m.json")
