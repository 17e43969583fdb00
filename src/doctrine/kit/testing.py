"""`check_game(GAME)` tells whether a game keeps the contract that every command relies on."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError

from doctrine._util.files import validation_problems
from doctrine.errors import DoctrineError, MapError, ReplayError
from doctrine.kit.game import FAULT, SCAFFOLD, STANDARD, AnyGame, GameMap, Play, Step
from doctrine.kit.knobs import Effects, Knob, Knobs, Value, describe, random_values
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.random import Random

__all__ = ["check_game"]

_FEWEST_GAMES, _MOST_GAMES = 8, 200
_ROUNDS_WANTED = 1_000  # short games are played more often, to reach their rare endings
_ROUND_LIMIT = 10_000  # a game that goes on for longer is taken to have no end
_NOISES = 40
_IN_OTHER_PROCESS = f"""
import pickle, sys, {__name__} as testing
print("\\n" + str(testing._digests(*pickle.load(sys.stdin.buffer))))
"""
_DECLARED = ("name", "title", "knobs", "options", "sides", "rules_version", "endings", "statistics")


def check_game(game: AnyGame, options: Mapping[str, Value] | None = None) -> None:
    """Raise AssertionError, with the cause, unless a game is fit for every command.

    It needs no entry point and no test library. It plays at least eight games three times over, so
    give `options` that keep them short, such as a round limit.
    """
    _require(not isinstance(game, type), "pass an instance of the game, and not its class")
    for name in (*_DECLARED, "scene"):
        _require(hasattr(game, name), f"the game must declare `{name}`")
    _check_knobs(game.knobs)
    _check_knobs(game.options)
    settings = game.options(**(options or {}))
    _check_declarations(game, settings)
    maps = _checked_maps(game)
    _check_noise(game, maps[0], settings)
    rounds = 0
    for seed, seating in enumerate(_seatings(game)):
        if seed >= _FEWEST_GAMES and rounds >= _ROUNDS_WANTED:
            break
        rounds += _check_one_game(game, maps[seed % len(maps)], seed, seating, settings)
    _check_scene(game, maps[0], settings)
    _check_other_process(game, settings)


def _seatings(game: AnyGame) -> Iterator[list[tuple[str, Knobs]]]:
    """Seat the default sheet, the weak bot, sheets at the knobs' ends, and then random ones."""
    default, knobs, random = _sheet(game, {}), describe(game.knobs).values(), Random(0)
    yield [(STANDARD, default)] * game.fewest_seats
    yield [(SCAFFOLD, default)] * len(game.sides)
    ends = [_sheet(game, {knob.name: _ends(knob)[end] for knob in knobs}) for end in (0, -1)]
    yield [(STANDARD, ends[side % 2]) for side in range(game.fewest_seats)]
    for number in range(_MOST_GAMES):
        seats = range(random.between(game.fewest_seats, len(game.sides)))
        chassis = SCAFFOLD if number % 4 == 3 else STANDARD
        yield [(chassis, _sheet(game, random_values(game.knobs, random))) for _ in seats]


def _ends(knob: Knob) -> list[Value]:
    if knob.kind in ("integer", "number"):
        return [knob.nearest(knob.low), knob.nearest(knob.high)]
    return [*knob.choices] or [False, True]


def _sheet(game: AnyGame, values: Mapping[str, Value]) -> Knobs:
    complaint = "every value in a knob's range must be accepted, and settled() must keep it legal"
    settled = _validated(game.knobs, values, complaint).settled()[0]
    return _validated(game.knobs, settled.model_dump(), complaint)


def _validated(model: type[Knobs], values: Mapping[str, Value], complaint: str) -> Knobs:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise AssertionError(f"{complaint}: {validation_problems(error)}") from error


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise AssertionError(complaint)


@contextmanager
def _raises(kind: type[Exception], complaint: str) -> Iterator[None]:
    try:
        yield
    except kind:
        return
    except Exception as error:
        raise AssertionError(f"{complaint}, but it raised {error!r}") from error
    raise AssertionError(complaint)


