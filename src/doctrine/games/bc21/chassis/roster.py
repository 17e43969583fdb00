"""How a Center counts guards that stand beyond its sight."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller


@final
class Roster:
    """The guards on watch. One whose flag cannot be read is gone."""

    def __init__(self, rc: Controller) -> None:
        self._rc = rc
        self._ids = vec[i64]()
        self._last_rounds = vec[i64]()

    def add(self, id_: i64, watch_rounds: i64) -> None:
        self._ids = append(self._ids, id_)
        self._last_rounds = append(self._last_rounds, self._rc.round + watch_rounds)

    def count(self) -> i64:
        rc = self._rc
        kept: i64 = 0
        for index in range(len(self._ids)):
            if rc.round < self._last_rounds[index] and rc.flag_of(self._ids[index]) != c.NOBODY:
                self._ids[kept] = self._ids[index]
                self._last_rounds[kept] = self._last_rounds[index]
                kept += 1
        if kept < len(self._ids):
            self._ids = self._ids[:kept]
            self._last_rounds = self._last_rounds[:kept]
        return kept
