"""A reversi map is the discs at the start. Black moves first."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from doctrine.games.reversi.rules.position import Reversi
from doctrine.kit.listed_maps import Board


def _check_row(typed: str) -> str:
    row = "".join(typed.upper().replace(".", "-").split())
    if len(row) != 8 or row.strip("XO-"):
        raise ValueError("write 8 signs: X for black, O for white and - for an empty square")
    return row


class Start(Board):
    """A reversi map: the discs on the board before the first move."""

    rows: list[Annotated[str, AfterValidator(_check_row)]] = Field(min_length=8, max_length=8)

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        if self.position().ending():
            raise ValueError("neither side has a move")
        return self

    def position(self) -> Reversi:
        return Reversi("".join(self.rows))

    def card(self) -> str:
        board = "".join(self.rows)
        discs = f"{board.count('X')} black and {board.count('O')} white discs"
        if self.position().is_in_opening():
            start = discs if board.strip("-") else "an empty board"
            return f"8x8, {start}; the sides first fill the four centre squares, turning nothing"
        return f"8x8, starting with {discs}"


_EMPTY = ["--------"] * 3
STARTS = (
    Start(name="historic", rows=["--------"] * 8),
    Start(name="othello", rows=[*_EMPTY, "---OX---", "---XO---", *_EMPTY]),
)
