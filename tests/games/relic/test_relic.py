import json
from statistics import fmean

import pytest
from hypothesis import given, strategies

from doctrine import MapError
from doctrine.games import load_game
from doctrine.games.relic.play import RelicPlay
from doctrine.games.relic.rules.geometry import FAR, NOWHERE, action_named, steps_from
from doctrine.kit.knobs import describe
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.play import play_game
from tests.games.boards import pairs_of, win_rate
from tests.helpers import code_block, entry, plan_for

GAME = load_game("relic")


def staged(blue, red, *turns, **more):
    arena = GAME.parse_map({"name": "stage", "starts": {"blue": blue, "red": red}, **more}, "it")
    play = RelicPlay(arena.layout())
    for actions in turns:
        play.resolve([action_named(action) for action in actions.split(", ")])
    return play


def test_a_controller_holds_nothing_hidden():
    play = staged("A5", "G5", "WAIT, PLACE_TRAP G4", bushes=["G5"])
    blue, red = play.controller(0), play.controller(1)
    assert (blue.seen.traps, blue.events, blue.seen.fighters[1].tile) == ([], [], NOWHERE)
    assert (len(red.seen.traps), len(red.events)) == (1, 1)


def test_a_placement_on_an_unknown_trap_is_lost_but_no_fault():
    play = staged("C3", "E3", "WAIT, PLACE_TRAP D3", "PLACE_WALL D3, WAIT")
    assert (play.happenings[-1].detail, play.faults()) == ("not_empty", 0)
    assert staged("C3", "E3", "HEAL, WAIT").faults() == 1


def test_a_blow_on_the_base_denies_the_win_and_the_cap_draws():
    play = staged("C5", "A4", "MOVE_WEST, WAIT", "MOVE_WEST, ATTACK", relic="B5")
    assert play.outcome() is None
    play.resolve([action_named("WAIT")] * 2)
    assert (play.outcome().winner, play.points()) == (0, [100, 0])
    assert staged("A5", "I5", *["WAIT, WAIT"] * 100).outcome().winner is None


@given(strategies.integers(0, 10**6))
def test_random_play_keeps_the_invariants(seed):
    logged = LoggedPlay(plan_for(GAME, seed=seed), 0)
    players = logged.players([entry(GAME, "scaffold")] * 2)
    while not logged.is_over():
        logged.step(players)
        position = logged.play.position
        assert all(0 <= f.health <= 10 and min(f.items) >= 0 for f in position.fighters)
        assert all(
            steps_from(b, position.walls)[position.relic] < FAR for b in position.layout.bases
        )


@pytest.mark.parametrize(
    "wrong", [{"walls": ["E5"]}, {"walls": ["D5", "F5", "E4", "E6"]}, {"fire": ["J1"]}]
)
def test_an_unplayable_map_is_refused(wrong):
    with pytest.raises(MapError):
        GAME.parse_map({"name": "bad", **wrong}, "it")


@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.study)])
def test_seeds_give_different_games(count):
    plans = (plan_for(GAME, seed=seed, maps=["courtyard"]) for seed in range(count))
    hashes = {play_game(plan, 0, [entry(GAME)] * 2).chain[-1] for plan in plans}
    print(f"\nrelic: {len(hashes)} different games of {count}, on one map")
    assert len(hashes) >= 0.95 * count


def test_standard_beats_scaffold(pool):
    assert win_rate(pairs_of(pool, "relic", "standard", "scaffold", 40)) > 0.95


def counted(kind, actor=0):
    return lambda play: sum((e.kind, e.actor) == (kind, actor) for e in play.happenings)


def damage_taken(play):
    return sum(e.amount for e in play.happenings if (e.kind, e.actor) == ("damage", 0))


def first_to_the_relic(play):
    return next((e.actor == 0 for e in play.happenings if e.kind == "relic_picked_up"), 0)


def in_bushes(play):
    moves = [e for e in play.happenings if (e.kind, e.actor) == ("move", 0)]
    return fmean(play.position.layout.bushes[e.tile] for e in moves)


def scans(play):
    return 1 - play.position.fighters[0].items[2]


def dashes(play):
    return sum((e.actor, e.detail) == (0, "dash") for e in play.happenings)


# What rises (1) or falls (-1) as a knob goes from its least to its most.
EFFECTS = {
    "haste": (first_to_the_relic, 1),
    "aggression": (counted("attack"), 1),
    "caution": (damage_taken, -1),
    "ambush": (in_bushes, 1),
    "trapping": (counted("trap_placed"), 1),
    "walling": (counted("wall_placed"), 1),
    "scanning": (scans, 1),
    "thrift": (dashes, -1),
    "wariness": (counted("attack"), -1),  # it is countering the obvious that lands blows
}


@pytest.mark.parametrize("knob", describe(GAME.knobs).values(), ids=lambda knob: knob.name)
@pytest.mark.study
def test_each_knob_moves_what_it_names(knob):
    measure, direction = EFFECTS[knob.name]

    def mean(value):
        found = []
        for seed in range(40):
            plan, entries = plan_for(GAME, seed=seed, games=1), [entry(GAME)] * 2
            entries[plan.sides(0).index(0)] = entry(GAME, **{knob.name: value})
            found.append(measure(play_game(plan, 0, entries).play))
        return fmean(found)

    least, most = mean(knob.low), mean(knob.high)
    assert direction * (most - least) > 0.08 * max(least, most)


def test_the_docs_chassis_plays(doctrine, tmp_path):
    (tmp_path / "own.py").write_text(code_block("relic.md", "python"))
    command = "match relic standard standard --chassis 0=own:Restless --games 1 --json"
    [game] = json.loads(doctrine(*command.split()).stdout)["games"]
    assert (game["winner"], game["faults"]) == (1, 0)
