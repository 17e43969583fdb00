"""Calls as bytes. docs/bc21.md gives the format."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.kit.sim.log import LogReader, LogWriter, bounded, unknown_call

_SHORT_MOVE: Final = 16


def write_call(log: LogWriter, call: i64, target: i64, amount: i64) -> None:
    if call == c.MOVE and 0 <= target < 8:
        log.write(_SHORT_MOVE + target)
        return
    log.write(call)
    if call != c.RESIGN:
        log.write_signed(bounded(target))
    if call <= c.BUILD_MUCKRAKER:
        log.write_signed(bounded(amount))


def read_call(log: LogReader) -> tuple[i64, i64, i64]:
    call = log.read()
    if _SHORT_MOVE <= call < _SHORT_MOVE + 8:
        return c.MOVE, call - _SHORT_MOVE, 0
    if call > c.RESIGN:
        raise unknown_call(call)
    if call in (c.END_TURN, c.RESIGN):
        return call, 0, 0
    target = log.read_signed()
    return call, target, log.read_signed() if call <= c.BUILD_MUCKRAKER else 0
