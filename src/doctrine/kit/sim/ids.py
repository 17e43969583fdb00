"""Battlecode's robot ids: shuffled blocks, so that an id says nothing about its owner's age."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.kit.sim.random import Random

FIRST_ID: Final = 10_001
_BLOCK: Final = 4096


@final
class IdSource:
    """Issues robots' ids in a seeded, shuffled order."""

    def __init__(self, seed: i64) -> None:
        self.issued: i64 = 0
        self._random = Random(seed)
        self._block = vec[i64]([0] * _BLOCK)

    def take(self) -> i64:
        position = self.issued % _BLOCK
        if position == 0:
            self._shuffle_next_block()
        self.issued += 1
        return self._block[position]

    def _shuffle_next_block(self) -> None:
        block = self._block
        for position in range(len(block)):
            block[position] = FIRST_ID + self.issued + position
        last: i64 = _BLOCK - 1
        while last > 0:
            other = self._random.below(last + 1)
            block[last], block[other] = block[other], block[last]
            last -= 1
