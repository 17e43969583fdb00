"""How wide a league's intervals will be, from ratings of made-up results on its schedule."""

import math
from statistics import fmean

import numpy as np
from scipy.special import expit, ndtri

from doctrine.league.cells import MeetingScores, Unit
from doctrine.league.ratings import ELO, rate
from doctrine.league.roster import Roster
from doctrine.match.record import Record

SPREAD = 150  # the standard deviation, in rating, that a model's sheets are taken to have
_MATCHUPS_AVERAGED = 100  # a small league is made up several times, since its widths vary more


class Widths(Record):
    """The mean width of a rating's interval in one game, if all entrants are equally strong."""

    model_width: int | None
    sheet_width: int | None  # of an entrant with one sheet


def expected_widths(roster: Roster) -> Widths:
    widths: dict[bool, list[float]] = {True: [], False: []}
    for game in roster.games:
        divisions = [each for each in roster.divisions if each.setting.game == game]
        entrants = divisions[0].entrants
        for seed in range(math.ceil(_MATCHUPS_AVERAGED / len(entrants) ** 2)):
            low, high = rate(len(entrants), _made_up(roster, game, seed)).ratings.interval()
            for entrant, width in zip(entrants[1:], (high - low)[1:], strict=True):
                widths[len(entrant.slots) > 1].append(width)
    of_models, of_sheets = (round(fmean(widths[k])) if widths[k] else None for k in (True, False))
    return Widths(model_width=of_models, sheet_width=of_sheets)


def _made_up(roster: Roster, game: str, seed: int) -> list[MeetingScores]:
    random, meetings = np.random.default_rng(seed), []
    for map_set, division in enumerate(d for d in roster.divisions if d.setting.game == game):
        numbers = {entrant.name: number for number, entrant in enumerate(division.entrants)}
        for meeting in roster.meetings(division):
            sheets = list(zip(meeting.entrants, meeting.slots, strict=True))
            first, second = (Unit(numbers[e.name], map_set, slot.sample) for e, slot in sheets)
            one, other = (ndtri((max(1, s.sample) - 0.5) / len(e.slots)) for e, s in sheets)
            wins = random.binomial(2, expit((one - other) * SPREAD / ELO), meeting.pairs)
            meetings.append(MeetingScores(first, second, (wins / 2).tolist()))
    return meetings
