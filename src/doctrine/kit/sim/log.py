"""Streams of small integers as bytes: the stuff of action logs and chassis notes."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from doctrine.errors import ReplayError

_MORE: Final = 0x80
_MAX_SHIFT: Final = 49
_ARGUMENT_LIMIT: Final = 1 << 40


def bounded(argument: i64) -> i64:
    """Cut an absurd argument down to what the log can hold; it stays as illegal as it was."""
    return max(-_ARGUMENT_LIMIT, min(argument, _ARGUMENT_LIMIT))


def unknown_call(call: i64) -> Exception:
    return ReplayError(f"the log holds the unknown call {call}")


@final
class LogWriter:
    """Writes LEB128 numbers; signed ones are zigzagged first."""

    def __init__(self) -> None:
        self._bytes = BytesWriter()
        self.is_kept = True  # nobody reads the logs of a game that is only scored

    def write(self, number: i64) -> None:
        if self.is_kept:
            self._append(number)

    def _append(self, number: i64) -> None:
        while number >= _MORE:
            self._bytes.append(u8(number & 0x7F | _MORE))
            number >>= 7
        self._bytes.append(u8(number))

    def write_signed(self, number: i64) -> None:
        self.write(2 * number if number >= 0 else -2 * number - 1)

    def take(self) -> bytes:
        """Return what was written since the last call."""
        written = self._bytes.getvalue()
        self._bytes.truncate(0)
        return written


@final
class LogReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position: i64 = 0

    def at_end(self) -> bool:
        return self._position >= len(self._data)

    def read(self) -> i64:
        number: i64 = 0
        shift: i64 = 0
        while shift <= _MAX_SHIFT:
            if self.at_end():
                raise ReplayError("the log ends too early")
            byte: i64 = self._data[self._position]
            self._position += 1
            number |= (byte & 0x7F) << shift
            if byte < _MORE:
                return number
            shift += 7
        raise ReplayError("the log holds a number that is too long")

    def read_signed(self) -> i64:
        number = self.read()
        return -((number + 1) >> 1) if number & 1 else number >> 1
