"""What the placement games share: the strategy contract, the driver and the search."""

import json
import tomllib

import pytest

from doctrine import MapError, UsageError
from doctrine.games import load_game, load_map
from doctrine.kit.boards.play import Note
from doctrine.kit.sim.position import PASS, RandomStrategy
from doctrine.kit.sim.random import Random
from doctrine.match.opening import open_document
from doctrine.match.play import play_game
from doctrine.match.verify import verify
from doctrine.seats.local import local_entry, shipped_names
from doctrine.viewer.transcript import write_transcript
from tests.games.boards import histories, pairs_of, win_rate
from tests.helpers import code_block, entry, plan_for, replay_of

NAMES = ["baghchal", "blossom", "reversi"]
SEARCHING = ["baghchal", "reversi"]


@pytest.mark.parametrize("name", NAMES)
def test_shipped_strategies_keep_the_contract(name):
    game = load_game(name)
    sheets = [local_entry(game, seat).sheet.knobs(game) for seat in shipped_names(game)]
    makers = [RandomStrategy, *(lambda k=k: game.strategy(k, game.options()) for k in sheets)]
    [positions] = histories(name, {}, 0, 1, rival="scaffold")
    for position in positions[:-1]:
        before = position.digest()
        for make in makers:
            move, again = (make().next_placement(position, Random(5)) for _ in range(2))
            assert move == again
            assert move in (position.legal_moves() or [PASS])
            assert position.digest() == before


def misbehaving(answer):
    class Misbehaving:
        def next_placement(self, state, random):
            state.play(state.legal_moves()[0] if state.legal_moves() else PASS)
            return answer

    return Misbehaving


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (None, "passed, though"),
        (10**30, "no move"),
        (True, "no move"),
        ("z0", "no move"),
        (-7, "no move"),
    ],
)
def test_a_fault_is_told_and_a_legal_move_is_played(name, answer, told):
    game = load_game(name)
    plan = plan_for(game, games=1)
    replay = replay_of(plan, [entry(game, misbehaving(answer)), entry(game, "scaffold")])
    opened = open_document(replay, "memory")
    faults = [
        line for line in write_transcript(opened, [0]).splitlines() if line.startswith("FAULT:")
    ]
    assert told in faults[0]
    assert len(faults) == min(101, replay.results.games[0].faults)
    assert verify(opened).mismatch is None


@pytest.mark.parametrize("answer", [0, "A1"])
def test_an_illegal_move_is_named(answer):
    game = load_game("reversi")
    logged = play_game(plan_for(game), 0, [entry(game, misbehaving(answer))] * 2)
    assert logged.play.events()[0].text.startswith("tried the illegal move a1; ")


@pytest.mark.parametrize("name", NAMES)
def test_the_transcript_has_a_line_a_turn(name):
    game = load_game(name)
    plan = plan_for(game, games=1)
    logged = play_game(plan, 0, [entry(game)] * 2)
    position, turns = (
        logged.plan.game.start(plan.map_of(0), plan.world_seed(0), 2, plan.options).position,
        1,
    )
    for move in logged.play.moves[:-1]:
        mover = position.mover
        position.play(move)
        turns += position.mover != mover
    text = write_transcript(open_document(replay_of(plan, [entry(game)] * 2), "memory"), [0])
    assert text.count("\nRound ") == turns
    assert (" nodes, value " in text) == (name in SEARCHING)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("count", [30, pytest.param(1000, marks=pytest.mark.study)])
def test_seeds_give_different_games_with_no_fault(pool, name, count):
    games = [pair.games[0] for pair in pairs_of(pool, name, "standard", "standard", count)]
    print(f"\n{name}: {len({game.hash for game in games})} different games of {count}")
    assert len({game.hash for game in games}) >= 0.95 * count
    assert not any(game.faults for game in games)


@pytest.mark.parametrize("name", NAMES)
def test_both_games_of_a_pair_start_from_the_same_random_plies(name):
    game = load_game(name)
    plan, plies = plan_for(game, **game.pair_options), game.pair_options["opening_plies"]
    seats = [entry(game), entry(game, "scaffold")]
    there, back = (play_game(plan, 0, each).play.moves for each in (seats, seats[::-1]))
    assert there[:plies] == back[:plies]
    assert there != back


