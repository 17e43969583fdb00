"""Reads the FlatBuffers in which Battlecode's official maps come."""

import struct
from collections.abc import Callable
from typing import Any

from doctrine.errors import MapError

_LONGEST_LIST = 96 * 64


class Fields:
    """A FlatBuffer table, read by field number."""

    def __init__(self, data: bytes, pointer: int = 0) -> None:
        from flatbuffers.table import Table  # it loads NumPy, which most commands never need

        self._data = data
        self._table = Table(data, Table(data, 0).Indirect(pointer))

    def _offset(self, field: int) -> int:
        offset: int = self._table.Offset(4 + 2 * field)
        return offset

    def integers(self, field: int, count: int) -> tuple[int, ...]:
        if not (offset := self._offset(field)):
            return (0,) * count
        return struct.unpack_from(f"<{count}i", self._data, self._table.Pos + offset)

    def string(self, field: int) -> str:
        return bytes(self.numbers(field, "B")).decode()

    def records(self, field: int, layout: str) -> list[tuple[int, ...]]:
        size = struct.calcsize(f"<{layout}")
        return [struct.unpack_from(f"<{layout}", self._data, at) for at in self._items(field, size)]

    def numbers(self, field: int, code: str) -> list[int]:
        return [number for (number,) in self.records(field, code)]

    def table(self, field: int) -> "Fields":
        return Fields(self._data, self._table.Pos + self._offset(field))

    def tables(self, field: int) -> list["Fields"]:
        return [Fields(self._data, at) for at in self._items(field, 4)]

    def points(self) -> list[tuple[int, int]]:
        return list(zip(self.numbers(0, "i"), self.numbers(1, "i"), strict=True))

    def _items(self, field: int, size: int) -> range:
        if not (offset := self._offset(field)):
            return range(0)
        start, length = self._table.Vector(offset), self._table.VectorLen(offset)
        if length > _LONGEST_LIST:
            raise ValueError("a list is longer than any map needs")
        return range(start, start + size * length, size)


def map_document(
    data: bytes, source: str, suffix: str, translate: Callable[[Fields], dict[str, Any]]
) -> dict[str, Any]:
    """Turn an official map into one of our documents, or say that it is damaged."""
    try:
        return translate(Fields(data))
    except (struct.error, LookupError, ValueError, TypeError) as error:
        raise MapError(
            f"{source} is damaged, or is not an official {suffix} file. Get a fresh copy."
        ) from error
