"""Logs and hash chains as text inside a replay."""

import base64
import io
import lzma
import struct
from collections.abc import Iterable, Iterator, Sequence

from doctrine._util.files import MB
from doctrine.errors import ReplayError

UNPACKED_LIMIT = 32 * MB  # of one log of one game
_LINK_MASK = 0xFFFF_FFFF
_LENGTH = struct.Struct("<I")
# Logs have no alignment and long contexts; these settings suit them better than the defaults.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2 * MB, "lc": 4, "pb": 0}]


def pack_rounds(rounds: Iterable[bytes]) -> str:
    data = b"".join(_LENGTH.pack(len(part)) + part for part in rounds)
    if len(data) > UNPACKED_LIMIT:
        raise ReplayError(f"A game's log is over {UNPACKED_LIMIT // MB} MB, too long to keep.")
    packed = lzma.compress(data, check=lzma.CHECK_CRC32, filters=_FILTERS)
    return base64.b64encode(packed).decode()


def unpack_rounds(text: str) -> Iterator[bytes]:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=4 * UNPACKED_LIMIT)
    try:
        data = unpacker.decompress(_decode(text), UNPACKED_LIMIT + 1)
    except lzma.LZMAError as error:
        raise ReplayError("its compressed data is corrupt") from error
    if len(data) > UNPACKED_LIMIT:
        raise ReplayError(f"it would unpack to more than the limit of {UNPACKED_LIMIT // MB} MB")
    if not unpacker.eof or unpacker.unused_data:
        raise ReplayError("its compressed data is cut short or runs on")
    return _split(data)


def _split(data: bytes) -> Iterator[bytes]:
    stream = io.BytesIO(data)
    while header := stream.read(_LENGTH.size):
        length = int.from_bytes(header, "little")
        if len(header) < _LENGTH.size or length > len(data) - stream.tell():
            raise ReplayError("a round of the log is cut short")
        yield stream.read(length)


def short_link(link: int) -> int:
    """Keep enough of a link to find the round that differs; the last one is also kept whole."""
    return link & _LINK_MASK


def pack_chain(chain: Sequence[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(chain)}I", *map(short_link, chain))).decode()


def unpack_chain(text: str) -> Sequence[int]:
    data = _decode(text)
    if not data or len(data) % _LENGTH.size:
        raise ReplayError("it is cut short")
    return struct.unpack(f"<{len(data) // _LENGTH.size}I", data)


def _decode(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError as error:
        raise ReplayError("it is not base64") from error