@pytest.mark.parametrize("name", SEARCHING)
@pytest.mark.parametrize(("level", "pairs"), [(2, 30), (3, 20), (4, 10), (5, 5)])
@pytest.mark.parametrize("times", [1, pytest.param(10, marks=pytest.mark.study)])
@pytest.mark.study
def test_each_level_beats_the_one_below(pool, name, level, pairs, times):
    seats = f"standard@level={level}", f"standard@level={level - 1}"
    rate = win_rate(pairs_of(pool, name, *seats, pairs * times))
    print(f"\n{name}: level {level} wins {rate:.0%} of {2 * pairs * times} games")
    assert rate > 0.5


@pytest.mark.parametrize("name", SEARCHING)
def test_a_search_keeps_its_budget_and_falls_back_on_a_whole_shallower_one(name):
    game = load_game(name)
    logged = play_game(plan_for(game, level=2), 0, [entry(game)] * 2)
    notes = [Note.read(step.notes) for step in logged.steps[4:]]
    assert max(note.nodes for note in notes) == 300
    assert min(note.depth for note in notes) >= 1

    def answer(position, nodes):
        options = type("Options", (), {"nodes": nodes, "level": 3})
        strategy = game.strategy(game.knobs(), options)
        return strategy.next_placement(position, Random(1)), strategy.depth, strategy.value

    position = next(histories(name, {}, 0, 1))[20]
    answers = {answer(position, nodes) for nodes in range(50, 3000, 50)}
    assert len(answers) == len({depth for _, depth, _ in answers}) > 1


def test_a_level_belongs_to_a_seat_and_never_to_a_sheet(doctrine, tmp_path):
    (tmp_path / "deep.json").write_text('{"level": 5}')
    assert "no such knob" in doctrine("check", "reversi", "deep.json", expect=2).stderr
    doctrine("match", "reversi", "mason@Level=1", "standard", "-o", "m.json")
    assert "exactly the logged actions" in doctrine("verify", "m.json").stdout
    assert "mason@level=1 standard" in doctrine("transcript", "m.json").stdout
    for name, seat in (("reversi", "standard@level=6"), ("blossom", "standard@level=2")):
        with pytest.raises(UsageError, match="level"):
            local_entry(load_game(name), seat)


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("blossom", '{Width: "12", height: 10,}', '{"width": 99}'),
        (
            "baghchal",
            '{"tigers": ["A1", " b2", "c3", "d4"]}',
            '{"tigers": ["a1", "a1", "b1", "c1"]}',
        ),
        (
            "reversi",
            json.dumps({"rows": [". . x o . . . ."] * 8}),
            json.dumps({"rows": ["XXXXXXXX"] * 8}),
        ),
    ],
)
def test_a_typed_map_plays_or_is_refused(tmp_path, name, good, bad):
    game, path = load_game(name), tmp_path / "my map (2).json"
    path.write_text(good)
    assert play_game(plan_for(game, maps=[path]), 0, [entry(game)] * 2).play.faults() == 0
    path.write_text(bad)
    with pytest.raises(MapError, match="my map"):
        load_map(game, str(path))


@pytest.mark.parametrize("name", NAMES)
def test_the_docs_chassis_plays(doctrine, tmp_path, name):
    (tmp_path / "greedy.py").write_text(code_block("extending.md", "python"))
    command = f"compare {name} standard scaffold --chassis 0=greedy:Greedy --games 6 --json"
    found = json.loads(doctrine(*command.split()).stdout)
    assert (found["faults"], found["seats"][0]["chassis"]) == (0, "greedy:Greedy")


def test_the_docs_game_works_from_a_package_of_its_own(doctrine, tmp_path, watch):
    (tmp_path / "noughts.py").write_text(code_block("extending.md", "python", 2))
    points = tomllib.loads(code_block("extending.md", "toml"))["project"]["entry-points"]
    info = tmp_path / "noughts-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: noughts\nVersion: 1\n")
    [(name, target)] = points["doctrine.games"].items()
    (info / "entry_points.txt").write_text(f"[doctrine.games]\n{name} = {target}\n")
    assert "Three in a line win" in doctrine("brief", "noughts").stdout
    assert "standard is better" in doctrine("compare", "noughts", "standard", "scaffold").stdout
    doctrine("match", "noughts", "standard", "scaffold", "-o", "m.json")
    doctrine("verify", "m.json")
    doctrine("view", "m.json", "-o", "m.html")
    assert "Noughts and crosses" in watch(tmp_path / "m.html", "round=3").text()
