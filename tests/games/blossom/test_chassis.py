import json
from itertools import combinations, product
from statistics import fmean

import pytest

from doctrine.games.blossom.knobs import BlossomKnobs
from doctrine.kit.knobs import describe
from tests.games.boards import mean_measure, pairs_of, win_rate

NAMESAKES = {"cuts": "by_cut", "circles": "by_circle", "tentacles": "by_territory"}


@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.study)])
def test_the_styles_are_distinct_and_none_rules(pool, count):
    wins, stats, first = {}, {style: [] for style in NAMESAKES}, []
    for one, other in combinations(NAMESAKES, 2):
        pairs = pairs_of(pool, "blossom", one, other, count)
        wins[one, other], wins[other, one] = win_rate(pairs), 1 - win_rate(pairs)
        for pair, leg in product(pairs, (0, 1)):
            game = pair.games[leg]
            stats[one].append(game.stats[leg])
            stats[other].append(game.stats[1 - leg])
            first.append(0.5 if game.winner is None else game.sides[game.winner] == "first")
    print(f"\n{wins}\nthe first side wins {fmean(first):.1%}")
    assert 0.45 < fmean(first) < 0.55
    for style, rule in NAMESAKES.items():
        own, captured = (fmean(each[key] for each in stats[style]) for key in (rule, "captured"))
        print(f"{style}: {own / captured:.0%} of {captured:.1f} captures a game")
        assert own > captured / 2
        assert min(wins[style, other] for other in NAMESAKES if other != style) <= 0.7


def final(name):
    return lambda game: game[-1].stats(0)[name]


def own_cells(position):
    return {cell for cell in product(range(16), range(16)) if position.owner_at(*cell) == 0}


def early(measure):
    return lambda game: measure(game[14], *own_cells(game[0]))


def nearness(position, home):
    return (
        fmean(-max(abs(15 - home[0] - x), abs(15 - home[1] - y)) for x, y in own_cells(position))
        + 16
    )


def joints(position, _home):
    cells = own_cells(position)
    return sum((x + 1, y) in cells for x, y in cells) + sum((x, y + 1) in cells for x, y in cells)


def guards(game):
    [(x, y)] = own_cells(game[0])
    ring = {(x + dx, y + dy) for dx, dy in product((-1, 0, 1), repeat=2)}
    return fmean(len(ring & own_cells(position)) for position in game[10:60:5])


# What rises as a knob goes from its least to its most, and the sheet in which that shows.
EFFECTS = {
    "circles": (final("by_circle"), {"opportunism": 0}),
    "cuts": (final("by_cut"), {"opportunism": 0}),
    "tentacles": (final("cells_claimed"), {"opportunism": 0}),
    "opportunism": (final("by_cut"), {"cuts": 0}),
    "advance": (early(nearness), {"cuts": 0, "tentacles": 0}),
    "solidity": (early(joints), {}),
    "home_guard": (guards, {}),
    "overlays": (final("overlays"), {}),
}


@pytest.mark.parametrize("knob", describe(BlossomKnobs).values(), ids=lambda knob: knob.name)
@pytest.mark.study
def test_each_knob_moves_what_it_names(knob):
    measure, sheet = EFFECTS[knob.name]
    found = [
        mean_measure("blossom", sheet | {knob.name: value}, 0, measure, games=20, rival="cuts")
        for value in knob.choices or (knob.low, knob.high)
    ]
    assert found == sorted(found)
    assert found[-1] > 1.08 * found[0]


def test_four_seats_play_and_the_scorecard_has_each_rule(doctrine):
    command = ["match", "blossom", "cuts", "circles", "tentacles", "standard", "--games", 1]
    assert "by circle   by cut   by territory" in doctrine(*command).stdout
    [game] = json.loads(doctrine(*command, "--json").stdout)["games"]
    assert sum(stats["stones"] for stats in game["stats"]) == 256
