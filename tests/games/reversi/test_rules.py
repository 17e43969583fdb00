import pytest
from hypothesis import given, strategies

from doctrine.games import load_game
from doctrine.games.reversi.maps import STARTS
from doctrine.games.reversi.rules.position import Reversi
from doctrine.kit.boards.play import Note
from doctrine.kit.sim.position import NOBODY, PASS, random_move
from doctrine.kit.sim.random import Random
from doctrine.match.play import play_game
from tests.games.boards import perft, play_names
from tests.helpers import entry, plan_for

HISTORIC, OTHELLO = STARTS


@pytest.mark.parametrize(
    ("start", "opening", "counts"),
    [
        (OTHELLO, "", [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]),
        (HISTORIC, "d4 d5 e4 e5", [4, 14, 68, 292, 1690, 9696, 64794, 450012]),
        (HISTORIC, "", [4, 12, 24, 24, 96, 320, 1536, 6624, 38208, 220736, 1477440]),
    ],
)
def test_perft(start, opening, counts):
    position = play_names(start.position(), opening)
    assert [perft(position, depth + 1, 1) for depth in range(len(counts))] == counts


def test_the_opening_allows_only_the_centre():
    position = play_names(HISTORIC.position(), "d5 e5")
    assert sorted(map(position.name_of, position.legal_moves())) == ["d4", "e4"]


@given(seed=strategies.integers(0, 10**9))
def test_a_corner_is_never_turned_and_stable_discs_only_grow(seed):
    position, random = HISTORIC.position(), Random(seed)
    while not position.ending():
        before, position = position, position.after(random_move(position, random))
        for corner in ((0, 0), (0, 7), (7, 0), (7, 7)):
            assert before.owner_at(*corner) in (NOBODY, position.owner_at(*corner))
        for side in (0, 1):
            assert position.stats(side)["stable_discs"] >= before.stats(side)["stable_discs"]
    assert sum(position.points()) == 100


def test_empty_squares_go_to_the_winner_and_a_pass_must_be_forced():
    position = Reversi("-" * 26 + "OXX---" + "---XX---" + "-" * 24, 1)
    assert not position.is_legal(PASS)
    position = Reversi("XO" + "-" * 25 + "XX------XX" + "-" * 27, 1)
    assert (position.legal_moves(), position.is_legal(PASS), position.ending()) == ([], True, "")
    play_names(position, "pass c1")
    assert (position.ending(), position.winner(), position.points()) == ("most_discs", 0, [100, 0])


def test_only_level_5_searches_the_opening():
    game = load_game("reversi")

    def opening(level, seed):
        logged = play_game(plan_for(game, seed=seed, level=level), 0, [entry(game)] * 2)
        return tuple(logged.play.moves[:4]), Note.read(logged.steps[0].notes).depth

    drawn = [opening(1, seed) for seed in range(40)]
    assert len({moves for moves, _ in drawn}) > 12
    assert {depth for _, depth in drawn} == {0}
    assert opening(5, 1)[1] > 5
