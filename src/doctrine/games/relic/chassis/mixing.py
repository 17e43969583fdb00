"""A mixed strategy for one turn, since any fixed answer can be read and beaten."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

ROUNDS: Final[i64] = 24


def mix(values: vec[i64], rows: i64, columns: i64) -> vec[i64]:
    """Play the table fictitiously: each side answers the other's past. Give the row's answers."""
    answers = vec[i64]([0] * ROUNDS)
    by_row, by_column = vec[i64]([0] * rows), vec[i64]([0] * columns)
    for row in range(rows):
        for column in range(columns):
            by_row[row] += values[row * columns + column] // columns
    for round_ in range(ROUNDS):
        row = best_of(by_row)
        answers[round_] = row
        for column in range(columns):
            by_column[column] -= values[row * columns + column]
        column = best_of(by_column)
        for row in range(rows):
            by_row[row] += values[row * columns + column]
    return answers


def best_of(values: vec[i64]) -> i64:
    best: i64 = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best
