"""One Center's bids. It sees only its team's votes, and follows the price by them."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc21.chassis.orders import Orders
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import Controller


@final
class Bidding:
    """Decides one Center's bid each round, from its guess at the price of a vote."""

    def __init__(self, rc: Controller, orders: Orders) -> None:
        self._rc = rc
        self._orders = orders
        self._habits = orders.habits
        self._price: i64 = 1
        self._last_bid: i64 = 0
        self._savings: i64 = 0
        self._last_votes = rc.votes

    def bid(self, funds: i64, savings: i64) -> None:
        rc = self._rc
        orders = self._orders
        habits = self._habits
        self._follow_price()
        self._last_bid = 0
        if not orders.bids or 2 * rc.votes > orders.round_limit:
            return
        latest_start = orders.round_limit * habits.first_bid_game_percent // 100
        if rc.round < min(orders.first_bid_round, latest_start):
            return
        self._savings = savings
        spare = funds
        if savings > 0 and not self._is_pressed():
            spare = min(funds, rc.influence - savings * habits.unbid_savings_percent // 100)
        limit = habits.fixed_bid if orders.bids_fixed else self._limit(spare)
        amount = min(min(limit, spare), limit if orders.bids_fixed else self._price)
        floor = self._floor(spare)
        if floor > amount and not orders.bids_fixed:
            amount = min(limit, floor)
        is_short = amount < self._price and not orders.bids_fixed
        if is_short and amount > habits.small_bid:
            # A lost bid costs something, so only probe.
            amount = 1 if rc.round % habits.probe_period else amount
        if rc.attempt(c.BID, amount):
            self._last_bid = amount

    def _follow_price(self) -> None:
        habits = self._habits
        if self._rc.votes > self._last_votes:
            fall = (self._price * habits.price_fall_percent + 99) // 100  # rounded up
            self._price = max(1, self._price - fall)
            if self._last_bid > 0:
                self._price = min(self._price, habits.price_cap_factor * self._last_bid)
        elif self._last_bid >= self._price:
            self._price += 1 + self._price // habits.price_rise_divisor
        self._last_votes = self._rc.votes

    def _is_pressed(self) -> bool:
        rc = self._rc
        return self._orders.needs_more_than(self._habits.pressed_percent, rc.round, rc.votes)

    def _floor(self, spare: i64) -> i64:
        """A rich Center does not haggle, least of all when it can lose few more votes."""
        habits = self._habits
        if spare < habits.escalating_funds:
            return 0
        percent = habits.pressed_bid_percent if self._is_pressed() else habits.rich_bid_percent
        return spare * percent // 100

    def _limit(self, spare: i64) -> i64:
        """Allow more of the funds as the rounds in which to win a majority run out."""
        rc = self._rc
        orders = self._orders
        habits = self._habits
        base = habits.base_bid_limit
        if orders.escalates:
            is_ahead = (
                2 * rc.votes >= rc.round or max(spare, self._savings) > habits.escalating_funds
            )
            share = spare * habits.escalating_bid_percent // 100
            return base + share if is_ahead else habits.waiting_bid
        left = orders.round_limit - rc.round + 1
        needed = orders.round_limit // 2 + 1 - rc.votes
        growth = habits.bid_percent_growth * rc.round // orders.round_limit
        percent = habits.first_bid_percent + growth
        if habits.urgent_rounds_percent * needed > 100 * left or left < habits.urgent_rounds:
            percent *= habits.urgent_bid_factor
        return base if spare < habits.poor_funds else base + spare * percent // 100
