"""A position as coloured text, and the square at a place in that text."""

from collections.abc import Collection
from string import ascii_lowercase

from rich.text import Text

from doctrine.kit.boards.scene import BoardScene
from doctrine.kit.sim.position import NOBODY, Position

Square = tuple[int, int]

SIDE_COLOURS = ("#56b9ff", "#ff8a3d", "#f4f0dc", "#d1589b")
_MARGIN = 3  # columns, for the names of the rows
_CELL = 3
_LINES = "#56617a"


class BoardText:
    """Draws a board as terminal text, and finds the square under a click."""

    def __init__(self, scene: BoardScene, position: Position) -> None:
        self._scene, self._position = scene, position
        self._has_lines = scene.diagonal_at(position, 0, 0) is not None
        self._across, self._down = (2 * _CELL, 2) if self._has_lines else (_CELL, 1)

    def square_at(self, column: int, line: int) -> Square | None:
        x = round((column - _MARGIN - 1) / self._across)
        y = self._position.height - 1 - (line - 1) // self._down
        is_inside = 0 <= x < self._position.width and 0 <= y < self._position.height
        return (x, y) if is_inside else None

    def place_of(self, square: Square) -> tuple[int, int]:
        x, y = square
        return _MARGIN + x * self._across, 1 + (self._position.height - 1 - y) * self._down

    def render(self, legal: Collection[Square], lit: Collection[Square], cursor: Square) -> Text:
        """Legal squares are green and have a +, and the cursor has brackets."""
        position = self._position
        letters = (f" {letter}".ljust(self._across) for letter in ascii_lowercase[: position.width])
        text = Text(no_wrap=True).append(" " * _MARGIN + "".join(letters).rstrip(), "dim")
        for y in reversed(range(position.height)):
            text.append(f"\n{position.row_name(y):>2} ", "dim")
            for x in range(position.width):
                text.append(self._cell((x, y), (x, y) in legal, (x, y) in lit, (x, y) == cursor))
                if self._has_lines and x < position.width - 1:
                    text.append("─" * _CELL, _LINES)
            if self._has_lines and y > 0:
                slants = (
                    self._scene.diagonal_at(position, x, y) for x in range(position.width - 1)
                )
                text.append(
                    "\n" + " " * _MARGIN + "".join(f" │  {s} " for s in slants) + " │", _LINES
                )
        return text

    def _cell(self, square: Square, is_legal: bool, is_lit: bool, has_cursor: bool) -> Text:
        owner, symbol = (
            self._position.owner_at(*square),
            self._scene.symbol_at(self._position, *square),
        )
        colour = _LINES if owner == NOBODY else f"bold {SIDE_COLOURS[owner]}"
        if is_legal and symbol == ".":
            colour, symbol = "bold #8ff0a4", "+"
        ground = " on #1f4d2c" if is_legal else " on #3d4663" if is_lit else ""
        left, right = "[]" if has_cursor else "  "
        edge = f"bold white{ground}"
        return Text.assemble((left, edge), (symbol, colour + ground), (right, edge))
