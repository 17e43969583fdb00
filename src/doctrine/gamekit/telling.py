"""Puts the rules' moments into words."""

from collections.abc import Mapping
from enum import Enum

from doctrine.game import Event
from doctrine.sim.grid import x_of, y_of
from doctrine.sim.moments import Moment


def tell(moment: Moment, wording: Mapping[Enum, str], neutral_team: int) -> Event:
    """Fill in the {cause} and the {place} of the moment's wording."""
    place = f"({x_of(moment.tile)}, {y_of(moment.tile)})"
    text = wording[moment.what].format(cause=moment.cause, place=place)
    side = None if moment.team == neutral_team else moment.team
    return Event(moment.round, moment.what.value, side, text)
