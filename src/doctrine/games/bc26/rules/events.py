"""How a game ends, and the moments on the way that are worth telling."""

from enum import Enum


class Ending(Enum):
    """Why a game ended."""

    KINGS_DEAD = "kings_dead"
    MORE_POINTS = "more_points"
    MORE_CHEESE = "more_cheese"
    MORE_RATS = "more_rats"
    COIN_FLIP = "coin_flip"
    RESIGNATION = "resignation"


class Happening(Enum):
    """A kind of moment that a game's list of events tells."""

    BACKSTAB = "backstab"
    CROWNING = "crowning"
    KING_DEATH = "king_death"
    CAT_DEATH = "cat_death"
    LAST_CAT_DEATH = "last_cat_death"
    STARVATION = "starvation"
