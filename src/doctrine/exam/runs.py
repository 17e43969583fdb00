"""A run: who sat the exam and on which track, and all that came of each question."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from doctrine.errors import UsageError
from doctrine.exam.challenge import SCORING_PAIRS, win_rate
from doctrine.match.entry import Call, labelled
from doctrine.match.pairs import BareEntry, PlayedPair
from doctrine.match.record import Record, key_of
from doctrine.sheets.sheet import Sheet

PRACTICE_LIMIT = 20
BUDGET_LIMIT = 1000
Kind = Literal["model", "mock", "sheet", "tune", "agent"]
_LETTERS = {1.0: "W", 0.5: "D", 0.0: "L"}


class Track(NamedTuple):
    """What an entrant may learn before an answer counts. Only runs on one track are ranked."""

    practice: int = 0
    budget: int | None = None

    def __str__(self) -> str:
        if self.budget is not None:
            return f"agent with {self.budget} practice games"
        return f"practice {self.practice}" if self.practice else "sealed"


SEALED = Track()


def check_practice(practice: int, name: str) -> None:
    if not 0 <= practice <= PRACTICE_LIMIT:
        raise UsageError(f"{name} must be from 0 to {PRACTICE_LIMIT}, not {practice}.")


class Entrant(Record):
    """All that decides a run's answers, apart from the suite. It holds no key and no address."""

    name: str
    kind: Kind
    practice: int = Field(ge=0, le=PRACTICE_LIMIT, description="0 is the sealed track.")
    budget: int | None = Field(
        default=None, ge=0, le=BUDGET_LIMIT, description="An agent's practice games a question."
    )
    sample: int = 0
    chassis: Literal["standard", "scaffold"] = "standard"
    settings: dict[str, Any] = Field(default={}, description="A model's, as they were sent.")
    by_game: dict[str, str | Sheet] = Field(
        default={}, description="A model's aim, or the fixed sheet."
    )

    @property
    def track(self) -> Track:
        return Track(self.practice, self.budget)

    @property
    def label(self) -> str:
        name = labelled(self.name, self.kind == "mock")
        return f"{name} (sample {self.sample})" if self.sample else name

    def bare(self, sheet: Sheet) -> BareEntry:
        return BareEntry(sheet.sheet, self.chassis)


class Version(Record):
    """One call for a sheet, and how the sheet that stood after it played on the scoring seeds."""

    feedback: str = Field(default="", description="What followed the brief, on the practice track.")
    replies: list[str] = Field(default=[])
    calls: list[Call] = Field(default=[])
    failure: str | None = Field(default=None, description="Why the reply gave no sheet.")
    repairs: list[str] = Field(default=[])
    sheet: Sheet | None = Field(description="After a failure, the version before, if any.")
    win_rate: Annotated[float, Field(ge=0, le=1)] = 0.0
    results: str = Field(default="", pattern=r"^[WDL]*$", description="Of each game, in order.")
    hash: str = Field(default="", description="A digest of the hashes of all its games.")

    def scored(self, played: Sequence[PlayedPair]) -> Self:
        """A version with no sheet plays no game, and loses them all."""
        if not played:
            return self.model_copy(
                update={"win_rate": 0.0, "results": "LL" * SCORING_PAIRS, "hash": ""}
            )
        return self.model_copy(
            update={
                "win_rate": win_rate(played),
                "results": "".join(_LETTERS[each] for pair in played for each in pair.scores()),
                "hash": key_of(*(game.hash for pair in played for game in pair.games)),
            }
        )


class Attempt(Record):
    """The versions of the answer to one question. The last one counts."""

    id: str
    versions: list[Version] = Field(min_length=1, max_length=PRACTICE_LIMIT + 1)
    budget_used: int = Field(
        default=0, ge=0, description="The practice games that an agent played."
    )

    @property
    def final(self) -> Version:
        return self.versions[-1]


class Run(Record):
    """An entrant's attempts on one suite, by the id of the question."""

    suite: str  # its digest
    seat: str  # as it was typed
    entrant: Entrant
    attempts: dict[str, Attempt] = Field(default={})

    @property
    def key(self) -> str:
        return key_of(self.suite, self.entrant.model_dump(exclude_defaults=True))

    def of(self, ids: Sequence[str]) -> Self:
        """Keep only these questions, in this order."""
        kept = {each: self.attempts[each] for each in ids if each in self.attempts}
        return self.model_copy(update={"attempts": kept})
