import pytest

from doctrine.errors import UsageError
from doctrine.games import load_game
from doctrine.match.play import play_match
from doctrine.match.replay import write_replay
from tests.helpers import entry, plan_for, replay_of

GAME = load_game("bc26")
TOY = load_game("toy")


@pytest.mark.parametrize(
    ("winners", "over"),
    [
        ([], False),
        ([0], False),
        ([1, 1], True),
        ([0, 1], False),
        ([0, None], False),
        ([0, 1, 0], True),
    ],
)
def test_a_best_of_three_stops_at_two_nil(winners, over):
    assert plan_for(GAME).is_over(winners) is over


def test_a_number_of_games_is_played_in_full():
    assert not plan_for(GAME, games=3).is_over([0, 0])


def test_the_seed_picks_three_different_maps():
    picks = [tuple(game_map.name for game_map in plan_for(GAME, seed).maps) for seed in range(20)]
    assert all(len(set(pick)) == 3 for pick in picks)
    assert len(set(picks)) >= 18


def test_no_map_that_was_asked_for_is_dropped():
    assert plan_for(GAME, maps=GAME.map_names()[:5]).games == 5
    with pytest.raises(UsageError, match="need at least 2 games"):
        plan_for(GAME, maps=GAME.map_names()[:2], games=1)


def test_equal_sheets_are_not_mirror_images():
    [game] = play_match(plan_for(GAME, games=1, round_limit=100), [entry(GAME)] * 2).games
    assert game.stats[0] != game.stats[1]


def test_a_level_match_has_no_winner():
    results = play_match(plan_for(TOY, round_limit=3), [entry(TOY, greed=1)] * 3)
    assert [game.winner for game in results.games] == [None] * 3
    assert results.winner is None


@pytest.mark.parametrize("policy", ["retaliate_only", "on_first_contact"])
def test_a_full_three_game_replay_is_under_a_megabyte(tmp_path, policy):
    plan = plan_for(GAME, maps=["prairie", "catacombs", "creamery"], games=3)
    replay = replay_of(plan, [entry(GAME, backstab_policy=policy, cat_engagement="avoid")] * 2)
    write_replay(tmp_path / "match.json", replay)
    assert sum(game.rounds for game in replay.results.games) > 5000
    assert (tmp_path / "match.json").stat().st_size < 1_000_000
