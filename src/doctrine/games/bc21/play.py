"""A bc21 game as the harness sees it: outcome, statistics and events."""

from enum import Enum

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules import scoring
from doctrine.games.bc21.rules.events import Ending, Happening
from doctrine.games.bc21.rules.world import World
from doctrine.kit.battlecode.play import FAULT_STATISTIC, BattlecodePlay

ENDINGS = {
    Ending.ANNIHILATED.value: "the rival has no robot left",
    Ending.MORE_VOTES.value: "more votes",
    Ending.MORE_CENTERS.value: "level on votes, more Centers",
    Ending.MORE_INFLUENCE.value: "level on votes and Centers, more influence",
    Ending.COIN_FLIP.value: "level on everything, won the seeded draw",
}

_UNITS = {"politicians": c.POLITICIAN, "slanderers": c.SLANDERER, "muckrakers": c.MUCKRAKER}
_TALLIED = {
    "politician_influence": "influence spent on politicians",
    "slanderer_income": "influence paid by slanderers",
    "bid_spending": "influence paid at auction",
    "speeches": "speeches given",
    "rivals_killed": "rival muckrakers and slanderers killed by speeches",
    "politicians_converted": "rival politicians won over",
    "neutral_centers_taken": "neutral Centers taken",
    "rival_centers_taken": "rival Centers taken",
    "exposes": "rival slanderers exposed",
}
DEFEATS = {
    Ending.ANNIHILATED.value: "it has no robot left",
    Ending.MORE_VOTES.value: "fewer votes",
    Ending.MORE_CENTERS.value: "level on votes, fewer Centers",
    Ending.MORE_INFLUENCE.value: "level on votes and Centers, less influence",
    Ending.COIN_FLIP.value: "level on everything, lost the seeded draw",
}
STATISTICS = {
    "votes": "votes won",
    "top_bid": "its highest bid in the last round",
    "centers": "Centers held",
    "influence": "influence of all its robots, Centers included",
    "robots": "robots alive, Centers included",
    **{name: f"{name} alive" for name in _UNITS},
    **{f"{name}_built": f"{name} built" for name in _UNITS},
    **_TALLIED,
    **FAULT_STATISTIC,
}

_WORDING: dict[Enum, str] = {
    Happening.NEUTRAL_TAKEN: "took the neutral Center at {place}",
    Happening.CENTER_TAKEN: "took the rival's Center at {place}",
    Happening.LAST_CENTER_LOST: "lost its last Center",
    Happening.FIRST_EXPOSE: "exposed its first slanderer at {place}",
    Happening.MAJORITY: "reached a majority, with {cause} votes",
}


class Bc21Play(BattlecodePlay[World]):
    score_names = ("survival", "votes", "Centers", "influence")
    wording = _WORDING

    def weights(self) -> tuple[int, ...]:
        return c.WEIGHTS

    def totals(self) -> list[tuple[int, int]]:
        return scoring.totals(self.world)

    def stats_of(self, side: int) -> dict[str, int]:
        team = self.world.teams[side]
        return {
            "votes": team.votes,
            "top_bid": team.top_bid,
            "centers": team.alive[c.CENTER],
            "influence": team.influence,
            "robots": team.bodies,
            **{name: team.alive[kind] for name, kind in _UNITS.items()},
            **{f"{name}_built": team.tally.built[kind] for name, kind in _UNITS.items()},
            **{name: getattr(team.tally, name) for name in _TALLIED},
        }
