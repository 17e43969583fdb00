"""Seats such as `standard,haste=100` and `random`, wherever a sheet is taken."""

import json
import re
import sys

import pytest
from hypothesis import given, strategies

import doctrine as api
from doctrine import DoctrineError, LeagueError
from doctrine._util.text import spelt
from doctrine.games import load_game
from doctrine.league.league import load_league
from doctrine.seats.local import built_in_entry, local_entry
from doctrine.seats.seating import read_seat, read_seats
from doctrine.seats.weights import weights_text
from tests.helpers import GAMES, legal_knobs
from tests.league.leagues import rows, run_league, stored_games, write_league

RELIC, REVERSI, BC21 = map(load_game, ("relic", "reversi", "bc21"))


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(game, *seats):
    return [seat.name for seat in read_seats(game, seats)]


@pytest.mark.parametrize("name", GAMES)
@given(data=strategies.data())
def test_changes_are_read_however_they_are_typed_and_the_name_seats_them_again(name, data):
    game = load_game(name)
    drawn = data.draw(legal_knobs(game))
    knobs = data.draw(strategies.lists(strategies.sampled_from(list(drawn)), unique=True))
    changed = {knob: drawn[knob] for knob in knobs}
    form = data.draw(strategies.sampled_from([",{}={}", " , {} = {} ", ',"{}"="{}"', ",{}='{}',"]))
    case = data.draw(strategies.sampled_from([str, str.upper, str.title]))
    typed = "tuned1" + "".join(form.format(knob, spelt(v)) for knob, v in changed.items())
    entry = local_entry(game, case(typed))
    assert entry.sheet.sheet == local_entry(game, "tuned1").sheet.sheet | changed
    assert local_entry(game, entry.name) == entry


PIECES = ["standard", "random", "scaffold", "edges", "level", "ollama:", ".json", ".toml", "2"]


@given(strategies.lists(strategies.sampled_from([*PIECES, *',,@==-/" \n\0', "x" * 300])))
def test_any_text_is_a_seat_or_a_refusal(pieces):
    try:
        told = names(REVERSI, "".join(pieces))[0]
    except DoctrineError as error:
        told = str(error)
    assert told


@pytest.mark.parametrize(
    ("game", "typed", "complaint"),
    [
        ("relic", "standard,hast=1", 'Did you mean "haste"?'),
        ("relic", "standard,haste=101", "from 0 to 100"),
        ("relic", "standard,haste=", "from 0 to 100"),
        ("relic", "standard,haste=1,Haste=1", "more than once"),
        ("relic", "standard,haste,thrift=x,zeal=1", "has 3 problems"),
        ("relic", "standard,runner", "write KNOB=VALUE, or a space"),
        ("relic", "standard haste=1", "as one word"),
        ("relic", "standard@haste=1", "a comma in place of the @"),
        ("relic", "standrd,haste=1", 'Did you mean "standard"?'),
        ("relic", "gone.json,haste=1", "gone.json: cannot read"),
        ("relic", "gone,haste=1.json", "gone,haste=1.json: cannot read"),
        ("relic", "scaffold,haste=1", "does not play from knobs"),
        ("relic", "random#2", "random, random2, random3"),
        ("relic", "openai:x,haste=1", "a model writes its own sheet"),
        ("relic", "mock:random@runner,haste=1", "a model writes its own sheet"),
        ("relic", "openai:x,temperature=1", "in a policy file"),
        ("relic", "policy.toml,haste=1", "is a policy"),
        ("relic", "a\0.toml", "null character"),
        # From Python 3.14 on, a name that is too long for a file is just one that does not exist.
        ("relic", "x" * 300, "too long" if sys.version_info < (3, 14) else "neither a file"),
        ("bc26", "standard,cheese_ferry_ratio=0,5", '"0,5" is not allowed'),
        ("bc26", "standard,backstab_round=1,200", '"1,200" is not allowed'),
        ("bc26", "standard,round_limit=5", "--option"),
        ("reversi", "standard,level=2", "Write @level=VALUE"),
        ("reversi", "standard@level=2,edges=1@level=3", 'not "@level=3"'),
    ],
)
def test_a_bad_change_is_refused_with_the_cure(game, typed, complaint):
    with pytest.raises(DoctrineError, match=re.escape(complaint)):
        read_seat(load_game(game), typed)


def test_weights_have_no_knobs_to_change(tmp_path):
    game = load_game("baghchal")
    (tmp_path / "net.json").write_text(weights_text(game, [0] * game.learner.weight_count, {}))
    with pytest.raises(DoctrineError, match="net does not play from knobs"):
        local_entry(game, "net.json,tiger_room=0")


@pytest.mark.parametrize(
    "name",
    ["a,b.json", "a=1.json", "standard,haste=100", "a@b=c", "ab:c.json", "random", "x,y=1/z"],
)
def test_a_file_keeps_its_name_whatever_that_holds(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"haste": 7}')
    for seat in read_seats(RELIC, [name, name, f"{name},thrift=9"]):
        assert seat.sheet.sheet["haste"] == 7
    assert seat.sheet.sheet["thrift"] == 9


def test_a_models_id_may_hold_commas():
    assert read_seat(RELIC, "vllm:a,b,revision=2").rungs[0].model_id == "a,b,revision=2"


