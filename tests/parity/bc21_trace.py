"""Plays a game recorded on the official engine through our rules, comparing every field."""

from doctrine.games.bc21.official_maps import official_seed, parse_official_map
from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.controller import OUT_OF_SIGHT, Sighting, Survey
from doctrine.games.bc21.rules.digest import digest_world
from doctrine.games.bc21.rules.engine import Engine
from doctrine.games.bc21.rules.events import Ending
from doctrine.games.bc21.rules.geometry import place_at, x_of, y_of
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import DIRECTION_NAMES
from tests.parity.comparing import ParityError, expect, expect_rows

TEAMS = ["A", "B", "NEUTRAL"]
KINDS = ["ENLIGHTENMENT_CENTER", "POLITICIAN", "SLANDERER", "MUCKRAKER"]
DIRECTIONS = [name.upper() for name in DIRECTION_NAMES]
REASONS = {
    Ending.ANNIHILATED: "ANNIHILATED",
    Ending.MORE_VOTES: "MORE_VOTES",
    Ending.MORE_CENTERS: "MORE_ENLIGHTENMENT_CENTERS",
    Ending.MORE_INFLUENCE: "MORE_INFLUENCE",
    Ending.COIN_FLIP: "WON_BY_DUBIOUS_REASONS",
}
REFUSED = "refused"


def report(seen):
    place = [x_of(seen.place), y_of(seen.place)]
    return [seen.id, TEAMS[seen.team], KINDS[seen.kind], *place, seen.influence, seen.conviction]


class Queries:
    """The official queries, by their names in a recording, answered through our controller."""

    def __init__(self, rc, survey):
        self.rc, self.survey, self.seen = rc, survey, Sighting()

    def sense_nearby_robots(self, x, y, radius, team):
        self.rc.sense_robots(self.survey, c.ALL_TEAMS if team is None else 1 << TEAMS.index(team))
        reach = self.reach(radius, c.SIGHT)
        found = map(report, self.survey.robots[: self.survey.count])
        return [each for each in found if (each[3] - x) ** 2 + (each[4] - y) ** 2 <= reach]

    def detect_nearby_robots(self, x, y, radius):
        reach, span = self.reach(radius, c.DETECTION), range(-6, 7)
        near = [[x + dx, y + dy] for dx in span for dy in span if dx * dx + dy * dy <= reach]
        others = [each for each in near if place_at(*each) != self.rc.place]
        return [each for each in others if self.rc.detects_a_body(place_at(*each))]

    def reach(self, radius, ranges):
        return ranges[self.rc.kind] if radius == -1 else min(radius, ranges[self.rc.kind])

    def sense_robot(self, id_):
        return report(self.seen) if self.rc.sense_robot(id_, self.seen) else REFUSED

    def sense_robot_at_location(self, x, y):
        if not self.rc.senses(place_at(x, y)):
            return REFUSED
        return report(self.seen) if self.rc.sense_robot_at(place_at(x, y), self.seen) else None

    def sense_passability(self, x, y):
        return self.rc.passability(place_at(x, y)) if self.can_sense_location(x, y) else REFUSED

    def is_location_occupied(self, x, y):
        return self.rc.detects_a_body(place_at(x, y)) if self.can_detect_location(x, y) else REFUSED

    def on_the_map(self, x, y):
        is_far = self.rc.passability(place_at(x, y)) == OUT_OF_SIGHT
        return REFUSED if is_far else self.can_sense_location(x, y)

    def can_sense_location(self, x, y):
        return self.rc.senses(place_at(x, y))

    def can_detect_location(self, x, y):
        return self.rc.detects(place_at(x, y))

    def get_flag(self, id_):
        return REFUSED if self.rc.flag_of(id_) == c.NOBODY else self.rc.flag_of(id_)

    def get_empower_factor(self, team, rounds):
        return self.rc.buff_factor(TEAMS.index(team), rounds)

    def get_robot_count(self):
        return self.rc.team_size

    def get_team_votes(self):
        return self.rc.votes

    def get_cooldown_turns(self):
        return self.rc.cooldown

    def get_influence(self):
        return self.rc.influence


class Recording(Mind):
    """One mind for every robot: it makes the recorded calls."""

    def __init__(self):
        self.turns = {}
        self.survey = Survey()

    def take_turn(self, rc):
        for name, *arguments in self.turns.pop(rc.id, ()):
            if name.startswith("?"):
                ours, recorded = (
                    getattr(Queries(rc, self.survey), name[1:])(*arguments[:-1]),
                    arguments[-1],
                )
            else:
                ours, recorded = self.call(rc, name.lstrip("!"), *arguments), name[0] != "!"
            if ours != recorded:
                expect(f"round {rc.round}, robot {rc.id}, {name} {arguments}", ours, recorded)

    def call(self, rc, name, *arguments):
        if name == "move":
            return rc.do(c.MOVE, DIRECTIONS.index(arguments[0]))
        if name == "build_robot":
            kind, direction, influence = arguments
            if kind == KINDS[c.CENTER]:  # our controller has no such call
                return False
            return rc.do(KINDS.index(kind), DIRECTIONS.index(direction), influence)
        if name == "expose":
            seen = Sighting()
            rc.sense_robot_at(place_at(*arguments), seen)
            return rc.do(c.EXPOSE, seen.id)
        if name == "disintegrate":  # this year a program that ends leaves its robot as it is
            return True
        return rc.do(c.CALL_NAMES.index(name.removesuffix("_id")), *arguments)


class Scripted(Player):
    def __init__(self):
        self.mind = Recording()

    def new_mind(self, rc):
        return self.mind


def check_state(where, world, header, line):
    if "robots" in line:
        rows = [[*report(b), b.cap, b.cooldown, b.flag, b.age, b.parent] for b in world.bodies]
        expect_rows(where, header["robot_fields"], rows, line["robots"])
    for side, recorded in enumerate(line["teams"]):
        team = world.teams[side]
        conviction = sum(body.conviction for body in world.bodies if body.team == side)
        buffs = [list(buff) for buff in team.buffs]
        ours = [team.votes, team.buff_points, buffs, team.bodies, team.influence, conviction]
        expect(f"{where}, team {TEAMS[side]} {header['team_fields']}", ours, recorded)


def check_recording(lines, maps):
    """Also replay our own log of the same calls on a second engine, which must keep in step."""
    header = next(lines)
    data = (maps / header["map"]).read_bytes()
    settings = parse_official_map(data, "map").layout, official_seed(data)
    engine, follower, player = Engine(*settings), Engine(*settings), Scripted()
    world = engine.world
    check_state("the start", world, header, header)
    for line in lines:
        if "result" in line:
            recorded = line["result"]
            winner = recorded["winner"] if world.ending is Ending.COIN_FLIP else TEAMS[world.winner]
            ours = {"winner": winner, "reason": REASONS[world.ending], "rounds": world.round}
            return expect("the result", ours, recorded)
        where = f"round {line['round']}"
        expect(f"{where}, ended already", world.ending, None)
        player.mind.turns = dict(line["turns"])
        engine.play_round(player, player)
        expect(f"{where}, turns not taken", player.mind.turns, {})
        check_state(where, world, header, line)
        follower.replay_round(engine.actions.take())
        expect(f"{where}, our log", digest_world(follower.world), digest_world(world))
    raise ParityError("the recording has no result")
