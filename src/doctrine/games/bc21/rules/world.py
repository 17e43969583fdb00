"""The whole state of a game, and the primitive changes to it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body, Team
from doctrine.games.bc21.rules.geometry import place_at
from doctrine.games.bc21.rules.house_rules import HouseRules
from doctrine.games.bc21.rules.layout import Layout
from doctrine.kit.battlecode.rules.world import BaseWorld
from doctrine.kit.sim.crowd import Crowd
from doctrine.kit.sim.grid import AREA, x_of, y_of
from doctrine.kit.sim.hashing import fold
from doctrine.kit.sim.ids import FIRST_ID, IdSource

OFF_MAP: Final = -1.0  # as a passability
_PASSABILITY_SCALE: Final = 1152921504606846976.0  # 2 ** 60, to hash one as an integer


@final
class World(BaseWorld):
    """The board, and all that stands on it."""

    def __init__(self, layout: Layout, seed: i64, house_rules: HouseRules) -> None:
        super().__init__(layout.width, layout.height)
        self.house_rules = house_rules
        self.origin = place_at(layout.origin[0], layout.origin[1])
        self.seed = seed
        self.passability = vec[float]([OFF_MAP] * AREA)
        self.ground = vec[Body | None]([None] * AREA)
        self.crowd = Crowd()  # by team, for quick scans
        self._is_free = vec[bool]([False] * AREA)
        self.bodies = vec[Body]()  # in execution order; the dead leave at the end of the round
        self.bodies_made: i64 = 0
        self._by_id = vec[Body | None]()
        self.teams = vec[Team]([Team(house_rules) for _ in (c.TEAM_A, c.TEAM_B, c.NEUTRAL)])
        self.ids = IdSource(seed)
        self.layout_digest = fold(fold(fold(0, self.width), self.height), self.origin)
        for tile in sorted(layout.passability):
            self.passability[tile] = layout.passability[tile]
            self._is_free[tile] = True
            scaled = i64(layout.passability[tile] * _PASSABILITY_SCALE)
            self.layout_digest = fold(self.layout_digest, scaled)
        for start in layout.starts:
            influence = start.influence
            if start.team == c.NEUTRAL:
                influence = influence * house_rules.neutral_influence_percent // c.IN_FULL
            self.create(start.team, c.CENTER, start.tile, min(influence, c.INFLUENCE_LIMIT))

    def body_with(self, id_: i64) -> Body | None:
        return self._by_id[id_ - FIRST_ID] if 0 <= id_ - FIRST_ID < len(self._by_id) else None

    def is_free(self, tile: i64) -> bool:
        return self._is_free[tile]

    def create(self, team: i64, kind: i64, tile: i64, influence: i64) -> Body:
        body = Body(self.ids.take(), team, kind, tile, influence, self.house_rules)
        body.serial = self.bodies_made
        self.bodies_made += 1
        self.bodies = append(self.bodies, body)
        while len(self._by_id) <= body.id - FIRST_ID:
            self._by_id = append(self._by_id, None)
        self._by_id[body.id - FIRST_ID] = body
        self._count(body, 1)
        self._put(body, tile)
        return body

    def remove(self, body: Body) -> None:
        body.alive = False
        self._by_id[body.id - FIRST_ID] = None
        self._count(body, -1)
        self._lift(body)

    def relocate(self, body: Body, tile: i64) -> None:
        self._lift(body)
        self._put(body, tile)

    def fund(self, center: Body, change: i64) -> None:
        """Change a Center's influence, and its conviction with it."""
        influence = min(center.influence + change, c.INFLUENCE_LIMIT)
        self.teams[center.team].influence += influence - center.influence
        center.influence = influence
        center.conviction = influence

    def camouflage(self, slanderer: Body) -> None:
        self._count(slanderer, -1)
        slanderer.kind = c.POLITICIAN
        self._count(slanderer, 1)

    def _count(self, body: Body, change: i64) -> None:
        team = self.teams[body.team]
        team.alive[body.kind] += change
        team.bodies += change
        team.influence += change * body.influence

    def _put(self, body: Body, tile: i64) -> None:
        body.tile = tile
        body.place = self.origin + place_at(x_of(tile), y_of(tile))
        self.ground[tile] = body
        self._is_free[tile] = False
        self.crowd.set(tile, 1 << body.team)

    def _lift(self, body: Body) -> None:
        self.ground[body.tile] = None
        self._is_free[body.tile] = True
        self.crowd.set(body.tile, 0)
