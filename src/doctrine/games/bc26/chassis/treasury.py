"""What the team can afford."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import NOWHERE

_SCALE: Final = 1024  # income is kept in fractions of a cheese a round


@final
class Treasury:
    """A king's estimate of the team's income, and of the rats and kings that it pays for."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._habits = robot.habits
        rules = robot.rc.house_rules
        self._upkeep = rules.king_upkeep
        self._price_step = rules.rat_price_step
        self._income: i64 = self._habits.hoped_income * _SCALE * rules.mine_yield // c.MINE_YIELD
        self._crumbs = self._habits.last_crumbs * self._upkeep // c.KING_UPKEEP
        self._bank = robot.rc.bank

    def open_books(self, kings: i64) -> None:
        """Estimate income from how the bank has moved since this king's last turn."""
        rc = self._robot.rc
        gain = max(0, rc.bank - self._bank + self._upkeep * kings)
        self._income += (gain * _SCALE - self._income) // self._habits.income_smoothing

    def close_books(self) -> None:
        self._bank = self._robot.rc.bank

    def rats(self) -> i64:
        """Count the team's rats from their price, rounded down to a multiple of four."""
        return (self._robot.rc.rat_price // self._price_step - 1) * c.RATS_PER_PRICE_STEP

    def is_flush(self) -> bool:
        return self._robot.rc.bank > self._habits.flush_bank

    def _shortfall(self, kings: i64) -> i64:
        """Give the cheese that feeding the kings to the end would take beyond the income."""
        rounds_left = self._robot.orders.round_limit - self._robot.rc.round
        deficit = (self._upkeep * kings + self._habits.running_costs) * _SCALE - self._income
        return max(0, deficit * rounds_left // _SCALE)

    def can_feed_another(self, kings: i64) -> bool:
        robot = self._robot
        habits = self._habits
        if robot.is_last_call():
            affordable = robot.rc.bank >= habits.last_call_bank + self._shortfall(kings + 1)
            return affordable and self.rats() > c.RATS_PER_CROWN
        cost = robot.orders.reserve + c.CROWN_PRICE
        cost += (habits.crowning_cost - c.CROWN_PRICE) * self._price_step // c.RAT_PRICE_STEP
        expects_war = robot.at_war() or robot.orders.war_round < robot.rc.round + habits.eve_of_war
        mouths = kings + 1
        if expects_war:
            mouths += habits.war_chest_kings
        return robot.rc.bank >= cost + self._shortfall(mouths)

    def wants_rat(self, kings: i64, besieged: bool) -> bool:
        robot = self._robot
        rc = robot.rc
        orders = robot.orders
        habits = self._habits
        left = rc.bank - rc.rat_price
        if self.rats() >= habits.most_rats:
            return False
        if self.rats() == 0:
            return left >= self._crumbs * kings
        fund: i64 = 0
        if robot.at_war():  # dear rats are bought only while cheese is left for traps
            fund = habits.war_fund_per_rat * self.rats() * self._price_step // c.RAT_PRICE_STEP
        if besieged:
            return left >= self._crumbs * kings + fund * habits.siege_fund_percent // 100
        left -= fund
        wanted = orders.base_rats
        if channels.exact_place(rc, channels.RALLY) != NOWHERE:
            wanted += c.RATS_PER_CROWN
        if self.rats() < wanted:
            held = orders.reserve * self.rats() * habits.growing_reserve_percent // (100 * wanted)
            return left >= self._crumbs * kings + held
        if (
            robot.hostile
            and 100 * self.rats() < habits.war_rats_percent * wanted
            and rc.bank > habits.idle_war_cheese + orders.reserve * kings
        ):
            return True
        spare = left - orders.reserve * kings - self._shortfall(kings)
        return self.rats() < wanted + spare // orders.cheese_per_extra_rat
