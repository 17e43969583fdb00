from itertools import pairwise, product

import pytest

from doctrine.games.reversi.knobs import ReversiKnobs
from doctrine.kit.knobs import describe
from doctrine.kit.sim.position import NOBODY
from tests.games.boards import mean_measure

SQUARES = list(product(range(8), range(8)))
CORNERS = list(product((0, 7), (0, 7)))


def near(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def stat(name, ply):
    return lambda game: game[min(ply, len(game) - 1)].stats(0)[name]


def lead_in_moves(game):
    return sum(len(each.legal_moves()) * (-1 if each.mover else 1) for each in game[10:45])


def beside_empty_corners(diagonal):
    def count(game):
        return sum(
            before.owner_at(*corner) == before.owner_at(x, y) == NOBODY
            and after.owner_at(x, y) == 0
            for before, after in pairwise(game[:46])
            for corner in CORNERS
            for x, y in SQUARES
            if near(corner, (x, y)) and (x in (1, 6) and y in (1, 6)) == diagonal
        )

    return count


def frontier(game):
    empty = [square for square in SQUARES if game[31].owner_at(*square) == NOBODY]
    return sum(game[31].owner_at(*s) == 0 and any(near(s, e) for e in empty) for s in SQUARES)


# What rises (1) or falls (-1) as a knob goes from its least to its most.
EFFECTS = {
    "mobility": (lead_in_moves, 1),
    "corners": (stat("corners", 50), 1),
    "x_squares": (beside_empty_corners(diagonal=True), -1),
    "c_squares": (beside_empty_corners(diagonal=False), -1),
    "edges": (stat("edge_discs", 35), 1),
    "frontier": (frontier, -1),
    "stability": (stat("stable_discs", 50), 1),
    "discs": (stat("discs", 21), 1),
    "count_discs_at": (stat("discs", 21), 1),
}


@pytest.mark.parametrize("knob", describe(ReversiKnobs).values(), ids=lambda knob: knob.name)
def test_each_knob_moves_what_it_names(knob):
    measure, direction = EFFECTS[knob.name]
    rival = "scaffold" if knob.name in ("corners", "stability") else "standard"
    least, most = (
        mean_measure("reversi", {knob.name: value}, 0, measure, level=2, rival=rival)
        for value in (knob.low, knob.high)
    )
    assert direction * (most - least) > 0.1 * max(abs(least), abs(most))
