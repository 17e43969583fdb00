"""One Center's bids. It sees only its team's votes, and follows the price by them."""

from typing import Final, final

from mypy_extensions import i64

from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller

FIXED_BID: Final[i64] = 3
_POOR: Final = 150
_RICH: Final = 1500


@final
class Bidding:
    def __init__(self, rc: Controller, orders: Orders) -> None:
        self._rc = rc
        self._orders = orders
        self._price: i64 = 1
        self._last_bid: i64 = 0
        self._last_votes = rc.votes

    def bid(self, spare: i64) -> None:
        rc = self._rc
        orders = self._orders
        self._follow_price()
        self._last_bid = 0
        if not orders.bids or 2 * rc.votes > orders.round_limit:
            return
        if rc.round < min(orders.first_bid_round, orders.round_limit // 4):
            return
        limit = FIXED_BID if orders.bids_fixed else self._limit(spare)
        amount = min(min(limit, spare), limit if orders.bids_fixed else self._price)
        if amount < self._price and not orders.bids_fixed and amount > 2:
            amount = 1 if rc.round & 3 else amount  # a lost bid costs half, so only probe
        if rc.attempt(c.BID, amount):
            self._last_bid = amount

    def _follow_price(self) -> None:
        if self._rc.votes > self._last_votes:
            self._price = max(1, self._price - (self._price + 9) // 10)
            if self._last_bid > 0:
                self._price = min(self._price, 2 * self._last_bid)
        elif self._last_bid >= self._price:
            self._price += 1 + self._price // 3
        self._last_votes = self._rc.votes

    def _limit(self, spare: i64) -> i64:
        """Allow more of the funds as the rounds in which to win a majority run out."""
        rc = self._rc
        orders = self._orders
        if orders.escalates:
            is_ahead = 2 * rc.votes >= rc.round or spare > _RICH
            return 2 + spare // 5 if is_ahead else 1
        left = orders.round_limit - rc.round + 1
        needed = orders.round_limit // 2 + 1 - rc.votes
        percent = 2 + 8 * rc.round // orders.round_limit
        if 3 * needed > 2 * left or left < 100:
            percent *= 2
        return 2 if spare < _POOR else 2 + spare * percent // 100
