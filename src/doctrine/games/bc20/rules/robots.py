"""The state of one robot or cow, and of one team."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules.constants import KINDS, NOBODY, STARTING_SOUP, is_building
from doctrine.kit.sim.grid import NOWHERE
from doctrine.kit.sim.random import Random


@final
class Robot:
    """A unit, a building or a cow, as the rules know it."""

    def __init__(self, id_: i64, team: i64, kind: i64, tile: i64) -> None:
        self.id = id_
        self.team = team
        self.kind = kind
        self.tile = tile
        self.is_building = is_building(kind)
        self.cooldown = 0.0
        self.soup: i64 = 0
        self.dirt: i64 = 0
        self.alive = True
        self.passenger: Robot | None = None
        self.carried = False
        self.effect_tile: i64 = NOWHERE  # the centre of its local effect on pollution
        self.whim: Random | None = None  # a cow's generator
        # Bookkeeping that the rules do not define, and the hash leaves out.
        self.serial: i64 = 0
        self.doom = ""  # why it is destroyed when this turn ends
        self.settled_at: i64 = NOBODY  # see `Air.renew`


@final
class Tally:
    """What a team did, for the statistics. No rule reads it."""

    def __init__(self) -> None:
        self.built = vec[i64]([0] * KINDS)
        self.soup_mined: i64 = 0
        self.dirt_placed: i64 = 0
        self.dirt_on_rival_hq: i64 = 0
        self.siege_round: i64 = 0
        self.buildings_buried: i64 = 0
        self.rivals_drowned: i64 = 0
        self.units_ferried: i64 = 0
        self.drones_shot: i64 = 0
        self.lost_to_flood: i64 = 0


@final
class Team:
    """One side's soup, HQ and counts of robots."""

    def __init__(self) -> None:
        self.soup: i64 = STARTING_SOUP
        self.minted: i64 = 0
        self.alive = vec[i64]([0] * KINDS)  # by kind
        self.hq_tile: i64 = NOWHERE
        self.tally = Tally()
