"""The state of one body, and of one team."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.economy import rate, slanderer_payment, starting_conviction
from doctrine.games.bc21.rules.house_rules import HouseRules


@final
class Body:
    """One robot as the rules see it. A Center is a robot too."""

    def __init__(
        self, id_: i64, team: i64, kind: i64, tile: i64, influence: i64, rules: HouseRules
    ) -> None:
        self.id = id_
        self.team = team
        self.kind = kind
        self.tile = tile
        self.influence = influence
        self.conviction = (
            influence if kind == c.CENTER else starting_conviction(kind, influence, rules)
        )
        self.cap: i64 = c.INFLUENCE_LIMIT if kind == c.CENTER else self.conviction
        self.cooldown = 0.0
        self.flag: i64 = 0
        self.age: i64 = 0
        self.parent: i64 = 0
        self.bid: i64 = 0
        self.alive = True
        # Bookkeeping that the rules do not define, and the hash leaves out.
        self.serial: i64 = 0
        self.place: i64 = 0
        self.payment: i64 = slanderer_payment(influence, rules) if kind == c.SLANDERER else 0


@final
class Tally:
    """What a team did, for the statistics. No rule reads it."""

    def __init__(self) -> None:
        self.built = vec[i64]([0] * c.KINDS)
        self.politician_influence: i64 = 0
        self.slanderer_income: i64 = 0
        self.bid_spending: i64 = 0
        self.speeches: i64 = 0
        self.rivals_killed: i64 = 0
        self.politicians_converted: i64 = 0
        self.neutral_centers_taken: i64 = 0
        self.rival_centers_taken: i64 = 0
        self.exposes: i64 = 0


@final
class Team:
    """One side's votes, buffs and running totals."""

    def __init__(self, rules: HouseRules) -> None:
        self.buff_per_point = c.BUFF_PER_POINT * rate(rules.exposure_buff_percent)
        self.votes: i64 = 0
        self.top_bid: i64 = 0  # in the last auction
        self.buffs: list[tuple[int, int]] = []  # each an expiry round and its points
        self.buff_points: i64 = 0
        self.pending_points: i64 = 0
        self.alive = vec[i64]([0] * c.KINDS)  # by kind
        self.bodies: i64 = 0
        self.influence: i64 = 0  # of all its bodies
        self.tally = Tally()

    def buff_factor(self) -> float:
        return 1.0 + self.buff_per_point * float(self.buff_points)
