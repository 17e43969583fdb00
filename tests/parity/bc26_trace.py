"""Plays a recorded bc26 game through the controller, and compares all that the record holds."""

from doctrine.games.bc26.official_maps import official_seed, parse_official_map
from doctrine.games.bc26.rules import constants as c
from doctrine.games.bc26.rules.controller import Survey
from doctrine.games.bc26.rules.digest import digest_world, slots_held
from doctrine.games.bc26.rules.engine import Engine
from doctrine.games.bc26.rules.events import Ending
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.kit.sim.grid import DIRECTION_NAMES, tile_at, x_of, y_of

DIRECTIONS = [name.upper() for name in DIRECTION_NAMES]
TEAMS = ["A", "B", "NEUTRAL"]
KINDS = ["BABY_RAT", "RAT_KING", "CAT"]
TRAPS = [None, "RAT_TRAP", "CAT_TRAP"]
REASONS = {
    Ending.KINGS_DEAD: "KILL_ALL_RAT_KINGS",
    Ending.MORE_POINTS: "MORE_POINTS",
    Ending.MORE_CHEESE: "MORE_CHEESE",
    Ending.MORE_RATS: "MORE_ROBOTS_ALIVE",
    Ending.COIN_FLIP: "WON_BY_DUBIOUS_REASONS",
    Ending.RESIGNATION: "RESIGNATION",
}
OUR_NAMES = {
    "attack": "bite",
    "carry_rat": "lift",
    "drop_rat": "drop",
    "throw_rat": "throw",
    "become_rat_king": "become_king",
    "write_shared_array": "write_shared",
}


class ParityError(AssertionError):
    pass


def translate(rc, name, args):
    if name == "move_forward":
        return c.MOVE, rc.facing, 0
    call = c.CALL_NAMES.index(OUR_NAMES.get(name, name))
    if call in (c.MOVE, c.TURN, c.DROP):
        return call, DIRECTIONS.index(args[0]), 0
    if call == c.SQUEAK:
        return call, 0, args[0]
    if call == c.WRITE_SHARED:
        return call, *args
    if not args:
        return call, 0, 0
    default = c.ALL_CHEESE if call == c.PICK_UP_CHEESE else 0
    return call, tile_at(*args[:2]), args[2] if len(args) > 2 else default


def point(tile):
    return [x_of(tile), y_of(tile)]


def or_null(id_):
    return None if id_ == c.NOBODY else id_


def answer(rc, survey, name, args):
    match name:
        case "sense_nearby_robots":
            rc.sense_bodies(survey, *args)
            return [survey.bodies[i].id for i in range(survey.body_count)]
        case "sense_nearby_map_infos":
            rc.sense_tiles(survey, *args)
            return [point(survey.tiles[i]) for i in range(survey.tile_count)]
        case "can_sense_location":
            return rc.sees(tile_at(*args))
        case "can_sense_robot":
            return rc.sees_body(*args)
        case "sense_map_info":
            return map_info(rc, tile_at(*args))
        case "read_squeaks":
            inbox = [rc.squeak(i) for i in range(rc.squeak_count)]
            wanted = [squeak for squeak in inbox if args[0] in (-1, squeak.round)]
            return [[s.content, s.sender, s.round, *point(s.tile)] for s in wanted]
        case "read_shared_array":
            return rc.shared(*args)
        case "get_current_rat_cost":
            return rc.rat_price
    raise ParityError(f"unknown query {name}")


def map_info(rc, tile):
    word = rc.sense_tile(tile)
    if word == c.UNSEEN:
        return None
    return [
        not word & c.NOT_OPEN,
        bool(word & c.WALL),
        bool(word & c.DIRT),
        word >> c.CHEESE_SHIFT,
        TRAPS[word >> c.TRAP_SHIFT & 15],
        bool(word & c.MINE),
        or_null(rc.sense_flyer(tile)),
    ]


class Recording(Player):
    def __init__(self):
        self.turns = {}
        self.survey = Survey()

    def new_mind(self, rc):
        return RecordedRat(self)


class RecordedRat(Mind):
    def __init__(self, recording):
        self.recording = recording

    def take_turn(self, rc):
        for call in self.recording.turns.pop(rc.id, ()):
            name, *args = call
            if name[0] == "?":
                expected = args.pop()
                got = answer(rc, self.recording.survey, name[1:], args)
            else:
                expected = name[0] != "!"
                got = rc.do(*translate(rc, name.lstrip("!"), args))
            if got != expected:
                raise ParityError(f"round {rc.round}, body {rc.id}, call {call}: we give {got}")