def _check_knobs(model: type[Knobs]) -> None:
    try:
        knobs = describe(model)
    except TypeError as error:
        raise AssertionError(str(error)) from error
    _require(knobs.keys() == model.model_fields.keys(), f"{model.__name__} must have no aliases")
    for name, knob in knobs.items():
        label = f"{model.__name__}.{name}"
        if isinstance(effects := model.model_fields[name].json_schema_extra, Effects):
            for value, keyword in zip(
                knob.choices, effects.keywords_of([*knob.choices]), strict=True
            ):
                _require(isinstance(value, str), f"{label} must choose among strings")
                _require(keyword or not value.isidentifier(), f"{label} needs the keyword {value}=")
        _require(knob.meaning and all(knob.choices.values()), f"{label} must be described")
        _require(knob.choices or knob.kind != "string", f"{label} must be a Literal with choice()")
        if knob.kind in ("integer", "number"):
            is_bounded = knob.floor and knob.ceiling and knob.low < knob.high
            _require(is_bounded, f"{label} needs a lower bound (ge or gt) below an upper one")
        try:
            knob.read(knob.default)
        except ValueError as error:
            raise AssertionError(f"the default of {label} is not legal: {error}") from error


def _check_declarations(game: AnyGame, options: Knobs) -> None:
    _require(2 <= game.fewest_seats <= len(game.sides), "`sides` must name `fewest_seats` or more")
    _require(len(set(game.sides)) == len(game.sides), "`sides` must have different names")
    _require(game.brief(options), "brief() must tell the game")
    version = game.chassis_version()
    _require(isinstance(version, str) and version, 'chassis_version() must be text, such as "v1"')
    deciding = [count.statistic for counts in game.scene.deciding.values() for count in counts]
    for member, names, known in (
        ("defeats", game.defeats, game.endings),
        ("timings", game.timings, game.statistics),
        ("sided_statistics", game.sided_statistics, game.statistics),
        ("sided_statistics", game.sided_statistics.values(), game.sides),
        ("scorecard", game.scorecard, game.statistics),
        ("scene.gauges", [gauge.statistic for gauge in game.scene.gauges], game.statistics),
        ("scene.deciding", game.scene.deciding, game.endings),
        ("scene.deciding", deciding, game.statistics),
        ("pair_options", game.pair_options, describe(game.options)),
        ("seat_options", game.seat_options, describe(game.options)),
    ):
        unknown = [name for name in names if name not in known]
        _require(not unknown, f"`{member}` names {unknown}, but there are only {list(known)}")
    _validated(game.options, game.pair_options, "`pair_options` must be legal options")


def _checked_maps(game: AnyGame) -> list[GameMap]:
    _require(game.map_names(), "map_names() must name at least one map")
    maps = []
    for name in (*game.map_names(), *game.other_map_names()):
        found: Any = game.named_map(name)
        _require(found and found.name == name, f"named_map({name!r}) must give a map of that name")
        _require(found.card(), f"the map {name} needs a card()")
        copy = game.parse_map(json.loads(json.dumps(found.document())), name)
        _require(copy.document() == found.document(), f"parse_map() must give back the map {name}")
        maps.append(copy)
    _require(game.named_map("no such map") is None, "named_map() must give None for other names")
    for nonsense in ({"nonsense": 1}, [1], None):
        with _raises(MapError, f"parse_map({nonsense}) must raise MapError"):
            game.parse_map(nonsense, "a test")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "nonsense.json")).write_text("nonsense")
        with _raises(DoctrineError, "read_map() must raise MapError for a file of nonsense"):
            game.read_map(path)
    return maps


def _check_scene(game: AnyGame, game_map: GameMap, options: Knobs) -> None:
    play, scene = game.start(game_map, 0, game.fewest_seats, options), game.scene
    players = [game.player(STANDARD, game.knobs(), n, options) for n in range(game.fewest_seats)]
    width, height = scene.size(play)
    film = Film(width, height, len(scene.layers), len(scene.details))
    shoot, notes = scene.camera(play, film), b""
    while True:
        shoot(notes)
        film.cut()
        if play.outcome() is not None:
            break
        notes = play.step(players).notes
    _require(scene.text_board(play).rows, "the scene's text_board() must have rows")


