"""Learns the network from its own games alone, by TD(lambda) on the values of its searches."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from doctrine.games.baghchal.chassis import network
from doctrine.games.baghchal.chassis.network import INPUTS, KILLED_INPUTS, SHEEP_INPUTS, UNITS
from doctrine.games.baghchal.maps import LAIRS
from doctrine.games.baghchal.rules.geometry import SYMMETRIES, image_of_point
from doctrine.games.baghchal.rules.position import TIGERS
from doctrine.kit.sim.position import NOBODY, random_move
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.kit.sim.search import Search

_GAMES = 200  # a generation
_NODES = 400
_PLY_LIMIT = 120
_RANDOM_PLIES = 8
_SLIP_CHANCE = 0.05
_LAMBDA = 0.7
_GENERATIONS_KEPT = 6
_BATCH = 256
_LEARNING_RATE = 0.003
_ONE = 1 << int(network.SCALE_BITS)

Floats = NDArray[np.float64]
Samples = tuple[NDArray[np.uint8], Floats]  # inputs, and targets from -1 to 1


def train(generations: int, seed: int) -> Iterator[list[int]]:
    """Yield the weights after each generation."""
    random = np.random.default_rng(seed)
    learner = _Learner(random)
    recent: deque[Samples] = deque(maxlen=_GENERATIONS_KEPT)
    for generation in range(generations):
        recent.append(_self_play(learner.weights(), Random(derive_seed(seed, generation))))
        inputs, targets = (np.concatenate(parts) for parts in zip(*recent, strict=True))
        rate = _LEARNING_RATE * (1.05 - generation / generations)
        order = random.permutation(len(targets))
        for batch in np.array_split(order, math.ceil(len(order) / _BATCH)):
            turned = inputs[batch][:, _IMAGES[random.integers(SYMMETRIES)]]
            learner.step(turned.astype(np.float64), targets[batch], rate)
        yield learner.weights()


def _self_play(weights: list[int], random: Random) -> Samples:
    search = Search(network.Network(weights), _NODES, _ONE // 100)
    seen, targets = [], []
    for _ in range(_GAMES):
        position, plies = LAIRS[0].position(_PLY_LIMIT), []
        random_plies = random.below(_RANDOM_PLIES + 1)
        while not position.ending():
            move = search.next_placement(position, random)
            slips = position.plies < random_plies or random.unit() < _SLIP_CHANCE
            sign = 1 if position.mover == TIGERS else -1
            seen.append(network.inputs_of(position))
            plies.append((math.tanh(sign * int(search.value) / _ONE), slips))
            position.play(random_move(position, random) if slips else move)
        winner = position.winner()
        targets += _targets(plies, 0 if winner == NOBODY else 1 if winner == TIGERS else -1)
    pieces, counts = np.array(seen, dtype=np.int64).T[:, :, None]
    bits = [pieces >> np.arange(KILLED_INPUTS), counts >> np.arange(INPUTS - KILLED_INPUTS)]
    return (np.hstack(bits) & 1).astype(np.uint8), np.array(targets)


def _targets(plies: list[tuple[float, bool]], result: float) -> list[float]:
    """What follows a random move says nothing about the position before it."""
    targets = []
    for searched, slips in reversed(plies):
        result = searched if slips else (1 - _LAMBDA) * searched + _LAMBDA * result
        targets.append(result)
    return targets[::-1]


def _image_inputs(symmetry: int) -> list[int]:
    points = [image_of_point(index, symmetry) for index in range(SHEEP_INPUTS)]
    return [*points, *(SHEEP_INPUTS + index for index in points), *range(KILLED_INPUTS, INPUTS)]


_IMAGES = [_image_inputs(symmetry) for symmetry in range(SYMMETRIES)]


class _Learner:
    """The network in floats, fitted by Adam to the squared error of tanh of its output."""

    def __init__(self, random: np.random.Generator) -> None:
        self._weights = random.normal(0, 0.1, (INPUTS + 1, UNITS))
        self._drift = np.zeros_like(self._weights)
        self._spread = np.zeros_like(self._weights)
        self._steps = 0

    def weights(self) -> list[int]:
        limit = int(network.WEIGHT_LIMIT)
        whole = np.clip(np.rint(self._weights * _ONE), -limit, limit)
        return [int(weight) for weight in whole.ravel()]

    def step(self, inputs: Floats, targets: Floats, rate: float) -> None:
        hidden, last = np.maximum(inputs @ self._weights[:-1], 0), self._weights[-1]
        output = np.tanh(hidden @ last)
        error = (output - targets) * (1 - output**2) / len(targets)
        slope = np.vstack([inputs.T @ (np.outer(error, last) * (hidden > 0)), error @ hidden])
        self._steps += 1
        self._drift += 0.1 * (slope - self._drift)
        self._spread += 0.001 * (slope**2 - self._spread)
        spread = np.sqrt(self._spread / (1 - 0.999**self._steps)) + 1e-8
        self._weights -= rate * self._drift / (1 - 0.9**self._steps) / spread
