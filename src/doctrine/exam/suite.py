"""A suite: a frozen list of questions, with all that scores them. It holds no best response."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from doctrine._util.files import MB, file_names, read_bytes
from doctrine._util.text import did_you_mean, find_name, listed, quoted, spelt
from doctrine.errors import DoctrineError, ExamError, UsageError
from doctrine.exam.brief import whole_brief
from doctrine.exam.challenge import Challenge
from doctrine.exam.digests import Digested, parse_digested
from doctrine.games import game_names, names_a_file
from doctrine.match.pairs import plan_of
from doctrine.match.record import Record
from doctrine.seats.brief import reply_schema
from doctrine.seats.local import is_file

DEFAULT_SUITE = "core-1"
QUESTION_LIMIT = 3000
NAME = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,59}$"
_SIZE_LIMIT = 64 * MB
_SHIPPED = files("doctrine.exam") / "suites"

WinRate = Annotated[float, Field(ge=0, le=1)]


class Question(Challenge):
    """A challenge with its words, and the win rates that score 0 and 100."""

    id: str = Field(pattern=NAME)
    floor: WinRate = Field(description="The win rate of uniformly random sheets.")
    ceiling: WinRate = Field(description="The win rate of the best response that was found.")
    text: str = Field(description="The brief, after the part that the game's questions share.")
    baselines: dict[str, WinRate] = Field(description="Their win rates on the scoring seeds.")

    @model_validator(mode="after")
    def _has_a_scale(self) -> Self:
        if self.ceiling <= self.floor:
            raise ValueError("the ceiling must be above the floor")
        return self

    def setting_told(self) -> str:
        options = (f"{name} {spelt(value)}" for name, value in self.setting.options.items())
        return ", ".join([str(self.map.get("name")), *options])

    def score(self, win_rate: float) -> float:
        return 100 * (win_rate - self.floor) / (self.ceiling - self.floor)


class Part(Record):
    """What one game's questions have in common."""

    text: str = Field(description="How each brief begins.")
    best_shipped: str = Field(description="The shipped sheet whose results are a baseline.")


class Suite(Digested):
    """A suite of the Doctrine Arena exam."""

    kind: Literal["doctrine exam suite"] = "doctrine exam suite"
    name: str = Field(pattern=NAME)
    canary: str
    seed: int
    search_games: int = Field(description="Spent on each best response, after the screening.")
    games: dict[str, Part]
    questions: list[Question] = Field(min_length=1, max_length=QUESTION_LIMIT)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len({question.id for question in self.questions}) < len(self.questions):
            raise ValueError("two questions have the same id")
        if {question.setting.game for question in self.questions} != self.games.keys():
            raise ValueError("its games are not those of its questions")
        return self

    @property
    def by_id(self) -> Mapping[str, Question]:
        return {question.id: question for question in self.questions}

    def prompt(self, question: Question) -> str:
        return whole_brief(self.games[question.setting.game].text, question.text)

    def found_by(self, source: str) -> str:
        """Give what `load_suite` takes from any folder, for a suite that it read from `source`."""
        return self.name if self.name in shipped_suites() else str(Path(source).absolute())

    def as_asked(self, question: Question, source: str) -> dict[str, Any]:
        """Give all that a contestant may see. Outside core-1, it says how to find the suite."""
        found_by = self.found_by(source)
        return {
            "id": question.id,
            "game": question.setting.game,
            "prompt": self.prompt(question),
            "schema": reply_schema(question.game),
        } | ({} if found_by == DEFAULT_SUITE else {"suite": found_by})

    def find(self, typed: str) -> Question:
        if (found := find_name(typed, self.by_id)) is None:
            hint = did_you_mean(typed, self.by_id)
            raise UsageError(f"The suite {self.name} has no question {quoted(typed)}.{hint}")
        return self.by_id[found]

    def chosen(self, typed_games: Sequence[str] = ()) -> list[Question]:
        """Give the questions of some games, or of all. The games take turns."""
        games = set()
        for typed in typed_games:
            if (game := find_name(typed, self.games)) is None:
                raise UsageError(
                    f"The suite {self.name} has no game {quoted(typed)}, only "
                    f"{listed(list(self.games))}."
                )
            games.add(game)
        return [each for each in self.questions if each.setting.game in (games or self.games)]


def first_of(questions: list[Question], limit: int | None) -> list[Question]:
    if limit is not None and limit < 1:
        raise UsageError(f"The limit must be 1 or more, not {limit}.")
    return questions[:limit]


def shipped_suites() -> list[str]:
    return sorted(file.name.removesuffix(".json") for file in _SHIPPED.iterdir())


def load_suite(typed: str) -> Suite:
    """Take a shipped name or a file."""
    if name := find_name(typed, shipped_suites()):
        return _parse((_SHIPPED / f"{name}.json").read_bytes(), f"The shipped suite {name}")
    if not (is_file(Path(typed)) or names_a_file(typed, Path())):
        raise UsageError(
            f"{quoted(typed)} is neither a file nor a shipped suite ({listed(shipped_suites())})."
            + did_you_mean(typed, [*shipped_suites(), *file_names(Path(), ".json")])
        )
    suite = _parse(read_bytes(Path(typed), _SIZE_LIMIT, "suite"), typed)
    if (name := find_name(suite.name, shipped_suites())) and load_suite(name) != suite:
        raise ExamError(
            f"{typed} calls itself {name}, but differs from the suite of that name. Use --suite "
            f"{name}, or make a suite of your own with `doctrine exam make`."
        )
    return suite


@lru_cache(maxsize=4)  # a program may name the suite again for each reply
def _parse(data: bytes, source: str) -> Suite:
    suite = parse_digested(Suite, data, source)
    if not suite.is_intact:
        raise ExamError(
            f"{source} has been edited or damaged: its contents do not match its digest. Use an "
            "untouched copy."
        )
    for question in suite.questions:
        _check_playable(question, f"{source}, question {question.id}")
    return suite


def _check_playable(question: Question, place: str) -> None:
    setting = question.setting
    if setting.game not in game_names() or not setting.is_installed(question.game):
        raise ExamError(
            f"{place}: it needs {quoted(setting.game)} with rules {setting.rules_version} and the "
            f"chassis {quoted(setting.chassis_version)}, which this release lacks. Install the "
            "release that made the suite."
        )
    try:
        question.game.knobs(**question.rival)
        plan_of(setting, question.map_text, 0)
    except (DoctrineError, ValueError) as error:
        raise ExamError(f"{place} cannot be played: {error}") from error
