"""The standings over all finished rounds."""

import math
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from pydantic import BaseModel, Field

from doctrine.kit.game import STANDARD
from doctrine.server.tournaments.records import Round

COUNTING = (
    "Each round is rated on its own games, and the overall rating is the mean over the rounds. For "
    "an entrant who joined late, it is the mean over its own rounds, corrected by how much higher "
    "or lower the others were rated in those than in all."
)


class Standing(BaseModel):
    """An entrant's line in the overall table."""

    name: str
    rating: float
    low: float
    high: float
    win_rates: list[float | None] = Field(description="In each round; null if it did not play.")


def overall_standings(rounds: Sequence[Round], entrants: Collection[str]) -> list[Standing]:
    tables = [{row.name: row for row in each.rows} for each in rounds]
    # A round's ratings rise and fall together, with the anchor's few wins and as sheets improve.
    rises = (
        fmean(after[name].rating - before[name].rating for name in linking)
        for before, after in pairwise(tables)
        for linking in [sorted(before.keys() & after.keys() - {STANDARD}) or [STANDARD]]
    )
    levels, standings = list(accumulate(rises, initial=0.0)), []
    for name in {STANDARD, *entrants}:
        own = [(t[name], level) for t, level in zip(tables, levels, strict=False) if name in t]
        if not own:
            continue
        rating = fmean(row.rating - level for row, level in own) + fmean(levels)
        reach = math.hypot(*((row.high - row.low) / 2 for row, _ in own)) / len(own)
        standings.append(
            Standing(
                name=name,
                rating=round(rating, 1),
                low=round(rating - reach, 1),
                high=round(rating + reach, 1),
                win_rates=[table[name].win_rate if name in table else None for table in tables],
            )
        )
    return sorted(standings, key=lambda each: (-each.rating, each.name))
