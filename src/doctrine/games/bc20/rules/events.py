"""How a game ends, and the moments on the way that are worth telling."""

from enum import Enum


class Ending(Enum):
    """Why the winner won."""

    HQ_DESTROYED = "hq_destroyed"
    MORE_ROBOTS = "more_robots"
    MORE_WORTH = "more_worth"
    MORE_MESSAGES = "more_messages"
    HIGHEST_ID = "highest_id"
    COIN_FLIP = "coin_flip"


class Happening(Enum):
    """A kind of event that a game's timeline shows."""

    SIEGE = "siege"
    HQ_LOST = "hq_lost"
    BURIAL = "burial"
    FIRST_BUILD = "first_build"
    FIRST_DROWNING = "first_drowning"
    HIGH_WATER = "high_water"
