"""What a release offers to programs, seen from outside: names, routes, JSON keys and play.

`python -m tests.pins tests/released/VERSION` writes a release's pins, and keeps any that exist.
"""

import ast
import base64
import hashlib
import importlib
import json
import lzma
import random
import shlex
import sys
import tempfile
from pathlib import Path

import typer

import doctrine
from doctrine import kit, providers
from doctrine.adapters import training
from doctrine.cli import app
from doctrine.cli.benchmarks.league import LeagueReport
from doctrine.cli.benchmarks.server import ServerReport
from doctrine.cli.benchmarks.viewer import ViewerReport
from tests.commands import run_command
from tests.seats.fake_provider import KEY, URL_VARIABLES, FakeProvider, says
from tests.server.serving import HOST_TOKEN, Tournament, bearer, serving

GAMES = ["baghchal", "bc20", "bc21", "bc26", "blossom", "relic", "reversi"]
GAMES_WITH_CONTROLLERS = ["bc20", "bc21", "bc26", "relic"]
RANDOM_MATCHES = 4
RELEASES = Path(__file__).parent / "released"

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
    "options bc26",
    "ask relic openai:m",
    "exam questions --limit 1",
    "exam run mock:random --limit 1 --practice 1 --workers 1",
    "exam table",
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

        def ask(method, path, label="", by_chance=(), **more):
            reply = server.http.request(method, path, **more)
            kind = reply.headers["content-type"].partition(";")[0]
            keys = key_paths(reply.json()) if kind == "application/json" else []
            keys = [key for key in keys if not any(part in key for part in by_chance)]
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
        _run_a_tournament(server, ask)
        for path, methods in server.http.get("/openapi.json").json()["paths"].items():
            for method, route in methods.items():
                parameters = [each["name"] for each in route.get("parameters", [])]
                found[f"documented: {method} {path}"] = parameters
    return found


def _run_a_tournament(server, ask):
    host, api = bearer(HOST_TOKEN), "/api/tournaments/1"
    by_chance = ("highlights[]", "events[]", "stats[]")  # the server draws a round's seed
    terms = {"game": "relic", "name": "Cup", "rounds": 2, "pairs": 2, "round_seconds": 600}
    terms |= {"maps": ["thicket"], "options": {}}
    made = ask("POST", "/api/tournaments", json=terms, headers=host).json()
    joined = ask("POST", f"{api}/entrants", json={"name": "a"}, headers=bearer(made["invitation"]))
    entrant = bearer(joined.json()["token"])
    ask("POST", "/api/seat/sheet", "an entrant's sheet", content="{}", headers=entrant)
    ask("POST", f"{api}/close", headers=host)
    Tournament(server, made, []).finished_round(1)
    ask("GET", "/api/seat", "an entrant's seat", headers=entrant)
    ask("GET", "/api/seat/brief", "an entrant's brief", headers=entrant)
    for path in ("/api/tournaments", api, f"{api}/status", f"{api}/rounds/1", "/tournaments/1"):
        ask("GET", path, by_chance=by_chance)
    game = ask("GET", f"{api}/rounds/1/games?entrant=a").json()[0]["id"]
    ask("GET", f"{api}/rounds/1/games/{game}/replay", "a tournament's replay", by_chance)
    for path in ("invitation", "entrants/1/link"):
        ask("POST", f"{api}/{path}", headers=host)
    ask("DELETE", f"{api}/entrants/1", headers=host)
    ask("POST", f"{api}/end", headers=host)


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def surface():
    """List each command's flags, and the names that a user's own chassis works with."""
    found = {
        name: [flag for each in command.params for flag in each.opts if flag.startswith("-")]
        for name, command in commands()
    }
    for name in ("bc20", "bc21", "bc26", "relic"):
        controller = importlib.import_module(f"doctrine.games.{name}.rules.controller").Controller
        constants = importlib.import_module(f"doctrine.games.{name}.rules.constants")
        found[f"{name} controller"] = [each for each in dir(controller) if each[0] != "_"]
        found[f"{name} constants"] = [e for e in dir(constants) if e.isupper() and e[0] != "_"]
    return found


