"""Plays a game recorded on the official engine through our rules, comparing every field."""

from array import array

from doctrine.games.bc20.official_maps import official_seed, parse_official_map
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Survey
from doctrine.games.bc20.rules.digest import digest_world
from doctrine.games.bc20.rules.engine import Engine
from doctrine.games.bc20.rules.events import Ending
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import DIRECTION_NAMES, NOWHERE, tile_at, x_of, y_of
from tests.parity.comparing import ParityError, expect, expect_rows

TEAMS = ["A", "B", "NEUTRAL"]
KINDS = [name.upper().replace(" ", "_") for name in c.KIND_NAMES]
KINDS[c.DRONE] = "DELIVERY_DRONE"
DIRECTIONS = [name.upper() for name in DIRECTION_NAMES]
REASONS = {
    Ending.HQ_DESTROYED: "HQ_DESTROYED",
    Ending.MORE_ROBOTS: "QUANTITY_OVER_QUALITY",
    Ending.MORE_WORTH: "QUALITY_OVER_QUANTITY",
    Ending.MORE_MESSAGES: "GOSSIP_GIRL",
    Ending.HIGHEST_ID: "HIGHBORN",
    Ending.COIN_FLIP: "WON_BY_DUBIOUS_REASONS",
}


class Recording(Mind):
    """One mind for every robot: it makes the recorded calls."""

    def __init__(self):
        self.turns = {}
        self.survey = Survey()

    def take_turn(self, rc):
        for name, *arguments in self.turns.pop(rc.id, ()):
            where = f"round {rc.round}, robot {rc.id}, {name} {arguments}"
            if name.startswith("?"):
                expect(where, self.answer(rc, name, *arguments[:-1]), arguments[-1])
            else:
                expect(where, self.call(rc, name.lstrip("!"), *arguments), name[0] != "!")

    def call(self, rc, name, *arguments):
        if name == "submit_transaction":
            return rc.submit(*arguments)
        if name == "build_robot":
            return rc.do(c.BUILD, DIRECTIONS.index(arguments[1]), KINDS.index(arguments[0]))
        numbers = [DIRECTIONS.index(each) if isinstance(each, str) else each for each in arguments]
        return rc.do(c.CALL_NAMES.index(name), *numbers)

    def answer(self, rc, name, x=0, y=0, radius=0, team=None):
        if name == "?sensor_radius_squared":
            return rc.sight
        if name == "?sense_pollution":
            return rc.sense_pollution(tile_at(x, y)) if rc.sees(tile_at(x, y)) else None
        rc.sense_robots(self.survey, 7 if team is None else 1 << TEAMS.index(team))
        reach = rc.sight if radius == -1 else radius
        seen = list(self.survey.robots)[: self.survey.count]
        return [r.id for r in seen if (x_of(r.tile) - x) ** 2 + (y_of(r.tile) - y) ** 2 <= reach]


class Scripted(Player):
    def __init__(self):
        self.mind = Recording()

    def new_mind(self, rc):
        return self.mind


def robot_row(robot):
    effect = robot.effect_tile
    return [
        robot.id,
        TEAMS[robot.team],
        KINDS[robot.kind],
        x_of(robot.tile),
        y_of(robot.tile),
        robot.cooldown,
        robot.soup,
        robot.dirt,
        robot.passenger.id if robot.passenger else -1,
        int(robot.carried),
        *((-1, -1) if effect == NOWHERE else (x_of(effect), y_of(effect))),
    ]


class Checker:
    def __init__(self, header, world):
        self.fields, self.world = header["robot_fields"], world
        self.rows = [slice(tile_at(0, y), tile_at(world.width, y)) for y in range(world.height)]
        self.tiles = self.tile_rows()
        self.minted = 0

    def tile_rows(self):
        world = self.world
        return [(list(world.tiles[row]), list(world.soup[row])) for row in self.rows]

    def changed_tiles(self):
        before, self.tiles = self.tiles, self.tile_rows()
        return [
            [x, y, word >> c.ELEVATION_SHIFT, soup, word & c.FLOODED]
            for y, (old, new) in enumerate(zip(before, self.tiles, strict=True))
            if old != new
            for x, (old_word, old_soup, word, soup) in enumerate(zip(*old, *new, strict=True))
            if (old_word ^ word) & (-1 << c.ELEVATION_SHIFT | c.FLOODED) or old_soup != soup
        ]

    def check_bodies(self, where, line):
        world = self.world
        rows = [robot_row(robot) for robot in world.robots]
        expect_rows(where, self.fields, rows, line["robots"])
        teams = [[t.soup, t.minted, 1 - t.alive[c.HQ]] for t in list(world.teams)[:2]]
        expect(f"{where}, teams", teams, line["teams"])

    def check_round(self, line):
        world, air, where = self.world, self.world.air, f"round {line['round']}"
        self.check_bodies(where, line)
        block = list(world.chain.minted[self.minted :])
        self.minted += len(block)
        factors = array("f")
        for row in self.rows:
            factors.extend(air.factors[row])
        ours = {
            "round": world.round,
            "tiles": self.changed_tiles(),
            "block": [[list(t.message), t.fee, t.id, TEAMS[t.team]] for t in block],
            "pending": len(world.chain.pool),
            "global_pollution": air.global_pollution,
            "water_level": world.water_level,
            "pollution_sum": sum(
                sum(map(air.pollution, range(r.start, r.stop))) for r in self.rows
            ),
            "factor_sum": sum(array("i", factors.tobytes())) - len(factors) * 0x3F800000,
        }
        for key, value in ours.items():
            expect(f"{where}, {key}", value, line[key])


def check_recording(lines, maps):
    """Also replay our own log of the same calls on a second engine, which must keep in step."""
    header = next(lines)
    data = (maps / header["map"]).read_bytes()
    settings = parse_official_map(data, "map").layout, official_seed(data), header["round_limit"]
    engine, follower, player = Engine(*settings), Engine(*settings), Scripted()
    world = engine.world
    checker = Checker(header, world)
    checker.check_bodies("the start", header)
    for line in lines:
        if "result" in line:
            ours = {"winner": TEAMS[world.winner], "reason": REASONS[world.ending]}
            return expect("the result", ours | {"rounds": world.round}, line["result"])
        expect(f"round {line['round']}, ended already", world.ending, None)
        player.mind.turns = dict(line["turns"])
        engine.play_round(player, player)
        expect(f"round {world.round}, turns not taken", player.mind.turns, {})
        checker.check_round(line)
        follower.replay_round(engine.actions.take())
        expect(f"round {world.round}, our log", digest_world(follower.world), digest_world(world))
    raise ParityError("the recording has no result")
