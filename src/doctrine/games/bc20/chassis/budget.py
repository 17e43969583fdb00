"""What the team's one pool of soup goes to. Each builder works it out alike, from the ledger."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc20.chassis import ledger as news
from doctrine.games.bc20.chassis.estate import Estate
from doctrine.games.bc20.chassis.ledger import Ledger
from doctrine.games.bc20.chassis.orders import NEVER, Orders
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller


@final
class Budget:
    """What the team needs next, and how much soup to keep for it."""

    def __init__(self, rc: Controller, orders: Orders, ledger: Ledger, estate: Estate) -> None:
        self._rc = rc
        self._orders = orders
        self._habits = orders.habits
        self._ledger = ledger
        self._estate = estate
        self._round: i64 = -1
        self._wanted: i64 = 0  # a bit for each kind
        self._first = c.NOBODY
        self._reserve: i64 = 0  # for the first need, which all other buying must leave

    def price(self, kind: i64) -> i64:
        """Give the soup that the pool must hold before one of a kind is built, or NEVER."""
        habits = self._habits
        if self._round != self._rc.round:
            self._list_needs()
        if kind == self._first:
            return self._orders.rules.cost(kind) + habits.message_fee
        if self._wanted >> kind & 1:
            return self._orders.rules.cost(kind) + habits.message_fee + self._reserve
        if kind == c.DRONE:
            if self._wanted:
                return habits.surplus_soup
            return self._orders.rules.cost(kind) + self._reserve + habits.spare_drone_margin
        is_crowding = kind == c.MINER and self._round >= self._orders.crowding_round
        if is_crowding and self._round < self._orders.round_limit - habits.last_call_rounds:
            return c.COST[kind] + (
                habits.surplus_soup - c.COST[c.DRONE] if self._wanted else i64(0)
            )
        if kind == c.MINER and self._rc.round > self._orders.round_limit - habits.last_call_rounds:
            return self._orders.rules.cost(kind)
        return NEVER

    def wants(self, kind: i64) -> bool:
        if self._round != self._rc.round:
            self._list_needs()
        return self._wanted >> kind & 1 != 0

    def affords(self, kind: i64) -> bool:
        soup = self._rc.team_soup
        return soup >= self._orders.rules.cost(kind) and soup >= self.price(kind)

    def is_saving_for_rush(self) -> bool:
        ledger = self._ledger
        is_recent = self._rc.round <= ledger.rush_round + self._habits.rush_saving_rounds
        return is_recent and ledger.rush in (news.SETTING_OUT, news.ARRIVED)

    def home_landscapers(self) -> i64:
        orders = self._orders
        habits = self._habits
        vaporators = self._ledger.counts[c.VAPORATOR]
        further = orders.further_landscapers * vaporators // habits.vaporators_per_crew
        crew = orders.first_landscapers + further
        if orders.turtles:
            return habits.turtle_wall_crew + crew * habits.turtle_crew_percent // 100
        return crew + crew * habits.spreading_crew_percent // 100 if orders.spreads else crew

    def _list_needs(self) -> None:
        """List what is short, the most urgent first."""
        habits = self._habits
        self._round = self._rc.round
        self._wanted = 0
        self._first = c.NOBODY
        self._reserve = 0
        self._list_defences()
        further = min(self._orders.further_miners, self._ledger.soup_finds)
        miners = min(habits.urgent_miners, self._orders.first_miners + further)
        self._need(c.MINER, miners if self._still_mining() else habits.house_miners)
        if self._round >= habits.sentry_round:
            self._need_drones(1)
        self._save_for_rush()
        if self._round >= self._estate.wall_round - habits.landscaper_lead:
            if self._orders.turtles and self._still_mining():  # miners cannot pass its wall
                self._need(c.REFINERY, 1)
            self._need_landscapers(
                habits.turtle_wall_crew if self._orders.turtles else habits.wall_crew
            )
        if self._round >= self._orders.last_stand_round - habits.landscaper_lead:
            self._need_landscapers(habits.turtle_wall_crew)
        # A poor team buys only a part of what its sheet asks for before the next vaporator.
        share = habits.first_share_percent
        share += habits.share_percent_per_vaporator * self._ledger.counts[c.VAPORATOR]
        if share < 100:
            self._list_growth(share)
        self._list_growth(100)

    def _list_defences(self) -> None:
        habits = self._habits
        alarm = self._ledger.alarm()
        # More would cost more than the rush did.
        diggers = max(habits.fewest_defenders, self._ledger.besiegers + habits.spare_defenders)
        if alarm == news.SIEGE:
            self._need_landscapers(min(habits.urgent_siege_landscapers, diggers))
            self._need_drones(habits.urgent_siege_drones)
            self._need_landscapers(min(habits.most_siege_landscapers, diggers))
            self._need_drones(min(habits.most_siege_drones, diggers))
        elif alarm == news.INTRUDER:
            self._need_drones(habits.intruder_drones)

    def _save_for_rush(self) -> None:
        if self._first == c.NOBODY and self.is_saving_for_rush():
            self._first = c.HQ  # which nobody builds
            self._reserve = self._orders.rush_reserve

    def _list_growth(self, percent: i64) -> None:
        """List some share of the sheet's needs. Nets and attack drones can wait the longest."""
        arms_percent = percent * percent // 100
        orders = self._orders
        round_ = self._round
        habits = self._habits
        vaporators = self._ledger.counts[c.VAPORATOR]
        if self._still_mining():
            finds = max(0, self._ledger.soup_finds - 1)
            self._need(c.MINER, orders.first_miners + min(orders.further_miners, finds))
        if round_ >= habits.first_drone_round:
            self._need_drones(habits.first_drones)
        if not self._still_mining():  # without these there is no income to speak of
            self._need(c.VAPORATOR, min(habits.subsistence_vaporators, self._vaporators_wanted()))
        nets = orders.net_guns * (1 + vaporators // habits.vaporators_per_net_ring)
        if self._ledger.has_air_raid():
            first = min(orders.net_guns, vaporators // habits.vaporators_per_raid_net)
            self._need(c.NET_GUN, max(first, (nets + orders.net_guns) * arms_percent // 100))
        if round_ >= orders.terraform_round - habits.landscaper_lead:
            # Under a raid, more than a few would only feed the rival's drones.
            raided = self._ledger.has_air_raid()
            crew = orders.first_landscapers if raided else self.home_landscapers()
            self._need_landscapers((crew * percent + 99) // 100)
        # An early attack is by land, and drones for it come later.
        arming_round = orders.attack_round - habits.strike_force_lead
        attacking = round_ >= max(habits.first_strike_force_round, arming_round)
        if attacking:
            self._need_drones(habits.strike_force * arms_percent // 100)
        can_raid = vaporators >= habits.vaporators_before_raiders
        if can_raid and (orders.raids or round_ >= orders.attack_round - habits.landscaper_lead):
            self._need_landscapers((self.home_landscapers() + habits.raiders) * percent // 100)
        # At first there are few drones to shoot, and soup compounds.
        if vaporators >= habits.vaporators_before_nets and round_ >= habits.first_net_round:
            self._need(c.NET_GUN, nets * arms_percent // 100)
        if round_ >= habits.first_drone_round:
            per = habits.vaporators_per_attack_drone if attacking else habits.vaporators_per_drone
            drones = habits.first_drones + vaporators // per
            self._need_drones(min(drones, habits.counted_drones))
        self._need(c.VAPORATOR, self._vaporators_wanted())
        if self._rc.team_soup > habits.glut_soup:
            centers = habits.glut_centers + vaporators // habits.vaporators_per_glut_center
            self._need(c.CENTER, centers)

    def _vaporators_wanted(self) -> i64:
        can_pay = self._round < self._orders.last_dry_round - self._orders.vaporator_payback
        return self._orders.vaporators if can_pay else i64(0)

    def _still_mining(self) -> bool:
        habits = self._habits
        before_flood = self._estate.drown_round - habits.mining_flood_lead
        return self._round < min(before_flood, self._orders.last_mining_round)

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
                self._reserve = self._orders.rules.cost(kind)
