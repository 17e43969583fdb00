"""`doctrine serve` as a real process on loopback."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.helpers import HANG_SECONDS, ROOT

HOST_TOKEN = "a-token-for-the-tests"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Server:
    def __init__(self, process, http, log):
        self.process, self.http, self.log = process, http, log
        self.url = str(http.base_url).rstrip("/")

    def printed(self, pattern):
        while not (found := re.search(pattern, line := self.process.stdout.readline())):
            assert line, self.log.read_text()
        return found[1]

    def let_pass(self, seconds):
        """Move the hand clock, and wait until the duel has acted on it."""
        print(seconds, file=self.process.stdin, flush=True)
        self.printed(r"The time is (\S+)")

    def create(self, game="relic", **more):
        """Give the match's number and the seats' tokens."""
        made = self.http.post(
            "/api/matches", json={"game": game, **more}, headers=bearer(HOST_TOKEN)
        )
        assert made.status_code == 201, made.text
        return made.json()["id"], [seat["token"] for seat in made.json()["seats"]]

    def submit(self, token, text="{}"):
        return self.http.post("/api/seat/sheet", content=text, headers=bearer(token))

    def finished(self, match):
        for _ in range(HANG_SECONDS // 60):
            status = self.http.get(f"/api/matches/{match}?wait=60").json()
            if status["state"] not in ("waiting", "playing"):
                break
        assert status["state"] == "finished"
        return status["results"]

    def socket(self, path="/ws", token="", **more):
        address = self.url.replace("http", "ws") + path
        headers = bearer(token) if token else {}
        return connect(
            address, additional_headers=headers, proxy=None, open_timeout=HANG_SECONDS, **more
        )

    def state(self, role="spectate", token=""):
        with self.socket(f"/ws?player={role}", token) as socket:
            return json.loads(socket.recv())["state"]


@contextmanager
def serving(folder, *arguments, token=HOST_TOKEN, hand_clock=False):
    program = [ROOT / "tests/server/hand_clock.py"] if hand_clock else ["-m", "doctrine"]
    command = [sys.executable, *program, "serve", "--port", "0", *map(str, arguments)]
    log, environment = folder / "server.log", os.environ | {"DOCTRINE_HOST_TOKEN": token}
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            port = re.search(r":(\d+),", process.stdout.readline())
            assert port, log.read_text()
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port[1]}", timeout=HANG_SECONDS, trust_env=False
            ) as http:
                http.get("/healthz")
                yield Server(process, http, log)
        finally:
            process.terminate()
    assert "Traceback" not in log.read_text(), log.read_text()
