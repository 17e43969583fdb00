"""What a release offers to programs, seen from outside: names, routes, JSON keys and play.

`python -m tests.pins tests/released/VERSION` writes a release's pins, and keeps any that exist.
"""

import ast
import base64
import hashlib
import json
import lzma
import random
import shlex
import sys
import tempfile
from pathlib import Path

import doctrine
from doctrine import kit
from tests.commands import run_command
from tests.seats.fake_provider import KEY, URL_VARIABLES, FakeProvider, says
from tests.server.serving import HOST_TOKEN, bearer, serving

GAMES = ["baghchal", "bc20", "bc21", "bc26", "blossom", "relic", "reversi"]
GAMES_WITH_CONTROLLERS = ["bc20", "bc21", "bc26", "relic"]
RANDOM_MATCHES = 4

# In order, since later ones read what earlier ones wrote.
COMMANDS = [
    "games",
    "knobs relic",
    "knobs relic --schema",
    "maps relic",
    "check relic runner",
    "brief relic",
    "brief relic --league",
    "match relic runner openai:m --games 1 -o match.json",
    "verify match.json",
    "compare relic runner lurker --games 4 --min-games 4 --workers 1",
    "effects relic runner --knob haste --games 100 --workers 1",
    "tune relic --games 100 --workers 1",
    "revise relic openai:m --rounds 1 --games 4 --workers 1",
    "train baghchal --generations 1 --games 4 --workers 1",
    "league run league.toml --dry-run",
    "league run league.toml --workers 1",
    "league table league.toml",
    "league games league.toml",
    "bench relic",
]
LEAGUE = 'games = ["relic"]\nentrants = ["runner", "openai:m"]\nsamples = 2\npairs = 2\n'


def key_paths(value, prefix=""):
    """List every key of JSON data, as `games[].points`."""
    if isinstance(value, list):
        return sorted({path for each in value for path in key_paths(each, f"{prefix}[]")})
    if isinstance(value, dict):
        inner = [key_paths(each, f"{prefix}.{key}") for key, each in value.items()]
        return sorted({f"{prefix}.{key}" for key in value}.union(*inner))
    return []


def printed_json(folder, command, **environment):
    done = run_command([*shlex.split(command), "--json"], folder, **environment)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return json.loads(done.stdout)


def json_keys(folder):
    (folder / "league.toml").write_text(LEAGUE)
    with FakeProvider().serving() as fake:
        fake.scripts["m"] = [says('{"sheet": {"haste": 70}, "notes": "Run.", "motto": "Go"}')]
        environment = {
            "OPENAI_BASE_URL": fake.url + URL_VARIABLES["OPENAI_BASE_URL"],
            "OPENAI_API_KEY": KEY,
            "DOCTRINE_CACHE": str(folder / "cache"),
        }
        return {each: key_paths(printed_json(folder, each, **environment)) for each in COMMANDS}


def routes(folder):
    """Give each route's status, media type and JSON keys, and the parameters that it documents."""
    found = {}
    with serving(folder, "--duel") as server:

        def ask(method, path, label="", **more):
            reply = server.http.request(method, path, **more)
            kind = reply.headers["content-type"].partition(";")[0]
            keys = key_paths(reply.json()) if kind == "application/json" else []
            found[label or f"{method} {path}"] = [str(reply.status_code), kind, *keys]
            return reply

        wanted = {"game": "relic", "seats": ["a", "b"], "seed": 1, "games": 1, "maps": ["thicket"]}
        wanted |= {"options": {}, "deadline_seconds": 600}
        made = ask("POST", "/api/matches", json=wanted, headers=bearer(HOST_TOKEN)).json()
        first, second = (seat["token"] for seat in made["seats"])
        ask("GET", "/api/seat", headers=bearer(first))
        ask("GET", "/api/seat/brief", headers=bearer(first))
        ask("GET", "/api/seat", "no token")
        ask("POST", "/api/seat/sheet", "bad sheet", content='{"x": 1}', headers=bearer(first))
        ask("POST", "/api/seat/sheet", content="{}", headers=bearer(first))
        submit = f"submit {server.url} runner --wait"
        found["submit"] = key_paths(printed_json(folder, submit, DOCTRINE_SEAT_TOKEN=second))
        for path in ("", "/1?wait=30", "/1/replay", "/2"):
            ask("GET", f"/api/matches{path}")
        for path in ("", "/relic/schema", "/relic/sheets/runner"):
            ask("GET", f"/api/games{path}")
        ask("POST", "/api/games/relic/check", content="{}")
        trial = ask("POST", "/api/games/relic/try?against=scaffold", content="{}").json()
        ask("GET", trial["watch"], "a trial's page")
        for path in ("/", "/home", "/editor", "/matches/1", "/healthz", "/player1?nowait=true"):
            ask("GET", path)
        for slot in "12":
            ask("POST", f"/player{slot}/join", json={"name": slot})
            ask("POST", f"/player{slot}/ready")
        ask("POST", "/player1/action", json={"action": "WAIT", "intent": "Rest"})
        found["/ws"] = key_paths(server.state())
        found["/ws?player=admin"] = key_paths(server.state("admin", HOST_TOKEN))
        ask("POST", "/player1/leave")
        for path, methods in server.http.get("/openapi.json").json()["paths"].items():
            for method, route in methods.items():
                parameters = [each["name"] for each in route.get("parameters", [])]
                found[f"documented: {method} {path}"] = parameters
    return found


