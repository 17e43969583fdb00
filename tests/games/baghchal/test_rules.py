import pytest
from hypothesis import given, strategies

from doctrine.games.baghchal.chassis.standard import Weights
from doctrine.games.baghchal.maps import LAIRS
from doctrine.games.baghchal.rules.geometry import image_of_pieces
from doctrine.games.baghchal.rules.position import SHEEP, TIGERS, Baghchal
from doctrine.kit.sim.position import NOBODY, random_move
from doctrine.kit.sim.random import Random
from doctrine.kit.sim.search import UNDECIDED, Search
from tests.games.boards import perft, play_names


def position_of(board, in_hand, mover):
    def bits(sign):
        return sum(1 << 6 * (4 - n // 5) + n % 5 for n, each in enumerate(board) if each == sign)

    return Baghchal(bits("T"), bits("S"), in_hand, mover)


def random_position(seed, plies):
    position, random = LAIRS[0].position(), Random(seed)
    for _ in range(plies):
        if not (later := position.after(random_move(position, random))).ending():
            position = later
    return position


@pytest.mark.parametrize(
    ("board", "in_hand", "mover", "counts"),
    [
        ("T...T...............T...T", 20, SHEEP, [21, 252, 5052, 68204, 1304788]),
        ("S.ST.SST..S..SS....STSS.T", 10, SHEEP, [11, 94, 954, 8785, 81847, 719292]),
        ("S...TTSSS.SSSSSSSSSSSTSTS", 2, SHEEP, [4, 7, 22, 26, 147, 260]),
        ("SSS.S.SSSSSSTSS..T.SSSTTS", 0, TIGERS, [7, 97, 544, 6580, 44463, 535166]),
        ("SSSS.TSSTSSSSSSSTSSSSTSSS", 0, SHEEP, [2, 2, 14, 10, 52, 93]),
        ("TSSSTT.SSSSTSSSSSSSSSSSSS", 0, TIGERS, [3, 5, 9, 38, 86, 548]),
    ],
)
def test_perft(board, in_hand, mover, counts):
    position = position_of(board, in_hand, mover)
    assert [perft(position, depth + 1, 0) for depth in range(len(counts))] == counts


def test_the_tables_keys_merge_exactly_the_symmetric_positions():
    level, counts = [LAIRS[0].position()], []
    for _ in range(4):
        later = (each.after(move) for each in level for move in each.legal_moves())
        level = list({each.key()[0]: each for each in later}.values())
        counts.append(len(level))
    assert counts == [5, 33, 354, 2709]


@given(strategies.integers(0, 10**6), strategies.integers(0, 60), strategies.integers(0, 7))
def test_a_stored_move_fits_every_image(seed, plies, symmetry):
    one = random_position(seed, plies)
    pieces = (image_of_pieces(each, symmetry) for each in (one.tigers, one.sheep))
    other = Baghchal(*pieces, one.in_hand, one.mover)
    (key, turn), (other_key, other_turn) = one.key(), other.key()
    assert key == other_key
    carried = {other.source_of(one.image_of(m, turn), other_turn) for m in one.legal_moves()}
    assert carried == set(other.legal_moves())


@given(strategies.integers(0, 10**6), strategies.integers(10, 36))
def test_the_search_agrees_with_plain_minimax(seed, plies):
    weights = Weights(threats=60, room=10, traps=50, centre=5, rim=15)

    def minimax(position, depth):
        if (verdict := position.verdict()) != UNDECIDED:
            return verdict
        if depth == 0:
            return weights.value(position)
        return max(-minimax(position.after(move), depth - 1) for move in position.legal_moves())

    position, search = random_position(seed, plies), Search(weights, 400, 0)
    search.next_placement(position, Random(1))
    assert search.value == minimax(position, search.depth)


def test_the_third_occurrence_draws_and_the_search_sees_the_second():
    position = position_of("TSSSSSSSSSSSSS.SS..TTSS.T", 0, SHEEP)
    shuffle = "b2c2 e2e3 c2b2 e3e2"
    assert (play_names(position, shuffle).ending(), position.verdict()) == ("", 0)
    assert (play_names(position, shuffle).ending(), position.winner()) == ("repetition", NOBODY)


def test_the_limit_on_moves_draws():
    assert play_names(LAIRS[0].position(2), "c3 a1a2").ending() == "round_limit"
