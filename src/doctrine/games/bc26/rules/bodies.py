"""The state of one rat, king or cat, and of one team."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc26.rules.constants import (
    CAT_HEALTH,
    KING,
    KING_HEALTH,
    NOBODY,
    RAT,
    RAT_HEALTH,
    RATS_PER_PRICE_STEP,
    RELEASE_GRACE,
    SHARED_SLOTS,
    STARTING_BANK,
    TURN_LENGTH,
)
from doctrine.kit.sim.grid import NOWHERE, x_of, y_of
from doctrine.kit.sim.hashing import fold

NOT_FLYING: Final = -1


@final
class Squeak:
    """A message that a rat sent to those in earshot."""

    def __init__(self, content: i64, sender: i64, round_: i64, tile: i64) -> None:
        self.content: Final = content
        self.sender: Final = sender
        self.round: Final = round_
        self.tile: Final = tile
        digest = fold(fold(fold(0, content), sender), round_)
        self.digest: Final = fold(fold(digest, x_of(tile)), y_of(tile))


@final
class Prowl:
    """What a cat keeps in mind."""

    def __init__(self, waypoints: list[int]) -> None:
        self.waypoints = vec[i64](waypoints)
        self.attacking = False
        self.waypoint: i64 = 0
        self.visited: i64 = 0
        self.attack_turns: i64 = 0
        self.stuck: i64 = 0
        self.sleep: i64 = 0
        self.prey: i64 = NOBODY
        self.prey_tile: i64 = NOWHERE


@final
class Body:
    """A baby rat, a king or a cat."""

    def __init__(self, id_: i64, team: i64, kind: i64, tile: i64, facing: i64, hand: i64) -> None:
        self.id = id_
        self.team = team
        self.kind = kind
        self.tile = tile
        self.facing = facing
        self.hand = hand
        self.health: i64 = (
            RAT_HEALTH if kind == RAT else KING_HEALTH if kind == KING else CAT_HEALTH
        )
        self.cheese: i64 = 0
        self.action_cooldown: i64 = TURN_LENGTH
        self.move_cooldown: i64 = TURN_LENGTH
        self.turn_cooldown: i64 = TURN_LENGTH
        self.alive = True
        self.passenger: Body | None = None
        self.carrier: Body | None = None
        self.carry_left: i64 = 0
        self.flight: i64 = NOT_FLYING
        self.throw_left: i64 = 0
        self.thrown_round: i64 = 0
        self.last_grabber: i64 = NOBODY
        self.since_release: i64 = RELEASE_GRACE
        self.inbox: list[Squeak] = []
        self.prowl: Prowl | None = None
        # Bookkeeping that the rules do not define, and the hash leaves out.
        self.serial: i64 = 0
        self.listed_in: i64 = 0
        self.thrown_by_team: i64 = team
        self.squeaked = False
        self.disintegrating = False

    def is_flying(self) -> bool:
        return self.flight != NOT_FLYING

    def on_foot(self) -> bool:
        return self.carrier is None and self.flight == NOT_FLYING

    def ready_to_act(self) -> bool:
        return self.action_cooldown < TURN_LENGTH and self.on_foot()

    def ready_to_move(self) -> bool:
        return self.move_cooldown < TURN_LENGTH and self.on_foot()

    def ready_to_turn(self) -> bool:
        return self.turn_cooldown < TURN_LENGTH and self.on_foot()

    def charge_action(self, cooldown: i64) -> None:
        self.action_cooldown += self._laden(cooldown)

    def charge_move(self, cooldown: i64) -> None:
        self.move_cooldown += self._laden(cooldown)

    def _laden(self, cooldown: i64) -> i64:
        if self.cheese == 0:
            return cooldown
        # Floats on purpose: integer arithmetic rounds some loads the other way.
        return i64(float(cooldown) * (1.0 + float(self.cheese) * 0.01))


@final
class Tally:
    """What a team did, for the statistics. No rule reads it."""

    def __init__(self) -> None:
        self.rats_built: i64 = 0
        self.rats_lost: i64 = 0
        self.kings_crowned: i64 = 0
        self.kings_lost: i64 = 0
        self.rat_traps_laid: i64 = 0
        self.cat_traps_laid: i64 = 0
        self.dirt_dug: i64 = 0
        self.dirt_placed: i64 = 0
        self.rival_bites: i64 = 0
        self.rival_lifts: i64 = 0
        self.rival_collisions: i64 = 0
        self.throws: i64 = 0
        self.rats_fed_to_cats: i64 = 0
        self.starving_turns: i64 = 0
        self.last_starved: i64 = 0


@final
class Team:
    """What one side holds in common: its bank, dirt, counts and shared array."""

    def __init__(self, rat_price_step: i64) -> None:
        self._rat_price_step = rat_price_step
        self.bank: i64 = STARTING_BANK
        self.cheese_delivered: i64 = 0
        self.cat_damage: i64 = 0
        self.rat_counter: i64 = 0  # runs one too high after each crowning
        self.king_counter: i64 = 0
        self.dirt: i64 = 0
        self.traps = vec[i64]([0, 0, 0])  # standing, by kind
        self.shared = vec[i64]([0] * SHARED_SLOTS)
        self.tally = Tally()

    def rat_price(self) -> i64:
        return self._rat_price_step * (1 + self.rat_counter // RATS_PER_PRICE_STEP)