def _public(names):
    return [name for name in names if not name.startswith("_")]


def _defined_in(module):
    source = Path(doctrine.__file__).parent.parent.joinpath(*module.split(".")).with_suffix(".py")
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            yield ast.unparse(node.target if isinstance(node, ast.AnnAssign) else node.targets[0])


def names():
    """Give the public names of each public module, and the members of classes that users extend."""
    found = {"doctrine": doctrine.__all__, "doctrine.kit": kit.__all__}
    bases = {name: getattr(kit, name) for name in ("BoardGame", "Game", "Play", "Scene")}
    bases |= {"Position": kit.Position(1, 1), "Strategy": kit.Strategy()}
    found |= {f"doctrine.kit:{name}": _public(dir(base)) for name, base in bases.items()}
    for game in GAMES_WITH_CONTROLLERS:
        for part in ("controller", "constants"):
            module = f"doctrine.games.{game}.rules.{part}"
            found[module] = _public(_defined_in(module))
    return found


def play(game, match, folder, edition=None):
    """Give each game's hash, and a digest of its calls and of the chassis's notes."""
    path = folder / "pinned.json"
    terms = {"seed": match["seed"], "options": match["options"], "edition": edition}
    results = doctrine.play_match(game, *match["seats"], games=2, replay=path, **terms)
    found = []
    for result, record in zip(results["games"], json.loads(path.read_text())["games"], strict=True):
        logs = (lzma.decompress(base64.b64decode(record[log])) for log in ("actions", "notes"))
        found.append(f"{result['hash']} {hashlib.sha256(b''.join(logs)).hexdigest()[:16]}")
    return found


def _matches(game):
    """Have each shipped sheet meet the next, and add random sheets, which reach more knobs."""
    from doctrine.games import load_game
    from doctrine.seats.local import shipped_names

    rules, draw = load_game(game), random.Random(game)

    def random_sheet():
        def value(knob):
            if knob["type"] in ("string", "boolean"):
                return draw.choice(knob.get("enum", [False, True]))
            low, high = knob["minimum"], knob["maximum"]
            return draw.randint(low, high) if knob["type"] == "integer" else draw.uniform(low, high)

        knobs = rules.knobs.model_json_schema()["properties"]
        return {name: value(knob) for name, knob in knobs.items()}

    shipped = shipped_names(rules)
    seats = [*zip(shipped, [*shipped[1:], shipped[0]], strict=True)]
    seats += [(random_sheet(), random_sheet()) for _ in range(RANDOM_MATCHES)]
    options = dict(rules.pair_options)
    return [{"seats": pair, "seed": n, "options": options} for n, pair in enumerate(seats, 1)]


def plays(folder):
    return {
        game: [match | {"games": play(game, match, folder)} for match in _matches(game)]
        for game in GAMES
    }


def _one_item_a_line(document):
    def lines(value):
        if value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(" ".join(value))

    members = (f" {json.dumps(key)}: {lines(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


if __name__ == "__main__":
    makers = {"names": lambda _: names(), "routes": routes, "json_keys": json_keys, "plays": plays}
    for name, make in makers.items():
        if not (path := Path(sys.argv[1], f"{name}.json")).exists():
            with tempfile.TemporaryDirectory() as scratch:
                path.write_text(_one_item_a_line(make(Path(scratch))))
