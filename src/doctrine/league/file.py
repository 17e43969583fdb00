"""The league file as it is typed. Each member is read alone, so that one problem hides no other."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from doctrine._util.files import KB, opens_with, validation_problems
from doctrine._util.text import did_you_mean, find_name, plural, quoted
from doctrine._util.typed_toml import TomlFile, read_toml
from doctrine.errors import LeagueError
from doctrine.games import game_names, load_game
from doctrine.kit.knobs import Value, describe
from doctrine.kit.typed_model import Number, Real, TypedModel
from doctrine.lab.trials import FEWEST_TUNING_GAMES, GAME_LIMIT
from doctrine.match.plan import SEED_LIMIT
from doctrine.seats.rung import Prices
from doctrine.seats.scheduler import LONGEST_DEADLINE

SIZE_LIMIT = 256 * KB
ENTRANT_LIMIT = 100
_PROBLEM_LIMIT = 50
_SCHEDULES = ("round_robin", "gauntlet")


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_table(value: object) -> object:
    return {"seat": value} if isinstance(value, str) else value


def _as_schedule(value: object) -> object:
    return find_name(str(value), _SCHEDULES) or value


class WrittenEntrant(TypedModel):
    """An entrant as the file writes it: a seat, or a name and a seat for each game."""

    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    seat: str | None = None
    seats: dict[str, str] | None = None


_WrittenEntrants = Annotated[
    list[
        Annotated[
            WrittenEntrant, BeforeValidator(_as_table, json_schema_input_type=str | WrittenEntrant)
        ]
        | None
    ],
    Field(max_length=ENTRANT_LIMIT),
    BeforeValidator(_as_list),
]
_MapSets = list[str] | list[list[str]]


class LeagueFile(TypedModel):
    """A Doctrine Arena league."""

    format: Annotated[Number, Field(ge=1, le=1)] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    games: Annotated[list[str], Field(max_length=50), BeforeValidator(_as_list)] = Field([])
    entrants: _WrittenEntrants = Field([])
    samples: Annotated[Number, Field(ge=1, le=100)] = 5
    pairs: Annotated[Number, Field(ge=1, le=100_000)] = 20
    seed: Annotated[Number, Field(ge=0, le=SEED_LIMIT)] = 1
    schedule: Annotated[Literal["round_robin", "gauntlet"], BeforeValidator(_as_schedule)] = (
        "round_robin"
    )
    opponents: _WrittenEntrants = Field([])
    maps: Annotated[
        Any,
        BeforeValidator(lambda maps: maps, json_schema_input_type=_MapSets | dict[str, _MapSets]),
    ] = None
    options: Annotated[
        dict[str, Any],
        BeforeValidator(lambda o: o, json_schema_input_type=dict[str, Value | dict[str, Value]]),
    ] = Field({})
    editions: dict[str, str] = Field({})
    store: Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")] | None = None
    concurrent_calls: Annotated[Number, Field(ge=1, le=256)] = 4
    deadline: Annotated[Real, Field(gt=0, le=LONGEST_DEADLINE)] = 600
    spend_limit: Annotated[Real, Field(ge=0)] | None = None
    prices: dict[str, Prices] = Field({})
    exploit: Annotated[Number, Field(ge=FEWEST_TUNING_GAMES, le=GAME_LIMIT)] | None = None


class Problems:
    """What is wrong with one league file, each with its line."""

    def __init__(self, path: Path, toml: TomlFile) -> None:
        self._path, self._toml = path, toml
        self._found: dict[str, int] = {}
        self.members: set[str] = set()

    def add(self, member: str, complaint: str, *keys: str | int, word: str | None = None) -> None:
        """`keys` lead on from the member to the very value, and `word` is a name or text in it."""
        self.members.add(member)
        line = self._toml.line_of(member, *keys, word=word) or 0
        told = " ".join(complaint.replace("\n  - ", " ").split())
        self._found[f"line {line}: {told}" if line else told] = line

    def raise_any(self) -> None:
        if found := sorted(self._found, key=self._found.__getitem__):
            message = f"{self._path} has {plural(len(found), 'problem')}:"
            raise LeagueError(message, found[:_PROBLEM_LIMIT])


def read_league_file(path: Path) -> tuple[LeagueFile, Problems]:
    """Give what could be read. A bad member has its default, and a bad entrant is None."""
    if is_a_store(path):
        raise LeagueError(f"{path} is a store. Name the league file, which ends in .toml.")
    toml = read_toml(path, SIZE_LIMIT, "league file")
    problems = Problems(path, toml)
    members: dict[str, Any] = {}
    for typed, value in list(toml.document.items())[: _PROBLEM_LIMIT * 2]:
        name = find_name(typed, LeagueFile.model_fields)
        if name is None:
            problems.add(typed, f"{quoted(typed)} is no member of a league file.{_cure(typed)}")
        elif name in members:
            problems.add(typed, f"{name}: is given more than once; keep one.")
        elif name in ("entrants", "opponents") and isinstance(value, list):
            members[name] = _written_entrants(name, value, problems)
        elif _is_sound(name, value := _without_strays(name, value, problems), problems):
            members[name] = value
    if "format" in problems.members:
        raise LeagueError(f"{path}: this release reads format 1. Correct it, or upgrade.")
    return LeagueFile.model_validate(members), problems


def _cure(typed: str) -> str:
    options = (name for game in game_names() for name in describe(load_game(game).options))
    if option := find_name(typed, options):
        return f" It is an option of the game, so write options = {{ {option} = ... }}."
    members = LeagueFile.model_fields
    return did_you_mean(typed, members) or f" They are {', '.join(members)}."


def _without_strays(table: str, value: Any, problems: Problems) -> Any:
    """In TOML, a line that is added at the end belongs to the last [table]."""
    if table not in ("maps", "options", "editions", "prices") or not isinstance(value, dict):
        return value
    strays = [typed for typed in value if find_name(typed, LeagueFile.model_fields)]
    for typed in strays:
        cure = "move it above the first [table]"
        problems.add(table, f"{typed}: stands inside [{table}]; {cure}.", typed)
        problems.members.add(typed)
    return {typed: each for typed, each in value.items() if typed not in strays}


def _written_entrants(member: str, values: list[Any], problems: Problems) -> Iterable[Any]:
    if len(values) > ENTRANT_LIMIT:
        problems.add(member, f"{member}: a league takes at most {ENTRANT_LIMIT}.")
        return []
    return [v if _is_sound(member, [v], problems, n) else None for n, v in enumerate(values)]


def _is_sound(member: str, value: object, problems: Problems, index: int = 0) -> bool:
    try:
        LeagueFile.model_validate({member: value})
    except ValidationError as error:
        for finding, problem in zip(error.errors(), validation_problems(error), strict=False):
            keys = [index if key == 0 else key for key in finding["loc"][1:]]
            word = next(iter(re.findall(r'"(\w+)" is none of', problem)), None)
            told = problem.replace(f"{member}[0]", f"{member}[{index}]", 1)
            problems.add(member, told, *keys, word=word)
        return False
    return True


def is_a_store(path: Path) -> bool:
    return opens_with(path, re.compile(b"SQLite format 3\0"))


def store_path(path: Path, file: LeagueFile) -> Path:
    return path.with_suffix(".sqlite") if file.store is None else path.parent / file.store
