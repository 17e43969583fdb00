"""What the clan can afford."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc26.chassis import channels
from doctrine.games.bc26.chassis.robot import Robot
from doctrine.games.bc26.rules import constants as c
from doctrine.kit.sim.grid import NOWHERE

_SCALE: Final = 1024  # income is kept in fractions of a cheese a round
_SMOOTHING: Final = 128
_HOPED_INCOME: Final = 5 * _SCALE
_RUNNING_COSTS: Final = 1  # a round, beside upkeep: digging, traps and the odd rat
_LAST_CRUMBS: Final = 30
_CROWNING_COST: Final = 450  # the fee, and replacing seven rats
_MOST_RATS: Final = 60  # more mostly get in one another's way
_FLUSH: Final = 1200
_IDLE_AT_WAR: Final = 800  # beyond the reserve, and better spent on rats
_EVE_OF_WAR: Final = 400


@final
class Treasury:
    """A king's estimate of the team's income, and of the rats and kings that it pays for."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._income: i64 = _HOPED_INCOME
        self._bank = robot.rc.bank

    def open_books(self, kings: i64) -> None:
        """Estimate income from how the bank has moved since this king's last turn."""
        rc = self._robot.rc
        gain = max(0, rc.bank - self._bank + c.KING_UPKEEP * kings)
        self._income += (gain * _SCALE - self._income) // _SMOOTHING

    def close_books(self) -> None:
        self._bank = self._robot.rc.bank

    def rats(self) -> i64:
        """Count the clan's rats from their price, rounded down to a multiple of four."""
        return (self._robot.rc.rat_price // c.RAT_PRICE_STEP - 1) * c.RATS_PER_PRICE_STEP

    def is_flush(self) -> bool:
        return self._robot.rc.bank > _FLUSH

    def _shortfall(self, kings: i64) -> i64:
        """Give the cheese that feeding the kings to the end would take beyond the income."""
        rounds_left = self._robot.orders.round_limit - self._robot.rc.round
        deficit = (c.KING_UPKEEP * kings + _RUNNING_COSTS) * _SCALE - self._income
        return max(0, deficit * rounds_left // _SCALE)

    def can_feed_another(self, kings: i64) -> bool:
        robot = self._robot
        cost = _CROWNING_COST + robot.orders.reserve
        expects_war = robot.at_war() or robot.orders.war_round < robot.rc.round + _EVE_OF_WAR
        war_chest: i64 = 2 if expects_war else 0  # as much again as this many kings eat
        return robot.rc.bank >= cost + self._shortfall(kings + 1 + war_chest)

    def wants_rat(self, kings: i64, besieged: bool) -> bool:
        robot = self._robot
        rc = robot.rc
        orders = robot.orders
        left = rc.bank - rc.rat_price
        if self.rats() >= _MOST_RATS:
            return False
        if besieged or self.rats() == 0:
            return left >= _LAST_CRUMBS * kings
        wanted = orders.base_rats
        if channels.exact_place(rc, channels.RALLY) != NOWHERE:
            wanted += c.RATS_PER_CROWN
        if self.rats() < wanted:
            return left >= _LAST_CRUMBS * kings + orders.reserve * self.rats() // (2 * wanted)
        if (
            robot.hostile
            and self.rats() < 2 * wanted
            and rc.bank > _IDLE_AT_WAR + orders.reserve * kings
        ):
            return True
        spare = left - orders.reserve * kings - self._shortfall(kings)
        return self.rats() < wanted + spare // orders.cheese_per_extra_rat
