"""Every game passes `check_game`, and works with the harness. The toy is registered too."""

import jsonschema
import pytest
from hypothesis import given, settings, strategies

from doctrine.errors import UsageError
from doctrine.games import game_names, load_game
from doctrine.kit.game import SCAFFOLD, STANDARD
from doctrine.kit.knobs import describe
from doctrine.kit.testing import check_game
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import open_document, open_replay
from doctrine.match.play import play_game, play_match
from doctrine.match.replay import write_replay
from doctrine.match.results import UNFINISHED
from doctrine.match.verify import verify
from doctrine.seats.brief import reply_schema, write_brief
from doctrine.seats.local import local_entry, shipped_names
from doctrine.sheets.sheet import make_sheet, sheet_schema
from tests.helpers import entry, legal_knobs, plan_for, replay_of, short_plan


@pytest.fixture(params=game_names(), scope="module")
def game(request):
    return load_game(request.param)


def standards(plan):
    return [entry(plan.game)] * plan.seats


def test_the_suite_covers_a_real_game_and_the_toy():
    assert {"bc26", "toy"} <= set(game_names())


def test_knobs_are_explained_and_their_schema_takes_the_defaults(game):
    schema = sheet_schema(game)
    jsonschema.Draft202012Validator.check_schema(schema)
    sheet = make_sheet(game, {})
    for form in (sheet.model_dump(), sheet.sheet):
        jsonschema.validate(form, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"sheet": {"no_such_knob": 1}}, schema)


def test_every_shipped_seat_and_alias_loads(game):
    names = shipped_names(game)
    assert {STANDARD, SCAFFOLD, *game.aliases.values()} <= set(names)
    for name in [*names, *game.aliases]:
        assert local_entry(game, name).sheet.game == game.name
    assert local_entry(game, STANDARD).sheet.sheet == make_sheet(game, {}).sheet


def test_the_game_keeps_the_kits_contract(game):
    check_game(game, short_plan(game).options.model_dump())


def test_too_few_or_too_many_seats_are_refused(game):
    for seats in (game.fewest_seats - 1, len(game.sides) + 1):
        with pytest.raises(UsageError, match="seats"):
            plan_for(game, seats=seats)


def test_each_seat_takes_each_side_in_turn(game):
    plan = plan_for(game)
    for seat in range(plan.seats):
        assert {plan.sides(n)[seat] for n in range(plan.seats)} == set(range(plan.seats))


def test_each_seats_brief_has_its_own_sides_and_every_knob_and_map(game):
    plan = plan_for(game)
    for seat in range(plan.seats):
        brief = write_brief(plan, seat, "Win.")
        assert all(name in brief for name in describe(game.knobs))
        for number, game_map in enumerate(plan.maps):
            side = game.sides[plan.sides(number)[seat]]
            assert f"Game {number + 1}: you are side {side} on" in brief
            assert game_map.card() in brief
    jsonschema.validate(make_sheet(game, {}).model_dump(exclude={"game"}), reply_schema(game))


def test_a_match_is_a_pure_function(game):
    plan = short_plan(game, games=2)
    assert replay_of(plan, standards(plan)) == replay_of(plan, standards(plan))


def test_another_seed_is_another_game_on_the_same_map(game):
    plans = [short_plan(game, seed=seed, maps=game.map_names()[:1]) for seed in range(5)]
    assert len({play_game(plan, 0, standards(plan)).chain[-1] for plan in plans}) == 5


@settings(max_examples=3)
@given(data=strategies.data())
def test_any_legal_sheets_give_sound_results(game, data):
    seats = data.draw(strategies.integers(game.fewest_seats, len(game.sides)))
    plan = short_plan(game, seed=data.draw(strategies.integers(0, 99)), seats=seats)
    results = play_match(plan, [entry(game, **data.draw(legal_knobs(game))) for _ in range(seats)])
    assert sum(result.faults for result in results.games) == 0
    for seat, score in enumerate(results.scores):
        won = sum(result.winner == seat for result in results.games)
        points = sum(result.points[seat] for result in results.games)
        assert score == pytest.approx(100 * won + points / len(results.games))


def test_results_follow_the_seat_whatever_its_side(game):
    plan = short_plan(game, games=game.fewest_seats)
    entries = [entry(game, SCAFFOLD)] * (plan.seats - 1) + [entry(game)]
    results = play_match(plan, entries)
    for result in results.games:
        assert result.winner == result.points.index(max(result.points)) == plan.seats - 1
    assert results.winner == plan.seats - 1


def test_a_take_back_restores_the_earlier_state(game):
    plan = short_plan(game)
    logged = play_game(plan, 0, standards(plan))
    earlier = logged.chain[:-5]
    logged.take_back(5)
    assert logged.chain == earlier
    assert not logged.is_over()


def test_a_replay_survives_the_disk_and_verifies(game, tmp_path):
    plan = short_plan(game)
    replay = replay_of(plan, standards(plan))
    write_replay(tmp_path / "match.json", replay)
    opened = open_replay(tmp_path / "match.json")
    assert opened.replay == replay
    verdict = verify(opened)
    assert (verdict.mismatch, verdict.rederived) == (None, True)


def test_an_unfinished_game_is_a_replay_too(game):
    plan = short_plan(game)
    logged = LoggedPlay(plan, 0)
    players = logged.players(standards(plan))
    for _ in range(4):
        logged.step(players)
    replay = replay_of(plan, standards(plan), [logged])
    assert (replay.results.winner, replay.results.games[0].end_reason) == (None, UNFINISHED)
    assert verify(open_document(replay, "memory")).mismatch is None
