"""A bare board on which a test places bodies and scripts their calls."""

from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.bodies import Body
from doctrine.games.bc26.rules.engine import Engine
from doctrine.games.bc26.rules.house_rules import HouseRules
from doctrine.games.bc26.rules.layout import Layout, Start
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import EAST, tile_at
from doctrine.kit.sim.symmetry import ROTATIONAL


class Stage(Player):
    def __init__(self, cat=False, cheese=None, seed=1, **house_rules):
        bodies = [
            Start(1, c.TEAM_A, c.KING, tile_at(2, 2), EAST, 0, []),
            Start(2, c.TEAM_B, c.KING, tile_at(27, 27), EAST, 1, []),
        ]
        if cat:
            bodies.append(Start(3, c.NEUTRAL, c.CAT, tile_at(2, 26), EAST, 0, [tile_at(2, 26)]))
        layout = Layout(30, 30, ROTATIONAL, [], [], [], cheese or {}, bodies)
        self.engine = Engine(layout, seed, house_rules=HouseRules(**house_rules))
        self.world = self.engine.world
        self.king_a, self.king_b = self.world.bodies[0], self.world.bodies[1]
        self.a, self.b = self.world.teams
        self.script = {}
        self.answers = []

    def rat(self, team, x, y, facing=EAST, health=c.RAT_HEALTH):
        body = Body(100 + self.world.bodies_made, team, c.RAT, tile_at(x, y), facing, 0)
        body.health = health
        self.world.add_body(body)
        return body

    def block(self, team, x, y, health=c.RAT_HEALTH):
        """Place seven rats in a 3x3 block, and return the middle one."""
        spots = [(0, 0), (-1, -1), (-1, 0), (-1, 1), (0, 1), (0, -1), (1, 1)]
        rats = [self.rat(team, x + dx, y + dy, health=health) for dx, dy in spots]
        return rats[0]

    def play(self, script=()):
        """Play a round of {body: [calls]}, and return whether each call was accepted."""
        self.script = {body.id: calls for body, calls in dict(script).items()}
        self.answers = []
        self.engine.play_round(self, self)
        return self.answers

    def new_mind(self, rc):
        return _Actor(self)


class _Actor(Mind):
    def __init__(self, stage):
        self.stage = stage

    def take_turn(self, rc):
        self.stage.answers += [rc.do(*call) for call in self.stage.script.get(rc.id, ())]