def test_changes_go_with_a_seats_own_option_in_either_order():
    one, other = read_seats(REVERSI, ["mason,edges=-5@level=2", "mason@level=2,edges=-5"])
    assert one == other
    assert (one.name, one.options) == ("mason,edges=-5@level=2", {"level": 2})
    assert one.sheet.sheet["edges"] == -5


def test_the_notes_tell_of_the_changes_and_their_order_does_not_alter_the_seal(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"notes": "Slow. " * 46, "motto": "Never run."}))
    one, other = read_seats(RELIC, ["a.json,thrift=0,haste=99", "a.json,haste=99,thrift=0"])
    assert one.sheet.notes.startswith("Changed: haste=99, thrift=0. Before that: Slow.")
    assert (len(one.sheet.notes), one.sheet.motto) == (280, "")
    assert one.sheet.seal() == other.sheet.seal()


def test_ratios_are_settled_after_the_changes_and_the_user_is_told(tmp_path, doctrine):
    (tmp_path / "a.json").write_text('{"slanderer_ratio": 80, "muck_ratio": 80}')
    mended = local_entry(BC21, "a.json,muck_ratio=20").settled(BC21)
    assert (mended.sheet.sheet["slanderer_ratio"], mended.repairs) == (80, ())
    assert "scaled down to 33 and 67" in doctrine("check", "bc21", "standard,muck_ratio=90").stderr
    draws = [local_entry(BC21, f"random{number}") for number in range(30)]
    assert [draw.settled(BC21) for draw in draws] == draws


def test_each_repeat_of_random_is_another_sheet_under_the_name_that_seats_it_again():
    seats = read_seats(RELIC, ["random", "Random", "random2", "random"])
    assert [seat.name for seat in seats] == ["random", "random3", "random2", "random4"]
    assert len({str(seat.sheet.sheet) for seat in seats}) == 4
    assert [local_entry(RELIC, seat.name) for seat in seats] == seats
    assert local_entry(RELIC, "random1").sheet == seats[0].sheet


def test_a_changed_random_sheet_is_the_same_draw():
    changed, plain = read_seats(RELIC, ["random,haste=100", "random"])
    assert changed.sheet.sheet == plain.sheet.sheet | {"haste": 100}


def test_a_repeat_of_random_never_becomes_a_users_file(tmp_path):
    (tmp_path / "random2").write_text("{}")
    assert names(RELIC, "random", "random") == ["random", "random3"]


def test_a_games_own_random_comes_first(monkeypatch):
    monkeypatch.setattr(type(RELIC), "aliases", {"random": "scaffold"})
    assert names(RELIC, "random", "random") == ["scaffold", "scaffold"]


def test_the_draws_never_change_since_stored_leagues_depend_on_them():
    seals = {
        "baghchal": "4558278c",
        "bc20": "ec3decfb",
        "bc21": "715bf52c",
        "bc26": "6acb847d",
        "blossom": "188ed46d",
        "relic": "70178c12",
        "reversi": "5d2d9725",
    }
    assert {
        name: local_entry(load_game(name), "random").sheet.seal()[:8] for name in seals
    } == seals


def test_a_built_in_seat_is_never_a_file(tmp_path):
    for name in ("mine.json", "random", "standard,haste=1"):
        (tmp_path / name).write_text('{"haste": 7}')
    assert built_in_entry(RELIC, "mine.json,thrift=1") is None
    assert built_in_entry(RELIC, "random").sheet.notes == "Random sheet 1."
    assert built_in_entry(RELIC, "standard,haste=1").sheet.sheet["haste"] == 1


def test_a_match_with_such_seats_verifies_against_them(doctrine):
    seats = ["standard,haste=100", "random"]
    results = api.play_match("relic", *seats, games=1, replay="m.json")
    assert [seat["name"] for seat in results["seats"]] == seats
    for seat in seats:
        doctrine("verify", "m.json", "--sheet", seat)
    doctrine("verify", "m.json", "--sheet", "standard,haste=99", expect=1)


def test_the_lab_takes_such_seats(doctrine):
    arguments = ("relic", "random,haste=1", "--against", "standard,thrift=0", "random2")
    printed = doctrine("effects", *arguments, "--knob", "haste", "--games", 2, "--workers", 1)
    assert "random,haste=1 against standard,thrift=0, random2" in printed.stdout


def test_variants_and_random_sheets_enter_a_league_side_by_side_and_it_resumes(tmp_path, pool):
    entrants = ["standard,spawn_curve=swarm", "standard,spawn_curve=lean", "random", "random"]
    path = write_league(tmp_path, entrants, pairs=1, rounds=20)
    table, _ = run_league(path, pool)
    assert set(rows(table)) == {"standard", *entrants, "random2"}
    played = stored_games(path)
    run_league(path, pool)
    assert stored_games(path) == played


def test_in_a_league_a_minus_sign_tells_entrants_apart_and_spelling_does_not(tmp_path):
    def load(*entrants):
        (tmp_path / "l.toml").write_text(f'games = "reversi"\nentrants = {json.dumps(entrants)}')
        return load_league(tmp_path / "l.toml").roster.divisions[0].entrants

    assert len(load("standard,edges=50", "standard,edges=-50")) == 3
    with pytest.raises(LeagueError, match="listed twice"):
        load("standard,edges=50", "Standard, Edges = 50.0")
