"""`doctrine serve` as a real process on loopback."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.helpers import HANG_SECONDS, ROOT
from tests.league.leagues import wait_until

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

    def tournament(self, *names, game="bc26", **terms):
        """Give a new tournament of short games, which those with these names have joined."""
        short = {"rounds": 2, "pairs": 2, "maps": ["pantry"], "options": {"round_limit": 30}}
        made = self.http.post(
            "/api/tournaments", json={"game": game, **short, **terms}, headers=bearer(HOST_TOKEN)
        )
        assert made.status_code == 201, made.text
        return Tournament(self, made.json(), names)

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


class Tournament:
    def __init__(self, server, made, names):
        self.server, self.made, self.api = server, made, f"/api/tournaments/{made['id']}"
        self.page = self.api.removeprefix("/api")
        self.entrants = {name: self.join(name).json() for name in names}

    def join(self, name):
        headers = bearer(self.made["invitation"])
        return self.server.http.post(f"{self.api}/entrants", json={"name": name}, headers=headers)

    def submit(self, name, **sheet):
        return self.server.submit(self.entrants[name]["token"], json.dumps(sheet))

    def seat(self, name):
        return self.server.http.get("/api/seat", headers=bearer(self.entrants[name]["token"]))

    def as_host(self, path, method="POST"):
        return self.server.http.request(method, self.api + path, headers=bearer(HOST_TOKEN))

    def get(self, path=""):
        return self.server.http.get(self.api + path).json()

    def play_round(self):
        number = self.as_host("/close").json()["round"]
        return self.finished_round(number)

    def finished_round(self, number):
        def is_finished():
            time.sleep(0.1)
            found = self.get()
            assert found["error"] is None, self.server.log.read_text()
            return len(found["rounds"]) >= number

        wait_until(is_finished)
        return self.get(f"/rounds/{number}")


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