def bench_keys():
    """The long benchmarks are not run, so their keys are read from their models."""
    reports = {"--league": LeagueReport, "--server": ServerReport, "--viewer": ViewerReport}
    return {flag: list(report.model_fields) for flag, report in reports.items()}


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
    found = {module.__name__: module.__all__ for module in (doctrine, kit, providers, training)}
    bases = {name: getattr(kit, name) for name in ("BoardGame", "Game", "Play", "Scene")}
    bases |= {"Position": kit.Position(1, 1), "Strategy": kit.Strategy()}
    found |= {f"doctrine.kit:{name}": _public(dir(base)) for name, base in bases.items()}
    for game in GAMES_WITH_CONTROLLERS:
        for part in ("controller", "constants"):
            module = f"doctrine.games.{game}.rules.{part}"
            found[module] = _public(_defined_in(module))
    return found


def play(game, match, folder):
    """Give each game's hash, and a digest of its calls and of the chassis's notes."""
    path = folder / "pinned.json"
    terms = {term: match[term] for term in ("seed", "options", "edition")}
    results = doctrine.play_match(game, *match["seats"], games=2, replay=path, **terms)
    found = []
    for result, record in zip(results["games"], json.loads(path.read_text())["games"], strict=True):
        logs = (lzma.decompress(base64.b64decode(record[log])) for log in ("actions", "notes"))
        found.append(f"{result['hash']} {hashlib.sha256(b''.join(logs)).hexdigest()[:16]}")
    return found


def _matches(game, folder):
    """Have each shipped sheet meet the next, and add random sheets under random house rules."""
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

    def random_house_rules():
        return {rule["name"]: draw.randint(rule["low"], rule["high"]) for rule in house_rules}

    house_rules = [each for each in printed_json(folder, f"options {game}") if each["house_rule"]]
    shipped = shipped_names(rules)
    drawn = [(pair, {}) for pair in zip(shipped, [*shipped[1:], shipped[0]], strict=True)]
    drawn += [
        ((random_sheet(), random_sheet()), random_house_rules()) for _ in range(RANDOM_MATCHES)
    ]
    usual, edition = dict(rules.pair_options), rules.chassis_version()
    return [
        {"seats": seats, "seed": seed, "options": usual | changed, "edition": edition}
        for seed, (seats, changed) in enumerate(drawn, 1)
    ]


def plays(folder):
    """Pin each game's newest edition, unless an earlier release has."""
    earlier = {(game, match["edition"]) for game, match in released_plays()}
    found = {
        game: [
            match | {"games": play(game, match, folder)}
            for match in _matches(game, folder)
            if (game, match["edition"]) not in earlier
        ]
        for game in GAMES
    }
    return {game: matches for game, matches in found.items() if matches}


def released(name):
    """Give one kind of pins, by release."""
    files = sorted(RELEASES.glob(f"*/{name}.json"))
    return {file.parent.name: json.loads(file.read_text()) for file in files}


def released_plays():
    for games in released("plays").values():
        for game, matches in games.items():
            for match in matches:
                yield game, {"edition": "v1"} | match  # release 0.1 had no other, and named none


def _one_item_a_line(document):
    def lines(value):
        if value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(" ".join(value))

    members = (f" {json.dumps(key)}: {lines(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


if __name__ == "__main__":
    makers = {"names": lambda _: names(), "routes": routes, "json_keys": json_keys, "plays": plays}
    makers |= {"surface": lambda _: surface(), "bench_keys": lambda _: bench_keys()}
    Path(sys.argv[1]).mkdir(exist_ok=True)
    for name, make in makers.items():
        if not (path := Path(sys.argv[1], f"{name}.json")).exists():
            with tempfile.TemporaryDirectory() as scratch:
                path.write_text(_one_item_a_line(make(Path(scratch))))