def _check_other_process(game: AnyGame, options: Knobs) -> None:
    """Python salts `hash()`, and so the order of a set of strings, anew in each process."""
    try:
        sent = pickle.dumps((game, options))
    except (pickle.PicklingError, AttributeError, TypeError):
        return  # it holds something that cannot be sent, such as a lambda
    salt = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    done = subprocess.run(
        [sys.executable, "-c", _IN_OTHER_PROCESS],
        input=sent,
        env=os.environ | {"PYTHONHASHSEED": salt, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
    )
    _require(
        done.returncode != 0  # as for a game in a script, which no other process can import
        or done.stdout.splitlines()[-1].decode() == str(_digests(game, options)),
        "a game must be the same in another process. Use zlib.crc32 and not hash(), and do not "
        "depend on the order of a set",
    )


def _digests(game: AnyGame, options: Knobs) -> list[int]:
    play = game.start(game.named_map(game.map_names()[0]), 0, game.fewest_seats, options)
    players = [game.player(STANDARD, game.knobs(), n, options) for n in range(game.fewest_seats)]
    digests = []
    while play.outcome() is None:
        play.step(players)
        digests.append(play.digest())
    return digests


def _check_noise(game: AnyGame, game_map: GameMap, options: Knobs) -> None:
    """A replay is a file from anyone, so it may hold any bytes."""
    random = Random(1)
    for number in range(_NOISES):
        noise = bytes(random.below((50, 256)[number % 2]) for _ in range(number // 4))
        play = game.start(game_map, 0, game.fewest_seats, options)
        try:
            with suppress(ReplayError):
                play.replay(noise)
        except Exception as error:
            complaint = f"replay({noise!r}) must play or raise ReplayError, but raised {error!r}"
            raise AssertionError(complaint) from error


def _check_one_game(
    game: AnyGame,
    game_map: GameMap,
    seed: int,
    seating: Sequence[tuple[str, Knobs]],
    options: Knobs,
) -> int:
    """Play it twice from the sheets and once from the log, side by side. Give its rounds."""
    play, twin, follower = (game.start(game_map, seed, len(seating), options) for _ in range(3))
    players, twins = (
        [game.player(*seat, 10 * seed + side, options) for side, seat in enumerate(seating)]
        for _ in range(2)
    )
    digests = {play.digest()}
    try:
        while play.outcome() is None:
            _require(play.round < _ROUND_LIMIT, "the game must end")
            movers, before = set(play.to_move()), play.round
            _require(movers and movers <= set(range(len(seating))), "to_move() must name sides")
            step = play.step(players)
            _require(isinstance(step, Step), "step() must give a Step")
            _require(play.round == before + 1, "`round` must count the steps")
            _require(0 <= play.digest() < 2**63, "digest() must be from 0 to 2**63 - 1")
            is_repeated = twin.step(twins) == step and twin.digest() == play.digest()
            _require(is_repeated, "the same seeds must give the same game; draw from no others")
            follower.replay(step.actions)
            _require(follower.digest() == play.digest(), "replay() must do what step() did")
            digests.add(play.digest())
        _require(len(digests) > 1, "digest() must change with the state")
        _check_result(game, play, len(seating))
        _require(_result(follower) == _result(play), "a replayed game must have the same result")
    except Exception as error:
        sheets = [f"{chassis} {knobs.model_dump()}" for chassis, knobs in seating]
        error.add_note(f"On {game_map.name}, seed {seed}, round {play.round}, between {sheets}")
        raise
    return play.round


def _result(play: Play[Any]) -> tuple[object, ...]:
    return play.outcome(), play.points(), play.stats(), play.events(), play.faults(), play.turns


def _check_result(game: AnyGame, play: Play[Any], seats: int) -> None:
    outcome, points, stats = play.outcome(), play.points(), play.stats()
    assert outcome is not None
    _require(outcome.reason in game.endings, f"`endings` must list {outcome.reason!r}")
    _require(outcome.winner in (None, *range(seats)), "the winner must be a side, or None")
    is_scored = len(points) == seats and all(type(n) is int and 0 <= n <= 100 for n in points)
    _require(is_scored, f"points() must give each side a whole number from 0 to 100, not {points}")
    is_counted = len(stats) == seats and all(s.keys() == game.statistics.keys() for s in stats)
    _require(is_counted, "stats() must give each side a figure for each key of `statistics`")
    _require(all(type(n) is int for s in stats for n in s.values()), "stats() must be ints")
    _require(play.turns > 0, "`turns` must count the turns taken")
    faults = [event.text for event in play.events() if event.kind == FAULT]
    _require(play.faults() == 0, f"the shipped chassis must make no illegal action: {faults[:1]}")
    for event in play.events():
        _require(event.side in (None, *range(seats)), f"{event} must name a side, or None")
