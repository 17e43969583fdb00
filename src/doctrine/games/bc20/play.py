"""A bc20 game as the harness sees it: steps, outcome, statistics and events."""

from collections.abc import Sequence
from enum import Enum

from doctrine.game import Event, Outcome, Play, ScorePart, Step
from doctrine.gamekit.telling import tell
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules import scoring
from doctrine.games.bc20.rules.controller import Crew
from doctrine.games.bc20.rules.digest import digest_world
from doctrine.games.bc20.rules.engine import Engine
from doctrine.games.bc20.rules.events import Ending, Happening
from doctrine.sim.grid import NEIGHBOURS

TEAMS = (c.TEAM_A, c.TEAM_B)
SCORE_PARTS = ("HQ survival", "robots", "net worth")

ENDINGS = {
    Ending.HQ_DESTROYED.value: "the rival lost its HQ",
    Ending.MORE_ROBOTS.value: "level on HQs, more robots",
    Ending.MORE_WORTH.value: "level on HQs and robots, more net worth",
    Ending.MORE_MESSAGES.value: "level on HQs, robots and worth, more messages minted",
    Ending.HIGHEST_ID.value: "level on all else, the robot with the highest id",
    Ending.COIN_FLIP.value: "level on everything, won the seeded draw",
}

_ALIVE = {
    "hq_alive": c.HQ,
    "miners": c.MINER,
    "landscapers": c.LANDSCAPER,
    "drones": c.DRONE,
    "vaporators": c.VAPORATOR,
    "net_guns": c.NET_GUN,
    "refineries": c.REFINERY,
}
_BUILT = {"miners_built": c.MINER, "landscapers_built": c.LANDSCAPER}
_TALLIED = {
    "soup_mined": "soup taken from the ground",
    "dirt_placed": "dirt put down",
    "dirt_on_rival_hq": "dirt put on the rival HQ",
    "siege_round": "the round in which it first put dirt on the rival HQ, or 0",
    "buildings_buried": "rival buildings buried",
    "rivals_drowned": "rival units dropped in water",
    "units_ferried": "own units set down by a drone",
    "drones_shot": "rival drones shot down",
    "lost_to_flood": "robots lost to the flood",
    "faults": "calls that the rules refused",
}
STATISTICS = {
    "robots": "robots alive, buildings included",
    "net_worth": "soup in the pool plus the cost of living robots",
    "soup": "soup in the pool",
    **{name: f"{name.replace('_', ' ')} alive" for name in _ALIVE},
    "hq_alive": "1 if the HQ stands",
    **{name: name.replace("_", " ") for name in _BUILT},
    "wall_height": "the lowest elevation of the tiles round the HQ",
    "messages": "messages minted",
    **_TALLIED,
}

_WORDING: dict[Enum, str] = {
    Happening.SIEGE: "began to bury the rival HQ at {place}",
    Happening.HQ_LOST: "lost its HQ to {cause}",
    Happening.BURIAL: "had a {cause} buried at {place}",
    Happening.FIRST_BUILD: "built its first {cause} at {place}",
    Happening.FIRST_DROWNING: "drowned its first rival, a {cause}, at {place}",
    Happening.HIGH_WATER: "the water rose above elevation {cause}",
    Happening.ROUND_LIMIT: "play stopped at the round limit",
    Happening.FAULT: "made an illegal call: {cause}",
}


class Bc20Play(Play[Crew]):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.world = engine.world

    @property
    def round(self) -> int:
        return self.world.round

    @property
    def turns(self) -> int:
        return self.engine.turns

    def to_move(self) -> Sequence[int]:
        return TEAMS

    def step(self, players: Sequence[Crew]) -> Step:
        self.engine.play_round(players[c.TEAM_A], players[c.TEAM_B])
        return Step(self.engine.actions.take(), self.engine.notes.take())

    def replay(self, actions: bytes) -> None:
        self.engine.replay_round(actions)
        self.engine.actions.take()

    def digest(self) -> int:
        return digest_world(self.world)

    def outcome(self) -> Outcome | None:
        ending = self.world.ending
        return None if ending is None else Outcome(self.world.winner, ending.value)

    def points(self) -> list[int]:
        return [scoring.points(self.world, team) for team in TEAMS]

    def score_parts(self) -> list[ScorePart]:
        shares = zip(*(scoring.shares(self.world, team) for team in TEAMS), strict=True)
        terms = zip(SCORE_PARTS, c.WEIGHTS, scoring.totals(self.world), shares, strict=True)
        return [ScorePart(name, weight, [*totals], [*pair]) for name, weight, totals, pair in terms]

    def stats(self) -> list[dict[str, int]]:
        return [self._stats_of(side) for side in TEAMS]

    def _stats_of(self, side: int) -> dict[str, int]:
        world, team = self.world, self.world.teams[side]
        wall = (team.hq_tile + offset for offset in NEIGHBOURS)
        return {
            "robots": scoring.robot_count(team),
            "net_worth": scoring.net_worth(team),
            "soup": team.soup,
            **{name: team.alive[kind] for name, kind in _ALIVE.items()},
            **{name: team.tally.built[kind] for name, kind in _BUILT.items()},
            "wall_height": min(map(world.elevation, filter(world.on_map, wall))),
            "messages": team.minted,
            **{name: getattr(team.tally, name) for name in _TALLIED},
        }

    def faults(self) -> int:
        return sum(team.tally.faults for team in self.world.teams)

    def events(self) -> list[Event]:
        return [tell(moment, _WORDING, c.NEUTRAL) for moment in self.world.moments]
