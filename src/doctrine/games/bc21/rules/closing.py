"""The close of a round: refunds, income, camouflage, the auction and new buffs."""

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.economy import center_income
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.rules.world import World
from doctrine.kit.sim.grid import NOWHERE


def expire_buffs(world: World) -> None:
    for team in world.teams:
        while team.buffs and team.buffs[0][0] <= world.round:
            team.buff_points -= team.buffs.pop(0)[1]


def close_round(world: World, round_limit: i64) -> None:
    bidders: list[Body | None] = [None, None]
    for body in world.bodies:
        if body.kind == c.CENTER and body.team != c.NEUTRAL and _outbids(body, bidders[body.team]):
            bidders[body.team] = body
    for side in (c.TEAM_A, c.TEAM_B):
        bidder = bidders[side]
        world.teams[side].top_bid = 0 if bidder is None else bidder.bid
    _pay_out(world)
    for side in (c.TEAM_A, c.TEAM_B):
        _settle_bid(world, side, bidders[side], round_limit)
        team = world.teams[side]
        if team.pending_points > 0:
            team.buffs.append((world.round + c.BUFF_ROUNDS + 1, team.pending_points))
            team.buff_points += team.pending_points
            team.pending_points = 0


def _outbids(center: Body, other: Body | None) -> bool:
    if other is None or center.bid != other.bid:
        return other is None or center.bid > other.bid
    return center.age < other.age if center.age != other.age else center.id < other.id


def _pay_out(world: World) -> None:
    income = center_income(world.round, world.house_rules)
    camouflage_age = world.house_rules.camouflage_age
    for body in world.bodies:
        if body.kind == c.CENTER and body.team != c.NEUTRAL:
            world.fund(body, body.bid + income)
            body.bid = 0
        elif body.kind == c.SLANDERER and body.age <= c.LAST_PAYING_AGE:
            parent = world.body_with(body.parent)
            if parent is not None:
                world.fund(parent, body.payment)
                world.teams[body.team].tally.slanderer_income += body.payment
        elif body.kind == c.SLANDERER and body.age == camouflage_age:
            world.camouflage(body)


def _settle_bid(world: World, side: i64, bidder: Body | None, round_limit: i64) -> None:
    if bidder is None:
        return
    team = world.teams[side]
    bid = team.top_bid
    wins = bid > world.teams[1 - side].top_bid
    price = bid if wins else (bid + 1) >> 1
    world.fund(bidder, -price)
    team.tally.bid_spending += price
    if wins:
        team.votes += 1
        if team.votes == round_limit // 2 + 1:
            world.record(Happening.MAJORITY, side, NOWHERE, str(team.votes))
