"""A model's reply becomes knobs and a list of problems, or a failure with its cause."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from doctrine._util.files import MB
from doctrine._util.text import find_name, quoted
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value, describe
from doctrine.sheets.drafts import Draft, find_drafts, last_complete, the_one_meant
from doctrine.sheets.extraction import split_reply
from doctrine.sheets.loose_json import Parsed
from doctrine.sheets.prose import names_in_quotes
from doctrine.sheets.reading import read_knobs
from doctrine.sheets.sheet import TEXT_LIMITS, Sheet, make_sheet

REPLY_LIMIT = MB
_PART_LIMIT = 2000  # pieces of prose and JSON
_PROBLEM_LIMIT = 30
_END_QUOTED = 40
UNCLEAR = (
    "The reply gives more than one sheet, or other values beside its sheet, and does not settle "
    "which is meant."
)


class Unusable(Enum):
    """Why a reply holds no sheet that can be played."""

    CUT_OFF = "the reply was cut off"
    REFUSED = "the model refused"
    EMPTY = "the reply was empty"
    UNPARSABLE = "the reply held no JSON object that could be read"
    NO_KNOBS = "the reply named none of the game's knobs"
    TOO_LARGE = "the reply was over 1 MB"


class NoSheet(NamedTuple):
    cause: Unusable
    detail: str = ""  # a sentence that the model can act on


@dataclass(frozen=True)
class Reading:
    """The knobs and texts that were read from a reply, and its problems."""

    values: dict[str, Value]
    texts: dict[str, str]
    problems: list[str] = field(default_factory=list)  # worth asking again about
    trims: list[str] = field(default_factory=list)
    is_unclear: bool = False  # if so, this is only the last complete sheet of several

    def corrected_by(self, second: "Reading") -> "Reading":
        """Lay a second reply over this one; a model may send only what it changed."""
        spoilt = {problem.partition(":")[0] for problem in second.problems}
        kept = {name: value for name, value in self.values.items() if name not in spoilt}
        values = kept | second.values
        unanswered = [
            problem
            for problem in self.problems
            if (name := problem.partition(":")[0]).isidentifier() and name not in {*values, *spoilt}
        ]
        trims = [trim for trim in self.trims if trim.partition(":")[0] not in second.texts]
        return replace(
            second,
            values=values,
            texts=self.texts | second.texts,
            problems=unanswered + second.problems,
            trims=trims + second.trims,
        )

    def sheet(self, game: AnyGame) -> Sheet:
        return make_sheet(game, self.values, **self.texts)

    def repairs(self, game: AnyGame) -> list[str]:
        knobs = describe(game.knobs)

        def outcome(problem: str) -> str:
            knob = knobs.get(problem.partition(":")[0])
            if knob is not None:
                return f" It plays the default, {quoted(knob.default)}."
            return " It was ignored." if problem.startswith('"') else ""

        guess = [f"{UNCLEAR} The last complete sheet was played."] if self.is_unclear else []
        return guess + [problem + outcome(problem) for problem in self.problems] + self.trims


def read_reply(game: AnyGame, text: str) -> Reading | NoSheet:
    """Read the sheet that stands outside the model's reasoning, and say if there are several."""
    if len(text.encode(errors="replace")) > REPLY_LIMIT:
        return NoSheet(Unusable.TOO_LARGE)
    if not text.strip():
        return NoSheet(Unusable.EMPTY)
    parts = split_reply(text)
    if len(parts) > _PART_LIMIT:
        return NoSheet(Unusable.UNPARSABLE, "It holds far too many objects.")
    drafts = find_drafts(game, parts)
    if any(draft.pairs for draft in drafts):
        if meant := the_one_meant(game, parts, drafts):
            return _read(game, meant)
        return replace(_read(game, last_complete(game, parts, drafts)), is_unclear=True)
    objects = [part for part in parts if isinstance(part, Parsed)]
    if unclosed := [each for each in objects if each.value is None]:
        end = quoted(unclosed[-1].text.rstrip()[-_END_QUOTED:])
        return NoSheet(Unusable.UNPARSABLE, f"Its JSON is broken or left unclosed after {end}.")
    if objects or text.strip() == "{}":
        return NoSheet(Unusable.NO_KNOBS)
    if sum(len(part) for part in parts if isinstance(part, str)) < len(text):
        return NoSheet(Unusable.UNPARSABLE, "Reasoning does not count, and no JSON followed it.")
    return NoSheet(Unusable.UNPARSABLE)


def _read(game: AnyGame, draft: Draft) -> Reading:
    problems = [
        f"The JSON is broken around {name}, so that knob could not be read."
        for name in names_in_quotes(describe(game.knobs), draft.loose)
        if name not in draft.settings
    ]
    if not find_name(str(draft.beside.get("game", game.name)), [game.name]):
        problems.append(f'"game": {quoted(draft.beside["game"])} is not {game.name}.')
    values, knob_problems = read_knobs(game.knobs, draft.pairs)
    texts, trims = {}, []
    for name, limit in TEXT_LIMITS.items():
        written = draft.beside.get(name)
        if isinstance(written, str):
            whole = written.strip()
            texts[name] = whole[:limit].rstrip()
            if len(whole) > limit:
                trims.append(f"{name}: cut from {len(whole):,} to {limit} characters.")
        elif written is not None:
            trims.append(f"{name}: {quoted(written)} is not text, and was left out.")
    return Reading(values, texts, (problems + knob_problems)[:_PROBLEM_LIMIT], trims)
