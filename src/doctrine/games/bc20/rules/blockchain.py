"""The pool of transactions, and the blocks minted from it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc20.rules.constants import BLOCK_SIZE
from doctrine.kit.sim.floats import int32
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.random import Random


@final
class Transaction:
    """A message for the blockchain, with the fee that its team paid."""

    def __init__(self, message: vec[i64], fee: i64, id_: i64, team: i64) -> None:
        self.message: Final = message
        self.fee: Final = fee
        self.id: Final = id_
        self.team: Final = team
        self.round: i64 = 0  # in which it was minted

    def text(self) -> str:
        return "_".join([str(word) for word in self.message])


def _precedes(one: Transaction, other: Transaction) -> bool:
    if one.fee != other.fee:
        return one.fee > other.fee
    if one.id != other.id:
        return int32(other.id - one.id) < 0
    return one.text() < other.text()


def _follows(one: Transaction, other: Transaction) -> bool:
    if one.fee == other.fee and one.id != other.id:
        return int32(other.id - one.id) > 0  # not quite the converse, when the ids are 2**31 apart
    return _precedes(other, one)


@final
class Blockchain:
    """The order of transactions is not transitive, so the pool must be exactly this heap."""

    def __init__(self, seed: i64) -> None:
        self._seed = seed
        self.ids = Random(seed)
        self.pool: list[Transaction] = []
        self.minted = vec[Transaction]()
        self.digest: i64 = 0

    def restart_ids(self) -> None:
        self.ids = Random(self._seed)

    def submit(self, message: vec[i64], fee: i64, team: i64) -> None:
        newcomer = Transaction(message[:], fee, int32(self.ids.bits(32)), team)
        for word in message:
            self.digest = fold(self.digest, word)
        self.digest = fold(fold(fold(self.digest, fee), newcomer.id), team)
        pool = self.pool
        slot = len(pool)
        pool.append(newcomer)
        while slot > 0 and _precedes(newcomer, pool[(slot - 1) >> 1]):
            pool[slot] = pool[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        pool[slot] = newcomer

    def mint(self, round_: i64) -> None:
        for _ in range(min(BLOCK_SIZE, len(self.pool))):
            transaction = self._take_first()
            transaction.round = round_
            self.minted = append(self.minted, transaction)
            self.digest = fold(self.digest, transaction.id)

    def _take_first(self) -> Transaction:
        pool = self.pool
        first = pool[0]
        sinker = pool.pop()
        slot = 0
        while 2 * slot + 1 < len(pool):
            child = 2 * slot + 1
            if child + 1 < len(pool) and _follows(pool[child], pool[child + 1]):
                child += 1
            if not _follows(sinker, pool[child]):
                break
            pool[slot] = pool[child]
            slot = child
        if pool:
            pool[slot] = sinker
        return first
