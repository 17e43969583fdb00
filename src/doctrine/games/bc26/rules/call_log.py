"""Calls as bytes. docs/bc26.md gives the format.

Directions are stored against the facing and tiles against the location, so that the same deed
gives the same bytes anywhere on the board and the log packs well.
"""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body
from doctrine.kit.sim.grid import CENTER, rotated
from doctrine.kit.sim.log import LogReader, LogWriter, unknown_call

_SHORT_MOVE: Final = 32
_SHORT_TURN: Final = 40
_SHORT_END: Final = 48


def write_call(log: LogWriter, body: Body, call: i64, target: i64, amount: i64) -> None:
    if not log.is_kept:
        return
    if call in (c.MOVE, c.TURN) and 0 <= target < CENTER:
        log.write((_SHORT_MOVE if call == c.MOVE else _SHORT_TURN) + rotated(target, -body.facing))
        return
    log.write(call)
    if _has_target(call):
        log.write_signed(target - _origin(body, call))
    if _has_amount(call):
        log.write_signed(amount)


def read_call(log: LogReader, body: Body) -> tuple[i64, i64, i64]:
    call = log.read()
    if _SHORT_MOVE <= call < _SHORT_END:
        kind: i64 = c.MOVE if call < _SHORT_TURN else c.TURN
        return kind, rotated(body.facing, call), 0
    if call > c.RESIGN:
        raise unknown_call(call)
    target: i64 = log.read_signed() + _origin(body, call) if _has_target(call) else 0
    amount: i64 = log.read_signed() if _has_amount(call) else 0
    return call, target, amount


def _has_target(call: i64) -> bool:
    return c.MOVE <= call <= c.DROP or call == c.WRITE_SHARED


def _has_amount(call: i64) -> bool:
    return call in (c.BITE, c.PICK_UP_CHEESE, c.TRANSFER_CHEESE, c.SQUEAK, c.WRITE_SHARED)


def targets_tile(call: i64) -> bool:
    return c.BITE <= call <= c.LIFT


def _origin(body: Body, call: i64) -> i64:
    return body.tile if targets_tile(call) else i64(0)
