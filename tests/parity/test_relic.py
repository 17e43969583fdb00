import json

import pytest
from websockets.exceptions import InvalidStatus

from doctrine.games import load_game
from doctrine.games.relic.play import RelicPlay
from doctrine.games.relic.rules.constants import ITEM_NAMES
from doctrine.games.relic.rules.geometry import action_name, action_named
from doctrine.games.relic.rules.turn import PRIVATE
from doctrine.games.relic.rules.validity import legal_actions
from doctrine.games.relic.wording import SIDES, tile_name
from tests.reference import REFERENCE, read_lines, reference_files
from tests.server.serving import HOST_TOKEN, serving

SIDE = [*SIDES, None]
WITH_TILE = "attack scan_trap trap_placed trap_triggered fire_damage wall_placed buff_picked_up"
DETAILS = {
    "invalid_action": "reason",
    "placement_failed": "reason",
    "relic_dropped": "cause",
    "buff_picked_up": "buff",
}


def map_document(recorded):
    return {"name" if key == "id" else key: value for key, value in recorded.items()}


def recorded_event(event):
    visibility = f"private_{SIDE[event.actor]}" if event.kind == PRIVATE else "public"
    found = {"type": event.kind, "actor": SIDE[event.actor], "vis": visibility}
    if event.kind == "move":
        found |= {"from": tile_name(event.origin), "to": tile_name(event.tile)}
        found |= {"dashed": bool(event.detail), "step": event.amount}
    if event.kind in ("attack", "damage"):
        found["amount"] = event.amount
    if event.kind in WITH_TILE.split():
        found["at"] = tile_name(event.tile)
    return found | ({DETAILS[event.kind]: event.detail} if event.kind in DETAILS else {})


def recorded_state(position):
    def fighter(side):
        own = position.fighters[side]
        known = [trap.tile for trap in position.traps if trap.owner != side and trap.is_known]
        return {
            "pos": tile_name(own.tile),
            "hp": own.health,
            "carrying": position.carrier == side,
            "knocked_out": own.is_out,
            "trap_stun": own.is_stunned,
            "inv": dict(zip(ITEM_NAMES, own.items, strict=True)),
            "known_traps": sorted(map(tile_name, known)),
            "scanned_opponent": own.has_scanned_rival,
            "invalid_count": own.invalid_count,
            "sees_opponent": position.sees_rival(side),
        }

    return {
        "turn": position.turn,
        "winner": SIDE[position.winner],
        "replay": position.is_void(),
        "blue": fighter(0),
        "red": fighter(1),
        "relic": {
            "pos": tile_name(position.relic) if position.carrier < 0 else None,
            "carrier": SIDE[position.carrier],
            "last_known": tile_name(position.relic),
            "dropped_turn": position.dropped_in if position.dropped_in >= 0 else None,
        },
        "walls": sorted(tile_name(tile) for tile in range(81) if position.walls[tile]),
        "traps": [[tile_name(trap.tile), SIDE[trap.owner]] for trap in position.traps],
        "buffs": {tile_name(tile): buff for tile, buff in position.buffs},
    }


@pytest.mark.parametrize("path", reference_files("relic", "*.jsonl.xz"))
def test_recorded_games_replay_exactly(path):
    for game in read_lines(path):
        play = RelicPlay(load_game("relic").parse_map(map_document(game["map"]), "it").layout())
        assert recorded_state(play.position) == game["start"]
        for number, turn in enumerate(game["turns"]):
            place = f"game {game['id']}, turn {number}"
            for side, name in enumerate(SIDES):
                legal = list(map(action_name, legal_actions(play.position, side)))
                assert legal == turn["legal"][name], place
                apparent = set(map(action_name, play.controller(side).legal))
                assert apparent == {*legal, *turn.get("looks_legal", {}).get(name, ())}, place
            play.resolve([action_named(turn["submitted"][name]) for name in SIDES])
            resolved = [action_name(action) for action in play.last_turn.resolved]
            assert resolved == [turn["resolved"][name].upper() for name in SIDES], place
            assert list(map(recorded_event, play.last_turn.events)) == turn["events"], place
            assert recorded_state(play.position) == turn["state"], place
        assert SIDE[play.position.winner] == game["winner"]
        assert play.outcome() is not None


def scenarios():
    found = [
        pytest.param(scenario, id=f"relic-{path.stem}-{scenario['name']}")
        for path in sorted((REFERENCE / "relic").glob("http*.json"))
        for scenario in json.loads(path.read_text())["scenarios"]
    ]
    return found or reference_files("relic", "http*.json")


def condition(state):
    slots, game = state["lobby"]["slots"].values(), state["current_game"]
    return {
        "phase": state["phase"],
        "paused": state["paused"],
        "game": state["match"]["game_number"],
        "turn": game["turn"],
        "score": list(state["match"]["score"].values()),
        "joined": [slot["connected"] for slot in slots],
        "ready": [slot["ready"] for slot in slots],
        "pending": state["diagnostics"]["pending_actions"],
        "strikes": list(state["diagnostics"]["invalid_attempts"].values()),
        "pos": [player["position"] for player in game["full_board_state"]["players"].values()],
    }


def take_step(server, step):
    if "sleep" in step:
        server.let_pass(step["sleep"])
    elif "ws" in step:
        with server.socket(f"/ws?player={step['ws']}", HOST_TOKEN) as socket:
            socket.recv()
            socket.send(json.dumps(step["send"]))
            assert json.loads(socket.recv())["type"] == step["reply"]
    elif "ws_connect" in step:
        try:
            with server.socket(step["ws_connect"], HOST_TOKEN):
                accepted = True
        except InvalidStatus:
            accepted = False
        assert accepted == step["accepted"]
    else:
        body = json.dumps(step["body"]) if "body" in step else step.get("raw_body")
        headers = {"Content-Type": step.get("content_type", "application/json")}
        # A poll that must not be held may ask for the longest wait, which no slow reply reaches.
        path, wait = step["path"], 1
        if step.get("held") is False:
            path, wait = path.replace("wait=1s", "wait=30s"), 30
        reply = server.http.request(step["method"], path, content=body, headers=headers)
        assert reply.status_code == step["status"]
        if "held" in step:
            assert (reply.elapsed.total_seconds() > 0.95 * wait) == step["held"]


@pytest.mark.parametrize("scenario", scenarios())
def test_recorded_exchanges_get_the_same_answers(tmp_path, scenario):
    flags = ["--duel", "--turn-seconds", scenario["turn_seconds"]]
    with serving(tmp_path, *flags, hand_clock=True) as server:
        for number, step in enumerate(scenario["steps"]):
            print(number, step)
            take_step(server, step)
            assert condition(server.state("admin", HOST_TOKEN)) == step["after"]
