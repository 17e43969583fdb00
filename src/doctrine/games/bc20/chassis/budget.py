"""What the team's one pool of soup goes to. Each builder works it out alike, from the ledger."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.estate import Estate
from doctrine.games.bc20.chassis.ledger import Ledger
from doctrine.games.bc20.chassis.orders import NEVER, Orders
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller

COUNTED_DRONES: Final = 24  # further ones do not answer the roll call, which costs soup
_FIRST_MINERS: Final = 3
HOUSE_MINERS: Final = 3  # kept for building, when there is nothing left to mine
_LEAD: Final = 40  # rounds that it takes to have a school and landscapers ready
_GUARD_ROUND: Final = 130
_NET_ROUND: Final = 250  # until then there are few drones to shoot, and soup compounds
_ATTACK_LEAD: Final = 150
_STRIKE_ROUND: Final = 300  # an earlier attack is by land, and drones for it come later
_PAYBACK: Final = 260
_SUBSISTENCE: Final = 4
_RUSH_PATIENCE: Final = 150
_RUSH_RESERVE: Final = 400
_SURPLUS: Final = 1100  # above this, builders are not keeping up with the income
_GLUT: Final = 2500
_LAST_CALL: Final = 12  # final rounds, in which only the number of robots matters
_WALL_CREW: Final = 8
_RAIDERS: Final = 4
_STRIKE_FORCE: Final = 8
_VAPORATORS_PER_GUN_RING: Final = 8


@final
class Budget:
    """What the team needs next, and how much soup to keep for it."""

    def __init__(self, rc: Controller, orders: Orders, ledger: Ledger, estate: Estate) -> None:
        self._rc = rc
        self._orders = orders
        self._ledger = ledger
        self._estate = estate
        self._round: i64 = -1
        self._wanted: i64 = 0  # a bit for each kind
        self._first = c.NOBODY
        self._reserve: i64 = 0  # for the first need, which all other buying must leave

    def price(self, kind: i64) -> i64:
        """Give the soup that the pool must hold before one of a kind is built, or NEVER."""
        if self._round != self._rc.round:
            self._list_needs()
        if kind == self._first:
            return c.COST[kind] + 1
        if self._wanted >> kind & 1:
            return c.COST[kind] + 1 + self._reserve
        if kind == c.DRONE:
            return _SURPLUS if self._wanted else c.COST[kind] + self._reserve + 10
        if kind == c.MINER and self._rc.round > self._orders.round_limit - _LAST_CALL:
            return c.COST[kind]
        return NEVER

    def affords(self, kind: i64) -> bool:
        soup = self._rc.team_soup
        return soup >= c.COST[kind] and soup >= self.price(kind)

    def is_saving_for_rush(self) -> bool:
        ledger = self._ledger
        is_recent = self._rc.round <= ledger.rush_round + _RUSH_PATIENCE
        return is_recent and ledger.rush in (news.SETTING_OUT, news.ARRIVED)

    def home_landscapers(self) -> i64:
        orders = self._orders
        vaporators = self._ledger.counts[c.VAPORATOR]
        crew = orders.first_landscapers + orders.further_landscapers * vaporators // 4
        if orders.turtles:
            return _WALL_CREW + crew // 2
        return crew + crew // 2 if orders.spreads else crew

    def _list_needs(self) -> None:
        """List what is short, the most urgent first."""
        self._round = self._rc.round
        self._wanted = 0
        self._first = c.NOBODY
        self._reserve = 0
        self._list_defences()
        self._need(c.MINER, _FIRST_MINERS if self._still_mining() else HOUSE_MINERS)
        self._save_for_rush()
        if self._round >= self._estate.wall_round - _LEAD:
            if self._orders.turtles and self._still_mining():  # miners cannot pass its wall
                self._need(c.REFINERY, 1)
            self._need_landscapers(_WALL_CREW if self._orders.turtles else 2)
        self._list_growth()

    def _list_defences(self) -> None:
        alarm = self._ledger.alarm()
        diggers = max(2, self._ledger.besiegers + 1)  # more would cost more than the rush did
        if alarm == news.SIEGE:
            self._need_landscapers(min(4, diggers))
        if alarm != 0:
            self._need_drones(alarm)
        if alarm == news.SIEGE:
            self._need_landscapers(min(7, diggers))
            self._need_drones(min(4, diggers))

    def _save_for_rush(self) -> None:
        if self._first == c.NOBODY and self.is_saving_for_rush():
            self._first = c.HQ  # which nobody builds
            self._reserve = _RUSH_RESERVE

    def _list_growth(self) -> None:
        orders = self._orders
        round_ = self._round
        vaporators = self._ledger.counts[c.VAPORATOR]
        if self._still_mining():
            finds = max(0, self._ledger.soup_finds - 1)
            self._need(c.MINER, orders.first_miners + min(orders.further_miners, finds))
        if round_ >= _GUARD_ROUND:
            self._need_drones(1)
        if not self._still_mining():  # without these there is no income to speak of
            self._need(c.VAPORATOR, min(_SUBSISTENCE, self._vaporators_wanted()))
        nets = orders.net_guns * (1 + vaporators // _VAPORATORS_PER_GUN_RING)
        if self._ledger.has_air_raid():
            self._need(c.NET_GUN, nets + orders.net_guns)
        if round_ >= orders.terraform_round - _LEAD:
            # Under a raid, more than a few would only feed the rival's drones.
            raided = self._ledger.has_air_raid()
            self._need_landscapers(orders.first_landscapers if raided else self.home_landscapers())
        attacking = round_ >= max(_STRIKE_ROUND, orders.attack_round - _ATTACK_LEAD)
        if attacking:
            self._need_drones(_STRIKE_FORCE)
        can_raid = vaporators >= _SUBSISTENCE
        if can_raid and (orders.raids or round_ >= orders.attack_round - _LEAD):
            self._need_landscapers(self.home_landscapers() + _RAIDERS)
        if vaporators >= 3 and round_ >= _NET_ROUND:
            self._need(c.NET_GUN, nets)
        if round_ >= _GUARD_ROUND:
            drones = 1 + vaporators if attacking else 1 + vaporators // 3
            self._need_drones(min(drones, COUNTED_DRONES))
        self._need(c.VAPORATOR, self._vaporators_wanted())
        if self._rc.team_soup > _GLUT:
            self._need(c.CENTER, 2 + vaporators // 40)

    def _vaporators_wanted(self) -> i64:
        return self._orders.vaporators if self._round < self._orders.round_limit - _PAYBACK else 0

    def _still_mining(self) -> bool:
        return self._round < min(self._estate.drown_round - 60, 700)

    def _need_landscapers(self, count: i64) -> None:
        if self._ledger.counts[c.LANDSCAPER] < count:
            self._need(c.SCHOOL, 1)
            self._need(c.LANDSCAPER, count)

    def _need_drones(self, count: i64) -> None:
        self._need(c.CENTER, 1)
        self._need(c.DRONE, count)

    def _need(self, kind: i64, count: i64) -> None:
        if self._ledger.counts[kind] < count:
            self._wanted |= 1 << kind
            if self._first == c.NOBODY:
                self._first = kind
                self._reserve = c.COST[kind]