def body_row(world, body):
    prowl = body.prowl
    return [
        body.id,
        TEAMS[body.team],
        KINDS[body.kind],
        *point(body.tile),
        DIRECTIONS[body.facing],
        int(body.hand != 0),
        body.health,
        body.cheese,
        body.action_cooldown,
        body.move_cooldown,
        body.turn_cooldown,
        body.passenger and body.passenger.id,
        body.carrier and body.carrier.id,
        body.carry_left,
        DIRECTIONS[body.flight] if body.is_flying() else None,
        body.throw_left,
        or_null(body.last_grabber),
        body.since_release,
        slots_held(world, body).bit_count(),
        len(body.inbox),
        prowl and cat_row(prowl),
    ]


def cat_row(prowl):
    prey = [None] * 3 if prowl.prey == c.NOBODY else [prowl.prey, *point(prowl.prey_tile)]
    mode = "ATTACK" if prowl.attacking else "EXPLORE"
    counters = [prowl.waypoint, prowl.visited, prowl.attack_turns, prowl.stuck, prowl.sleep]
    return [mode, *counters, *prey]


def team_row(world, side):
    team = world.teams[side]
    return [
        team.bank,
        team.cheese_delivered,
        team.cat_damage,
        team.rat_counter,
        team.king_counter,
        team.dirt,
        team.traps[c.RAT_TRAP],
        team.traps[c.CAT_TRAP],
        world.backstab_round if world.traitor == side else None,
        sum(slot * value for slot, value in enumerate(team.shared, start=1)),
    ]


def tile_row(word):
    traps = [TRAPS[word >> shift & 3] for shift in (c.TRAP_SHIFT, c.TRAP_SHIFT + 2)]
    return [int(word & c.DIRT != 0), word >> c.CHEESE_SHIFT, *traps]


def map_rows(world):
    words = memoryview(world.tiles)
    starts = (tile_at(0, y) for y in range(world.height))
    return [words[start : start + world.width].tolist() for start in starts]


def changed_tiles(before, after):
    return [
        [x, y, *tile_row(new)]
        for y, (old_row, new_row) in enumerate(zip(before, after, strict=True))
        if old_row != new_row
        for x, (old, new) in enumerate(zip(old_row, new_row, strict=True))
        if (old ^ new) & ~(c.OCCUPIED | c.FLYER)
    ]


def compare_rows(round_, label, fields, recorded, ours):
    if recorded == ours:
        return
    for index, (expected, got) in enumerate(zip(recorded, ours, strict=False)):
        for field, wanted, value in zip(fields, expected, got, strict=True):
            if wanted != value:
                raise ParityError(
                    f"round {round_}, {label(index, expected)}, field {field}: "
                    f"recorded {wanted}, we give {value}"
                )
    shorter = min(len(recorded), len(ours))
    extra = max(recorded, ours, key=len)[shorter]
    whose = "the recording" if len(recorded) > shorter else "our engine"
    raise ParityError(f"round {round_}, {label(shorter, extra)}: only {whose} has it")


def compare_state(world, header, line):
    bodies = [body_row(world, body) for body in world.bodies]
    teams = [team_row(world, side) for side in (0, 1)]
    round_ = world.round
    compare_rows(
        round_, lambda _, row: f"body {row[0]}", header["robot_fields"], line["robots"], bodies
    )
    compare_rows(
        round_, lambda i, _: f"team {TEAMS[i]}", header["team_fields"], line["teams"], teams
    )


def check_recording(lines, maps):
    """Raise ParityError at the first difference. Our own log must reproduce the game as well."""
    header = next(lines)
    data = (maps / header["map"]).read_bytes()
    layout = parse_official_map(data, header["map"]).layout()
    engine, from_log = (Engine(layout, official_seed(data)) for _ in range(2))
    world, recording = engine.world, Recording()
    compare_state(world, header, header)
    tiles = map_rows(world)
    for line in lines:
        if "result" in line:
            return compare_result(world, line["result"])
        if world.ending is not None:
            raise ParityError(f"round {world.round}: we end the game and the recording goes on")
        recording.turns = dict(line["turns"])
        engine.play_round(recording, recording)
        if recording.turns:
            raise ParityError(f"round {world.round}, body {min(recording.turns)}: it had no turn")
        compare_state(world, header, line)
        before, tiles = tiles, map_rows(world)
        changes = changed_tiles(before, tiles)
        fields = header["tile_fields"]
        compare_rows(world.round, lambda _, row: f"tile {row[:2]}", fields, line["tiles"], changes)
        from_log.replay_round(engine.actions.take())
        if digest_world(from_log.world) != digest_world(world):
            raise ParityError(f"round {world.round}: our own log replays differently")
    raise ParityError("the recording has no result")


def compare_result(world, recorded):
    ours = {
        "winner": TEAMS[world.winner],
        "reason": REASONS.get(world.ending),
        "rounds": world.round,
    }
    if world.ending is Ending.COIN_FLIP:
        ours["winner"] = recorded["winner"]
    if ours != recorded:
        raise ParityError(f"round {world.round}, result: recorded {recorded}, we give {ours}")
