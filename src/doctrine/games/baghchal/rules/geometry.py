"""The 25 points as bits. Point (x, y) is bit 6y + x, so a step off a side finds no point."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

SIZE: Final[i64] = 5
ROW: Final[i64] = 6
POINT_LIMIT: Final[i64] = 32
SYMMETRIES: Final[i64] = 8

BOARD: Final[i64] = 0b011111_011111_011111_011111_011111
STRONG: Final[i64] = 0b010101_001010_010101_001010_010101  # the points with diagonals
MIDDLE: Final[i64] = 0b000000_001110_001110_001110_000000
RIM: Final[i64] = BOARD ^ MIDDLE
LINE_STEPS: Final = vec[i64]([1, ROW, ROW - 1, ROW + 1])

_CHUNK: Final[i64] = 10  # bits that one lookup turns
_CHUNK_MASK: Final[i64] = (1 << _CHUNK) - 1


def point(index: i64) -> i64:
    one: i64 = 1
    return one << index


def on_line(pieces: i64, step: i64) -> i64:
    """Keep the pieces that stand on lines of this direction."""
    return pieces if step == 1 or step == ROW else pieces & STRONG


def neighbours(pieces: i64) -> i64:
    strong = pieces & STRONG
    ahead = pieces << 1 | pieces << ROW | strong << (ROW - 1) | strong << (ROW + 1)
    behind = pieces >> 1 | pieces >> ROW | strong >> (ROW - 1) | strong >> (ROW + 1)
    return (ahead | behind) & BOARD


def jumpers(tigers: i64, sheep: i64, empty: i64) -> i64:
    """Give the tigers that can jump."""
    found: i64 = 0
    for step in LINE_STEPS:
        ahead, behind = sheep >> step & empty >> 2 * step, sheep << step & empty << 2 * step
        found |= on_line(tigers, step) & (ahead | behind)
    return found


def endangered(tigers: i64, sheep: i64, empty: i64) -> i64:
    """Give the sheep that can be jumped."""
    found: i64 = 0
    for step in LINE_STEPS:
        hunters = on_line(tigers, step)
        found |= hunters << step & empty >> step | hunters >> step & empty << step
    return found & sheep


def free_tigers(tigers: i64, sheep: i64) -> i64:
    empty = BOARD ^ tigers ^ sheep
    steppers = tigers & neighbours(empty)
    return steppers if steppers == tigers else steppers | jumpers(tigers, sheep, empty)


def _image(index: int, symmetry: int) -> int:
    y, x = divmod(index, 6)
    if x > 4 or y > 4:
        return index
    x, y = (4 - x if symmetry & 1 else x), (4 - y if symmetry & 2 else y)
    return 6 * x + y if symmetry & 4 else 6 * y + x


def _chunk_images() -> list[int]:
    table: list[int] = []
    for symmetry in range(8):
        for first in (0, 10, 20):
            images = [0]
            for index in range(first, first + 10):
                images += [bits | 1 << _image(index, symmetry) for bits in images]
            table += images
    return table


_IMAGES: Final = vec[i64]([_image(index % 32, index // 32) for index in range(8 * 32)])
_SOURCES: Final = vec[i64](
    [next(p for p in range(32) if _image(p, index // 32) == index % 32) for index in range(8 * 32)]
)
_CHUNK_IMAGES: Final = vec[i64](_chunk_images())


def image_of_point(index: i64, symmetry: i64) -> i64:
    return _IMAGES[symmetry * POINT_LIMIT + index]


def source_of_point(index: i64, symmetry: i64) -> i64:
    return _SOURCES[symmetry * POINT_LIMIT + index]


def image_of_pieces(pieces: i64, symmetry: i64) -> i64:
    start = (3 * symmetry) << _CHUNK
    low = _CHUNK_IMAGES[start + (pieces & _CHUNK_MASK)]
    middle = _CHUNK_IMAGES[start + (1 << _CHUNK) + (pieces >> _CHUNK & _CHUNK_MASK)]
    return low | middle | _CHUNK_IMAGES[start + (2 << _CHUNK) + (pieces >> 2 * _CHUNK)]
