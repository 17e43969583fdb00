"""The compiled rules against a plain reading of docs/blossom.md, and some positions by hand."""

from itertools import product

import pytest
from hypothesis import given, strategies

from doctrine.games import load_game
from doctrine.games.blossom.maps import Bed
from doctrine.games.blossom.rules.constants import BASE, DOOMED, FRESH
from doctrine.games.blossom.rules.position import Blossom
from doctrine.kit.sim.position import NOBODY, PASS, random_move
from doctrine.kit.sim.random import Random
from tests.games.boards import play_names

SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
AROUND = [*SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1)]


def plus(cell, step, times=1):
    return cell[0] + times * step[0], cell[1] + times * step[1]


def marked(position, mark):
    cells = product(range(position.width), range(position.height))
    return {cell for cell in cells if position.mark_at(*cell) & mark}


def plainly_doomed(position, laid):
    me, bases = position.mover, marked(position, BASE)
    cells = product(range(position.width), range(position.height))
    owner = {cell: position.owner_at(*cell) for cell in cells} | {laid: me}
    fresh = marked(position, FRESH) | {laid}

    def friends(cell, steps):
        return sum(owner.get(plus(cell, step)) == owner[cell] for step in steps)

    prey = {c for c in owner if owner[c] not in (me, NOBODY) and (c in bases or friends(c, AROUND))}
    doomed = set()
    for centre in {plus(laid, step) for step in SIDES} & prey - bases:
        if all(owner.get(plus(centre, step)) == me for step in SIDES):
            doomed |= {centre, *(plus(centre, step) for step in AROUND)} & prey - bases
    for step in AROUND:
        ahead, behind = (
            next(n for n in range(1, 9) if plus(laid, step, s * n) not in fresh) for s in (1, -1)
        )
        for cell in (plus(laid, step, ahead + n) for n in range(3) if ahead + behind - 1 >= 3):
            if cell not in prey or friends(cell, SIDES) >= 2:
                break
            doomed.add(cell)
    parts, open_cells = set(), {cell for cell in owner if owner[cell] != me}
    for start in {plus(laid, step) for step in SIDES} & open_cells:
        part = edge = {start}
        while edge := {plus(c, step) for c in edge for step in SIDES} & open_cells - part:
            part = part | edge
        parts.add(frozenset(part))
    for part in parts if len(parts) > 1 else ():
        meets_border = any(plus(cell, step) not in owner for cell in part for step in SIDES)
        if meets_border and len(part) <= len(owner) // (10 if part & bases else 4):
            doomed |= {cell for cell in part if cell in prey or owner[cell] == NOBODY}
    return doomed


@given(strategies.integers(0, 10**9), strategies.integers(2, 4), strategies.booleans())
def test_any_game_follows_the_written_rules_and_ends(seed, sides, with_bots):
    bed, game = Bed(name="test", width=10, height=11), load_game("blossom")
    position, random = Blossom(10, 11, bed.homes(seed, sides)), Random(seed)
    bots = [game.strategy(game.knobs(overlays="always"), None) for _ in range(sides)]
    while not position.ending():
        mover = position.mover
        move = (bots[mover].next_placement if with_bots else random_move)(position, random)
        doomed = marked(position, DOOMED)
        if move != PASS:
            [laid] = position.squares_of(move)
            doomed = (doomed | plainly_doomed(position, laid)) - {laid}
        before, position = position, position.after(move)
        changed = {
            cell
            for cell in product(range(10), range(11))
            if before.owner_at(*cell) != position.owner_at(*cell)
        } - set(position.squares_of(move))
        if marked(position, FRESH):
            assert (marked(position, DOOMED), changed) == (doomed, set())
        else:
            fallen = {before.owner_at(*cell) for cell in doomed & marked(before, BASE)}
            assert {c for c in changed - doomed if before.owner_at(*c) not in fallen} == set()
            assert all(position.owner_at(*cell) == mover for cell in doomed)
    assert position.ending() != "turn_cap"
    assert position.winner() == NOBODY or position.points()[position.winner()] == max(
        position.points()
    )


def staged(*rows):
    """Lay out the bottom left of a 12x12 board, top row first, with side `a` to move."""
    signs = {(x, y): sign for y, row in enumerate(rows[::-1]) for x, sign in enumerate(row)}
    homes = [
        next((c for c in signs if signs[c] == s), far)
        for s, far in (("A", (11, 11)), ("B", (9, 11)))
    ]
    position = Blossom(12, 12, homes)
    position.laps = 2
    for cell, sign in signs.items():
        if sign in "ab":
            position._give(position.plot.cell_at(*cell), "ab".index(sign))
    return position


def doomed_names(position):
    return sorted(chr(97 + x) + str(y + 1) for x, y in marked(position, DOOMED))


def test_the_opening_is_three_stones_beside_the_base_and_the_first_side_then_has_one():
    position = play_names(Blossom(12, 12, [(2, 2), (9, 9)]), "d4 d3")
    assert "e5" not in map(position.name_of, position.legal_moves())
    assert play_names(position, "b2").mover == 1
    assert play_names(position, "i9 i10 j9 e5").mover == 1
    assert position.placements_left == 3


def test_a_circle_is_pending_earns_a_bonus_and_allows_one_overlay():
    position = play_names(staged("..Ab", ".ab.", "..a.", "...."), "d3")
    assert (doomed_names(position), position.placements_left) == (["c3", "d4"], 3)
    assert position.owner_at(2, 2) == 1
    play_names(position, "c3")
    assert "d4" not in map(position.name_of, position.legal_moves())
    assert play_names(position, "e3 e2").owner_at(3, 3) == 0


@pytest.mark.parametrize("middle", [".aB.", ".ab."], ids=["a base", "an isolated stone"])
def test_a_circle_spares(middle):
    assert doomed_names(play_names(staged("..a.", middle, "..a.", "...."), "d3")) == []


def test_nothing_grows_from_an_isolated_stone():
    position = staged("....", ".a..", "....")
    assert "b3" not in map(position.name_of, position.legal_moves())


def test_a_cut_needs_three_stones_of_this_turn_and_stops_at_a_firm_stone():
    rows = ("......b.", "....b.bb", "Aa...b..", "........")
    assert doomed_names(play_names(staged(*rows), "c2 d2")) == []
    assert doomed_names(play_names(staged(*rows), "c2 d2 e2")) == ["f2"]
    assert doomed_names(play_names(staged(".....b..", "Aa...bb.", "........"), "c2 d2 e2")) == []


def test_a_territory_with_a_base_eliminates_its_side():
    position = staged("aa....b", "b.a...b", "B......")
    assert doomed_names(play_names(position, "c1")) == ["a1", "a2", "b1", "b2"]
    play_names(position, "d1 d2 d3")
    assert (position.ending(), position.winner(), position.points()) == (
        "lone_survivor",
        0,
        [100, 0],
    )


def test_passing_never_ends_a_game_but_the_cap_does():
    position = Blossom(10, 10, [(2, 2), (7, 7)])
    for _ in range(100):
        assert not position.ending()
        position.play(PASS)
    assert (position.ending(), position.winner()) == ("turn_cap", NOBODY)
