"""The standings over all finished rounds."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from pydantic import BaseModel, Field

from doctrine.kit.game import STANDARD
from doctrine.league.standings import Row
from doctrine.server.tournaments.records import Round

COUNTING = (
    "Each round is rated on its own games. Overall, entrants are ranked by their mean win rate in "
    "the rounds that they played, and those rounds weigh the same. A round before an entrant's "
    "first sheet counts neither for it nor against it."
)
_Z = 1.96


class Standing(BaseModel):
    """An entrant's line in the overall table."""

    name: str
    win_rate: float
    low: float
    high: float
    win_rates: list[float | None] = Field(description="In each round; null if it did not play.")


def overall_standings(rounds: Sequence[Round], entrants: Collection[str]) -> list[Standing]:
    """Ratings are not averaged: all of a round's move together with the anchor's few wins."""
    rows = defaultdict[str, dict[int, Row]](dict)
    for each in rounds:
        for row in each.rows:
            if row.name == STANDARD or row.name in entrants:
                rows[row.name][each.number] = row
    standings = []
    for name, own in rows.items():
        rate = fmean(row.win_rate for row in own.values())
        low, high = _wilson(rate, len(own) ** 2 / sum(2 / row.games for row in own.values()))
        rates = [own[each.number].win_rate if each.number in own else None for each in rounds]
        standings.append(
            Standing(name=name, win_rate=round(rate, 4), low=low, high=high, win_rates=rates)
        )
    return sorted(standings, key=lambda each: (-each.win_rate, each.name))


def _wilson(rate: float, pairs: float) -> tuple[float, float]:
    """Take each pair for one toss of a coin, which varies at least as much."""
    middle = (rate * pairs + _Z**2 / 2) / (pairs + _Z**2)
    reach = _Z * math.sqrt(rate * (1 - rate) * pairs + _Z**2 / 4) / (pairs + _Z**2)
    return round(middle - reach, 4), round(middle + reach, 4)
