"""A slanderer's plan: hide behind the Center until it turns into a politician."""

from typing import final

from doctrine.games.bc21.chassis import intents
from doctrine.games.bc21.chassis.politician import Politician
from doctrine.games.bc21.chassis.unit import Unit
from doctrine.games.bc21.chassis.walking import Legs, displaced, heading
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller
from doctrine.games.bc21.rules.geometry import NO_PLACE, distance_squared
from doctrine.kit.battlecode.rules.players import Mind


@final
class Citizen(Mind):
    """A slanderer or a politician, since the one becomes the other."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._legs = Legs(unit)
        is_politician = unit.rc.kind == c.POLITICIAN
        self._politician = Politician(unit, self._legs) if is_politician else None

    def take_turn(self, rc: Controller) -> None:
        self._unit.listen()
        if not rc.ready:
            return
        if rc.kind == c.SLANDERER:
            self._hide(rc)
            return
        if self._politician is None:
            self._politician = Politician(self._unit, self._legs)
        self._politician.take_turn()

    def _hide(self, rc: Controller) -> None:
        unit = self._unit
        habits = unit.habits
        is_calm = rc.round > unit.atlas.threat_round + habits.scare_rounds
        if is_calm and habits.naps and rc.cooldown == 0.0 and (rc.round + rc.id) & 1:
            return
        unit.look()
        atlas = unit.atlas
        hunter = unit.muckraker
        is_reported = rc.round <= atlas.threat_round + habits.scare_rounds
        if (
            hunter == NO_PLACE
            and is_reported
            and distance_squared(rc.place, atlas.threat) <= habits.scare_distance
        ):
            hunter = atlas.threat
        if hunter != NO_PLACE:
            unit.declare(intents.FLEE)
            self._legs.flee(hunter)
            return
        unit.declare(intents.HIDE)
        refuge = unit.refuge()
        if refuge != unit.home:
            self._legs.walk_to(refuge)
            return
        danger = unit.danger()
        anchor = (
            unit.home
            if danger == NO_PLACE
            else displaced(unit.home, heading(danger, unit.home), habits.shelter_distance)
        )
        is_restless = habits.huddle_period > 0 and (rc.round + rc.id) % habits.huddle_period == 0
        if is_restless and self._legs.huddle(anchor, habits.shelter_clearance):
            return
        self._legs.take_post(anchor, habits.shelter_spacing, habits.shelter_clearance)
