import json
from itertools import product
from statistics import fmean

import pytest

from doctrine.games.baghchal.chassis.network import INPUTS, UNITS, Network, inputs_of
from doctrine.games.baghchal.knobs import BaghchalKnobs
from doctrine.games.baghchal.rules.position import SHEEP, TIGERS
from doctrine.kit.knobs import describe
from doctrine.kit.sim.random import Random
from tests.games.boards import histories, mean_measure

POINTS = list(product(range(5), range(5)))


def over_placing(measure):
    """Average over the tigers' turns while sheep are being placed."""
    return lambda game: fmean(measure(each) for each in game[5:36:2])


def share_on_rim(side):
    def share(position):
        own = [point for point in POINTS if position.owner_at(*point) == side]
        return fmean(bool({0, 4} & {*point}) for point in own) if own else 0

    return share


def jumps(position):
    return sum(map(position.is_capture, position.legal_moves()))


def threats_made(game):
    """Count the jumps that the tigers would have if the sheep did not answer."""
    turned = [type(p)(p.tigers, p.sheep, p.in_hand, TIGERS) for p in game[6:36:2]]
    return fmean(map(jumps, turned))


def room(position):
    return len({position.squares_of(move)[-1] for move in position.legal_moves()})


def trapped(game):
    return fmean(position.trapped() for position in game[5:60])


def repeats(game):
    return game[-1].ending() == "repetition"


# What rises (1) or falls (-1) as a knob goes from its least to its most.
EFFECTS = {
    "tiger_threats": (threats_made, 1),
    "tiger_room": (over_placing(room), 1),
    "tiger_trap_fear": (trapped, -1),
    "tiger_centre": (over_placing(share_on_rim(TIGERS)), -1),
    "tiger_draw": (repeats, 1),
    "sheep_caution": (threats_made, -1),
    "sheep_squeeze": (lambda game: fmean(map(room, game[5:20:2])), -1),
    "sheep_trapping": (trapped, 1),
    "sheep_rim": (over_placing(share_on_rim(SHEEP)), 1),
    "sheep_draw": (repeats, 1),
}


@pytest.mark.parametrize("knob", describe(BaghchalKnobs).values(), ids=lambda knob: knob.name)
@pytest.mark.study
def test_each_knob_moves_what_it_names(knob):
    measure, direction = EFFECTS[knob.name]
    side = TIGERS if knob.name.startswith("tiger") else SHEEP
    least, most = (
        mean_measure(
            "baghchal", {"sheep_rim": 0, knob.name: value}, side, measure, games=60, level=2
        )
        for value in (knob.low, knob.high)
    )
    assert direction * (most - least) > 0.05 * max(least, most)


def test_the_networks_running_sums_equal_a_fresh_count():
    random = Random(1)
    weights = [random.between(-900, 900) for _ in range((INPUTS + 1) * UNITS)]
    network = Network(weights)
    for position in next(histories("baghchal", {}, 0, 1))[:-1]:
        pieces, counts = inputs_of(position)
        on = [n for n in range(INPUTS) if (pieces | counts << 60) >> n & 1]
        sums = [max(0, sum(weights[n * UNITS + unit] for n in on)) for unit in range(UNITS)]
        value = sum(map(int.__mul__, sums, weights[-UNITS:])) >> 10
        assert network.value(position) == (value if position.mover == TIGERS else -value)


def test_training_learns_and_its_weights_take_a_seat(doctrine, tmp_path):
    def train(generations, *more):
        command = ["train", "baghchal", "--generations", generations, "--games", 30, "--json"]
        return json.loads(doctrine(*command, *more).stdout)["win_rate"]

    assert train(1) + 0.1 < train(4, "--force")
    assert "--force" in doctrine("train", "baghchal", expect=2).stderr
    doctrine("match", "baghchal", "network.json@level=2", "standard", "-o", "m.json")
    weights = json.loads((tmp_path / "network.json").read_text())
    (tmp_path / "network.json").write_text(json.dumps(weights | {"weights": [0.5]}))
    assert "exactly the logged actions" in doctrine("verify", "m.json").stdout
    assert "whole numbers" in doctrine("match", "baghchal", "network.json", "wary", expect=2).stderr
    assert "not reversi" in doctrine("match", "reversi", "network.json", "mason", expect=2).stderr
