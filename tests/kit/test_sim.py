from collections import deque
from random import Random as Dice

from hypothesis import given, strategies
from librt.vecs import vec
from mypy_extensions import u8

from doctrine.kit.sim import grid
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.ids import IdSource
from doctrine.kit.sim.log import LogReader, LogWriter
from doctrine.kit.sim.paths import IMPASSABLE, PLAIN_COST, PathFinder, Route
from doctrine.kit.sim.random import Random


def test_the_generator_is_javas():
    assert Random(42).bits(32) - 2**32 == -1170105035  # new Random(42).nextInt()
    random = Random(42)
    assert [random.below(10) for _ in range(5)] == [0, 3, 8, 4, 0]


def test_ids_come_in_shuffled_blocks():
    source, random = IdSource(7), Random(7)
    for first in (10_001, 14_097):
        block = list(range(first, first + 4096))
        for last in range(4095, 0, -1):
            other = random.below(last + 1)
            block[last], block[other] = block[other], block[last]
        assert [source.take() for _ in block] == block


@given(strategies.integers(0, 2**63 - 1), strategies.integers(-(2**62), 2**63 - 1))
def test_the_hash_is_the_documented_formula(state, word):
    mixed = (state + word + 1) * 0x2545F4914F6CDD1D % 2**63
    assert fold(state, word) == mixed ^ mixed >> 29


@given(strategies.lists(strategies.integers(-(2**50), 2**50)))
def test_a_log_reads_back(numbers):
    writer = LogWriter()
    for number in numbers:
        writer.write_signed(number)
    reader = LogReader(writer.take())
    assert [reader.read_signed() for _ in numbers] == numbers
    assert reader.at_end()
    assert writer.take() == b""


def test_bearings_agree_with_floating_point_on_every_offset():
    for dx in range(64):
        for dy in range(1, 64):
            expected = grid.EAST if dx >= 2.414 * dy else grid.NORTH if dy >= 2.414 * dx else 1
            assert grid.bearing(grid.tile_at(0, 0), grid.tile_at(dx, dy)) == expected


@given(strategies.integers())
def test_a_route_arrives_whenever_there_is_a_way(seed):
    dice = Dice(seed)
    start, goal = grid.tile_at(0, 0), grid.tile_at(19, 19)
    floor = {grid.tile_at(x, y) for x in range(20) for y in range(20) if dice.random() > 0.45}
    floor |= {start, goal}
    reached, queue = {start}, deque([start])
    while queue:
        here = queue.popleft()
        fresh = {here + step for step in grid.NEIGHBOURS} & floor - reached
        reached |= fresh
        queue.extend(fresh)
    costs = vec[u8]([PLAIN_COST if tile in floor else IMPASSABLE for tile in range(grid.AREA)])
    route = Route()
    PathFinder().find(costs, start, goal, 0, 1000, route)
    tile = start
    for direction in reversed(list(route.directions)[: route.length]):
        tile += grid.STEP[direction]
        assert tile in floor
    assert (tile == goal) == (goal in reached)
