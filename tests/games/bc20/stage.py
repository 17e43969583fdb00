"""A bare map on which a test places robots and scripts their calls."""

from doctrine.games.bc20.maps import parse_map
from doctrine.games.bc20.rules.engine import Engine
from doctrine.games.bc20.rules.house_rules import HouseRules
from doctrine.games.bc20.rules.robots import Robot
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import tile_at
from tests.games.bc20.playing import IdlePlayer

HOME, RIVAL = tile_at(8, 16), tile_at(23, 16)


class Script(Player):
    """Has the robots with some ids run a function of the controller in each turn."""

    def __init__(self, programs):
        self.programs = programs

    def new_mind(self, rc):
        program = self.programs.get(rc.id, lambda rc: None)

        class Scripted(Mind):
            def take_turn(self, rc):
                program(rc)

        return Scripted()


def stage(*robots, ground=3, round_limit=1500, **house_rules):
    """Make a plain with deep water along its southern edge."""
    rows = [f"{ground} " * 32] * 31 + ["~ " * 32]
    hqs = [{"x": 8, "y": 16}, {"x": 23, "y": 16}]
    layout = parse_map({"name": "stage", "rows": rows, "hqs": hqs}, "stage").layout
    engine = Engine(layout, 1, round_limit, house_rules=HouseRules(**house_rules))
    for robot in robots:
        engine.world.add_robot(Robot(*robot))
    return engine


def run(engine, rounds, programs=None):
    player = Script(programs) if programs else IdlePlayer()
    while engine.world.round < rounds and engine.world.ending is None:
        engine.play_round(player, player)
    return engine.world
