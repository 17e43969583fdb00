"""A policy file becomes a policy, or a list of all its problems, each with its line."""

import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, ValidationError

from doctrine._util.files import KB, validation_problems
from doctrine._util.text import did_you_mean, find_name, inert, plural, quoted
from doctrine._util.typed_toml import Keys, TomlFile, read_toml
from doctrine.errors import DoctrineError, FileError
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import describe
from doctrine.kit.typed_model import Number
from doctrine.seats.policy import Policy, for_game
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt, shipped_prompts
from doctrine.seats.rung import Rung
from doctrine.sheets.reading import PROBLEM_LIMIT

POLICY_LIMIT = 128 * KB
_OF_PROVIDERS = ("top_k", "min_p", "stop", "num_ctx", "frequency_penalty", "presence_penalty")
_MEANT = {
    **{name: f"Write extra_body = {{ {name} = ... }}." for name in _OF_PROVIDERS},
    **dict.fromkeys(
        ("reasoning_effort", "reasoning", "thinking"), 'Write effort = "high" or the like.'
    ),
    **dict.fromkeys(("key", "api_key"), "A key stays out of files. Name its variable in key_env."),
}
_STAND_IN = "mock:random"  # for a model that is missing or wrong, while the rest is checked

RungT = TypeVar("RungT", bound=Rung)


class _PolicyFile(Rung):
    format: Annotated[Number, Field(ge=1, le=1)] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    prompt: str = DEFAULT_PROMPT
    ladder: list[Any] = Field([], max_length=10)


@dataclass
class _Problems:
    """What is wrong with one policy file."""

    toml: TomlFile
    lines: dict[str, int] = field(default_factory=dict)

    def add(self, keys: Keys, complaint: str) -> None:
        line = self.toml.line_of(*keys) or 0
        self.lines[f"line {line}: {complaint}" if line else complaint] = line

    @contextmanager
    def of(self, *keys: str | int, cure: str = "") -> Iterator[None]:
        """Keep any refusal as a problem of this member, in its own words or else as `cure`."""
        try:
            yield
        except DoctrineError as error:
            self.add(keys, f"{_within(keys[:-1])}{keys[-1]}: {cure or error}")


def read_policy(game: AnyGame, path: Path, *, checks_servers: bool = False) -> Policy:
    """With `checks_servers`, also judge each base_url and key_env, as a call would."""
    toml = read_toml(path, POLICY_LIMIT, "policy")
    _refuse_another_kind(game, path, toml.document)
    problems = _Problems(toml)
    file = _read_table(_PolicyFile, toml.document, (), problems)
    first = Rung.model_validate(file.model_dump(include=set(Rung.model_fields)))
    written: dict[Keys, Rung] = {(): first}
    for index, each in enumerate(file.ladder):
        table = each if isinstance(each, dict) else {"model": each}
        written["ladder", index] = _read_table(Rung, table, ("ladder", index), problems)
    if file.model.endswith(tuple(f"@{name}" for name in shipped_prompts(game))):
        problems.add(("model",), "model: move what follows the @ to a line `prompt = ...`.")
    rungs, prompt = [], ""
    for keys, rung in written.items():
        with problems.of(*keys, "model"):
            rungs.append(for_game(game, _below(first, rung) if keys else rung))
        if checks_servers:
            _check_server(rung, keys, problems)
    with problems.of("prompt"):
        prompt = _prompt_of(game, file.prompt, path.parent)
    if found := sorted(problems.lines, key=problems.lines.__getitem__):
        raise FileError(f"{path} has {plural(len(found), 'problem')}:", found[:PROBLEM_LIMIT])
    return Policy(inert(file.name or path.stem), prompt, rungs)


def _refuse_another_kind(game: AnyGame, path: Path, document: dict[str, Any]) -> None:
    def has(*names: str) -> bool:
        return any(find_name(typed, names) for typed in document)

    if has("entrants") or (has("games") and not has("model")):
        raise FileError(
            f"{path} is a league file, not a policy. To check it, run: "
            f"doctrine league run {shlex.quote(str(path))} --dry-run"
        )
    if has("sheet", *describe(game.knobs)) and not has("model"):
        raise FileError(
            f"{path} sets knobs, but a .toml file is read as a policy. A sheet is JSON, and "
            f"`doctrine new {game.name}` writes one to start from."
        )


def _read_table(kind: type[RungT], table: dict[str, Any], keys: Keys, problems: _Problems) -> RungT:
    """Leave out each member that is wrong, so that one problem hides no other."""
    members: dict[str, Any] = {}
    for typed, value in islice(table.items(), 2 * PROBLEM_LIMIT):
        name = find_name(typed, kind.model_fields)
        if name is None:
            problems.add((*keys, typed), _within(keys) + _no_member(typed, kind.model_fields))
        elif name in members:
            problems.add(
                (*keys, typed), f"{_within(keys)}{name}: is given more than once; keep one."
            )
        else:
            members[name] = value
    if "model" not in members:
        problems.add(keys, f'{_within(keys)}model: is missing. Write model = "PROVIDER:MODEL".')
    while True:
        try:
            return kind.model_validate({"model": _STAND_IN} | members)
        except ValidationError as error:
            count = len(members)
            for finding, problem in zip(error.errors(), validation_problems(error), strict=False):
                place = finding["loc"] or ("effort",)  # the one check across members is of effort
                problems.add((*keys, *place), _within(keys) + problem)
                members.pop(str(place[0]), None)
            if len(members) == count:  # another try would fail in the same way
                raise


def _within(keys: Keys) -> str:
    return f"ladder[{keys[1]}]." if keys else ""


def _no_member(typed: str, members: Iterable[str]) -> str:
    if name := find_name(typed, _MEANT):
        cure = f" {_MEANT[name]}"
    else:
        cure = did_you_mean(typed, members) or f" The members are {', '.join(members)}."
    return f"{quoted(typed)}: there is no such member.{cure}"


def _check_server(rung: Rung, keys: Keys, problems: _Problems) -> None:
    """Neither value is quoted, since it may hold a secret."""
    if rung.base_url:
        cure = "write it like https://host/v1, with no password or query in it."
        with problems.of(*keys, "base_url", cure=cure):
            rung.url()
    if rung.key_env and not re.fullmatch("[A-Z_][A-Z0-9_]*", rung.key_env):
        cure = "name a variable that is set, such as MY_API_KEY, and never the key itself."
        with problems.of(*keys, "key_env", cure=cure):
            rung.key()


def _prompt_of(game: AnyGame, written: str, folder: Path) -> str:
    is_text = len(written.split()) > 1 or not written.isascii()
    if is_text and not written.endswith((".md", ".txt")):
        return written
    return load_prompt(game, written, folder)


def _below(first: Rung, rung: Rung) -> Rung:
    """Within one provider, the server, key and headers are shared, unless a rung names a server."""
    shared = {"max_tokens"}
    if rung.provider == first.provider and rung.base_url is None:
        shared |= {"base_url", "key_env", "headers"}
    return rung.model_copy(update=first.model_dump(include=shared - rung.model_fields_set))
