"""How a game ends, and the moments on the way that are worth telling."""

from enum import Enum


class Ending(Enum):
    """Why a game ended."""

    ANNIHILATED = "annihilated"
    MORE_VOTES = "more_votes"
    MORE_CENTERS = "more_centers"
    MORE_INFLUENCE = "more_influence"
    COIN_FLIP = "coin_flip"


class Happening(Enum):
    """A kind of moment that a game's story tells."""

    NEUTRAL_TAKEN = "neutral_taken"
    CENTER_TAKEN = "center_taken"
    LAST_CENTER_LOST = "last_center_lost"
    FIRST_EXPOSE = "first_expose"
    MAJORITY = "majority"
