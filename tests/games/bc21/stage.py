"""A bare map on which a test places robots and scripts their calls."""

from doctrine.games.bc21.maps import parse_map
from doctrine.games.bc21.rules.engine import Engine
from doctrine.games.bc21.rules.house_rules import HouseRules
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import tile_at

HOME, RIVAL = tile_at(5, 5), tile_at(15, 5)


class Everyone(Player):
    """Has every robot run one function of the controller in each turn."""

    def __init__(self, program=lambda rc: None):
        class Scripted(Mind):
            def take_turn(self, rc):
                program(rc)

        self.mind = Scripted()

    def new_mind(self, rc):
        return self.mind


def stage(*units, round_limit=1500, **house_rules):
    centers = [{"x": 5, "y": 5, "team": "A"}, {"x": 15, "y": 5, "team": "B"}]
    document = {
        "name": "stage",
        "origin": [12_345, 23_456],
        "rows": ["1 " * 20] * 20,
        "centers": centers,
    }
    engine = Engine(
        parse_map(document, "stage").layout, 1, round_limit, house_rules=HouseRules(**house_rules)
    )
    for unit in units:
        engine.world.create(*unit)
    return engine


def run(engine, rounds, a=None, b=None):
    while engine.world.round < rounds and engine.world.ending is None:
        engine.play_round(a or Everyone(), b or Everyone())
    return engine.world
