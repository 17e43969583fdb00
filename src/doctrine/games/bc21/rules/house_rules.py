"""The numbers of the rules that a match may change."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c


@final
@dataclass(frozen=True, eq=False, repr=False)  # those two would slow every start
class HouseRules:
    """The defaults are the official game. knobs.py gives each one's meaning and range."""

    slanderer_pay_percent: i64 = c.IN_FULL
    center_income_percent: i64 = c.IN_FULL
    exposure_buff_percent: i64 = c.IN_FULL
    muckraker_conviction_percent: i64 = c.MUCKRAKER_CONVICTION_PERCENT
    neutral_influence_percent: i64 = c.IN_FULL
    speech_tax: i64 = c.SPEECH_TAX
    camouflage_age: i64 = c.CAMOUFLAGE_AGE


OFFICIAL: Final = HouseRules()
