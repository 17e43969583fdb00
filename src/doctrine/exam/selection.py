"""Chooses questions whose best answers differ."""

from collections.abc import Sequence

import numpy as np

_SHARPNESS = 12  # how much more a sheet counts for doing well on the questions chosen so far


def choose_diverse(results: Sequence[Sequence[float]], count: int) -> list[int]:
    """Take each time the question on which the sheets that lead so far do worst.

    `results` has a row for each question and a column for each sheet, with values near 0 to 1.
    """
    table, chosen = np.array(results), list[int]()
    while len(chosen) < min(count, len(table)):
        # The mean of all rows stands in for the questions that are still to come.
        standing = (table[chosen].sum(axis=0) + 3 * table.mean(axis=0)) / (len(chosen) + 3)
        ease = table @ np.exp(_SHARPNESS * (standing - standing.max()))
        ease[chosen] = np.inf
        chosen.append(int(ease.argmin()))
    return chosen
