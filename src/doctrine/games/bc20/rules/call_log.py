"""Calls as bytes. docs/bc20.md gives the format."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.kit.sim.grid import CENTER
from doctrine.kit.sim.log import LogReader, LogWriter, bounded, unknown_call

_SHORT: Final = 16  # from here, one number holds both a call and its direction
_DIRECTIONS: Final = 9
_LONGEST_MESSAGE: Final = 2 * c.MESSAGE_LENGTH  # a longer one is cut, and stays as illegal


def write_call(log: LogWriter, call: i64, target: i64, amount: i64) -> None:
    if call <= c.BUILD and 0 <= target <= CENTER:
        log.write(_SHORT + (call - c.MOVE) * _DIRECTIONS + target)
    else:
        log.write(call)
        if call <= c.SHOOT:
            log.write_signed(bounded(target))
    if call in (c.DEPOSIT_SOUP, c.BUILD):
        log.write_signed(bounded(amount))


def write_submission(log: LogWriter, message: vec[i64], fee: i64) -> None:
    log.write(c.SUBMIT)
    log.write_signed(bounded(fee))
    length = min(len(message), _LONGEST_MESSAGE)
    log.write(length)
    for index in range(length):
        log.write_signed(bounded(message[index]))


def read_call(log: LogReader) -> tuple[i64, i64, i64]:
    """Give a call, its target and its amount. A submission's amount is its fee."""
    call = log.read()
    target: i64 = 0
    if _SHORT <= call < _SHORT + c.BUILD * _DIRECTIONS:
        target = (call - _SHORT) % _DIRECTIONS
        call = c.MOVE + (call - _SHORT) // _DIRECTIONS
    elif call > c.SUBMIT:
        raise unknown_call(call)
    elif c.MOVE <= call <= c.SHOOT:
        target = log.read_signed()
    amount: i64 = log.read_signed() if call in (c.DEPOSIT_SOUP, c.BUILD, c.SUBMIT) else 0
    return call, target, amount


def read_message(log: LogReader) -> vec[i64]:
    message = vec[i64]()
    for _ in range(log.read()):
        message = append(message, log.read_signed())
    return message
