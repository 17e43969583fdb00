"""Edition v2 has lost the faults for which tournament bots beat v1."""

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.robots import Robot
from doctrine.kit.sim.grid import STEP, distance_squared, tile_at
from tests.games.bc20.playing import GAME, IdlePlayer
from tests.games.sparring import SparringBot, chassis, rival, rounds_of, under_each_edition

MAPS = GAME.map_names()
NETS = (c.HQ, c.NET_GUN)
WORKERS = (c.MINER, c.LANDSCAPER)


class Hoverers:
    """Drones that wait just beyond the nets, and drown any worker that they can lift."""

    def __init__(self):
        self.world, self.drones, self.lifts = None, [], 0

    def keep_up(self, world, count):
        self.world = world
        self.drones = [drone for drone in self.drones if drone.alive]
        corner = tile_at(world.width - 1, 0)
        if len(self.drones) < count and world.ground[corner] is None:
            self.drones.append(Robot(50_000 + world.round, c.TEAM_B, c.DRONE, corner))
            world.add_robot(self.drones[-1])

    def __call__(self, rc):
        if rc.kind != c.DRONE or not rc.ready:
            return
        if rc.passenger != c.NOBODY:
            self._drown(rc)
            return
        rivals = [robot for robot in self.world.robots if robot.team == c.TEAM_A and robot.alive]
        workers = [robot for robot in rivals if robot.kind in WORKERS and not robot.carried]
        if any(rc.attempt(c.PICK_UP, worker.id) for worker in workers):
            self.lifts += 1
        elif workers:
            nets = [robot.tile for robot in rivals if robot.kind in NETS]
            self._fly_towards(rc, [worker.tile for worker in workers], nets)

    def _drown(self, rc):
        """It brings its own water, so as to be back at once."""
        for direction in range(8):
            tile = rc.tile + STEP[direction]
            if rc.can(c.DROP, direction):
                was_dry = not self.world.is_flooded(tile)
                if was_dry:
                    self.world.flood(tile)
                rc.do(c.DROP, direction)
                if was_dry:
                    self.world.drain(tile)
                return

    def _fly_towards(self, rc, prey, nets):
        def worth(direction):
            tile = rc.tile + STEP[direction]
            is_netted = any(distance_squared(tile, net) <= c.GUN_REACH for net in nets)
            return is_netted, min(distance_squared(tile, each) for each in prey)

        ways = [direction for direction in range(8) if rc.can(c.MOVE, direction)]
        if ways and worth(min(ways, key=worth)) < worth(8):
            rc.do(c.MOVE, min(ways, key=worth))


def test_hovering_drones_take_fewer_workers():
    def workers_lost(edition, name):
        hoverers = Hoverers()
        for play in rounds_of(GAME, name, [chassis(GAME, edition), SparringBot(hoverers)], 650):
            hoverers.keep_up(play.world, 3 * (play.round > 250))
        return hoverers.lifts

    old, new = under_each_edition(workers_lost, MAPS)
    assert new < 0.7 * old


def test_the_first_drone_comes_early():
    def first_drone(edition, name):
        plays = rounds_of(GAME, name, [chassis(GAME, edition), IdlePlayer()], 250)
        return sum(not play.world.teams[c.TEAM_A].alive[c.DRONE] for play in plays)

    old, new = under_each_edition(first_drone, MAPS)
    assert new < 100 * len(MAPS) < old


def test_it_has_more_vaporators_by_round_1000():
    def vaporators(edition, name):
        builder = chassis(GAME, edition, vaporator_budget=60, lattice_radius=9)
        *_, play = rounds_of(GAME, name, [builder, chassis(GAME, "v2", seed=2)], 1000)
        return play.stats()[c.TEAM_A]["vaporators"]

    old, new = under_each_edition(vaporators, MAPS)
    assert new > 1.1 * old


def test_it_throws_no_drones_away_in_a_late_dive():
    def drones_lost_late(edition, name):
        diver = chassis(GAME, edition, rush_trigger=1200, lattice_radius=9, vaporator_budget=40)
        players = [diver, rival(GAME, drone_role="wall", vaporator_budget=8)]
        plays = rounds_of(GAME, name, players, c.ROUND_LIMIT)
        shot = [play.world.teams[c.TEAM_B].tally.drones_shot for play in plays]
        return shot[-1] - shot[:1200][-1]

    old, new = under_each_edition(drones_lost_late, MAPS[:4])
    assert new < 0.1 * old
