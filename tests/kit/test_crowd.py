from random import Random as Dice

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from doctrine.kit.sim.crowd import ALL_LAYERS, FLIP_X, FLIP_Y, Crowd, around, shape
from doctrine.kit.sim.grid import tile_at

SPAN = range(-6, 7)


def crowded(dice, width):
    crowd, layers = Crowd(), {}
    for _ in range(3000):
        place = dice.randrange(width), dice.randrange(64)
        layers[place] = dice.choice([0, 1, 2, 4])
        crowd.set(tile_at(*place), layers[place])
    return crowd, layers


def scanned(crowd, x, y, masks, layers, flips):
    found = vec[i64]([0] * 169)
    return list(found[: crowd.scan(tile_at(x, y), masks, layers, flips, found)])


@pytest.mark.parametrize("width", [20, 64, 96])
def test_a_scan_finds_what_a_look_at_every_tile_finds(width):
    dice = Dice(width)
    crowd, layers = crowded(dice, width)
    for y in range(64):
        for x in (0, dice.randrange(width), width - 1):
            radius, wanted = dice.randrange(49), dice.randrange(8)
            expected = [
                tile_at(x + dx, y + dy)
                for dx in SPAN
                for dy in SPAN
                if 0 < dx * dx + dy * dy <= radius and layers.get((x + dx, y + dy), 0) & wanted
            ]
            assert scanned(crowd, x, y, around(radius), wanted, 0) == expected


@pytest.mark.parametrize("flips", [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y])
def test_each_layer_has_its_own_shape_and_an_axis_may_run_backwards(flips):
    dice = Dice(flips)
    crowd, layers = crowded(dice, 64)
    square = [(dx, dy) for dx in SPAN for dy in SPAN]
    for _ in range(100):
        offsets = [dice.sample(square, dice.randrange(60)) for _ in range(3)]
        x, y = dice.randrange(64), dice.randrange(64)
        expected = [
            tile_at(x + dx, y + dy)
            for dx in (SPAN[::-1] if flips & FLIP_X else SPAN)
            for dy in (SPAN[::-1] if flips & FLIP_Y else SPAN)
            for layer in range(3)
            if (dx, dy) in offsets[layer] and layers.get((x + dx, y + dy)) == 1 << layer
        ]
        assert scanned(crowd, x, y, shape(offsets), ALL_LAYERS, flips) == expected
