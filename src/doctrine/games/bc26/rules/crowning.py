"""Seven rats become a king."""

from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.constants import (
    CROWN_PRICE,
    KING,
    KING_HEALTH,
    KING_LIMIT,
    LAST_EARLY_ROUND,
    LATE_KING_LIMIT,
    RAT,
    RATS_PER_CROWN,
    SHOW_CROWNING,
)
from doctrine.games.bc26.rules.events import Happening
from doctrine.games.bc26.rules.harm import kill, spring_traps
from doctrine.games.bc26.rules.world import World
from doctrine.kit.sim.grid import NEIGHBOURS, STEP


def can_become_king(world: World, rat: Body) -> bool:
    team = world.teams[rat.team]
    limit = KING_LIMIT if world.round <= LAST_EARLY_ROUND else LATE_KING_LIMIT
    if not rat.ready_to_act() or team.bank < CROWN_PRICE or team.king_counter >= limit:
        return False
    comrades = 0
    for offset in STEP:
        occupant = world.ground[rat.tile + offset]
        if not world.is_open(rat.tile + offset) or (occupant is not None and occupant.kind != RAT):
            return False
        if occupant is not None and occupant.team == rat.team:
            comrades += 1
    return comrades >= RATS_PER_CROWN


def become_king(world: World, rat: Body) -> None:
    team = world.teams[rat.team]
    health = 0
    for offset in STEP:
        occupant = world.ground[rat.tile + offset]
        if occupant is not None and occupant.team == rat.team:
            health += occupant.health
    rat.kind = KING
    for offset in NEIGHBOURS:
        occupant = world.ground[rat.tile + offset]
        if occupant is not None:
            _absorb(world, rat, occupant)
        world.set_ground(rat.tile + offset, rat)
    world.set_ground(rat.tile, rat)
    if rat.passenger is not None:
        kill(world, rat.passenger, "a crowning")  # and leaves the centre slot empty
    team.bank += rat.cheese - CROWN_PRICE
    rat.cheese = 0
    rat.health = min(health, KING_HEALTH)
    team.tally.kings_crowned += 1
    world.record(Happening.CROWNING, rat.team, rat.tile, "")
    world.show(SHOW_CROWNING, rat.team, rat.tile, rat.tile)
    for offset in NEIGHBOURS:
        spring_traps(world, rat, rat.tile + offset)
    team.king_counter += 1


def _absorb(world: World, heir: Body, victim: Body) -> None:
    if victim.passenger is not None:
        _absorb(world, heir, victim.passenger)
    world.teams[heir.team].bank += victim.cheese
    victim.cheese = 0
    kill(world, victim, "a crowning")
    if victim.team == heir.team:
        world.teams[heir.team].tally.rats_lost -= 1  # it lives on in the king
    else:
        world.teams[heir.team].tally.rival_collisions += 1
