"""The tools that an agent gets. Their docstrings are what it reads of them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from doctrine._util.text import listed, plural
from doctrine._util.typed_json import parse_typed_json
from doctrine.adapters.mcp.desks import Desk, already_in
from doctrine.errors import UsageError
from doctrine.exam.marking import PRACTICE_PAIRS, Marker
from doctrine.exam.store import store_to_share
from doctrine.lab.feedback import write_report
from doctrine.lab.game_account import write_accounts
from doctrine.lab.tally import report_of
from doctrine.lab.trials import PlayPairs
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, watched
from doctrine.sheets.reading import parse_sheet

_SOURCE = "The sheet"
_SHEET_LIMIT = 100_000  # characters
_MOST_AT_ONCE = 100  # games, so that a call ends before a client gives up on it

QuestionId = Annotated[
    str | None, Field(description="The question's id. If there is only one, leave it out.")
]
Text = Annotated[str, Field(description="For spectators, if it is not in the sheet.")]
SheetArgument = Annotated[
    dict[str, Any] | str,
    Field(
        description='{"sheet": {KNOB: VALUE, ...}, "notes": "...", "motto": "..."}, or the knobs '
        "alone. The brief lists the knobs. Any that you leave out have their defaults."
    ),
]


@dataclass(frozen=True)
class Tools:
    """A desk, and a budget of practice games for each of its questions."""

    desk: Desk
    budget: int
    path: Path
    play: PlayPairs

    def instructions(self) -> str:
        return (
            f"{self.desk.task} A sheet sets the knobs of a bot, which then plays for you. Read the "
            f"`brief`, `practise` with up to {self.budget} games a question, and `submit`. "
            f"Practice is against {self.desk.practice_rival}. It costs no points, and games cannot "
            "be saved for another question. A submission is final. `status` says what is left."
        )

    def status(self) -> str:
        """Say what your task is, which questions are open, and at the end how you did."""
        submitted = self.desk.submitted()
        if not (still_open := [each for each in self.desk.ids if each not in submitted]):
            return self._what_next()
        begun = [
            f"{each} has {plural(left, 'practice game')} left."
            for each in still_open
            if (left := self._games_left(each)) < self.budget
        ]
        return "\n".join([self.instructions(), f"Still open: {listed(still_open)}.", *begun])

    def brief(self, question: QuestionId = None) -> str:
        """Give the rules, the knobs and all else that you are told. By default, of the next one."""
        submitted = self.desk.submitted()
        still_open = (each for each in self.desk.ids if each not in submitted)
        found = self.desk.find(question or next(still_open, None))
        state = (
            "Your answer is in already."
            if found in submitted
            else f"You have {plural(self._games_left(found), 'practice game')} left for it. Where "
            "the brief asks for a reply, give that object to `submit` as its sheet."
        )
        return f'This is the question "{found}". {state}\n\n{self.desk.brief(found)}'

    def check(self, sheet: SheetArgument, question: QuestionId = None) -> str:
        """Show a sheet as it would be played, or say what is wrong with it. It uses no games."""
        entry = self._entry(self.desk.find(question), sheet)
        applied = f"The sheet is legal, and would be played as {json.dumps(entry.sheet.sheet)}"
        return "\n".join([applied, *entry.repairs])

    def practise(
        self,
        sheet: SheetArgument,
        question: QuestionId = None,
        games: Annotated[
            int | None, Field(description="An even number, since sides are swapped. 10 by default.")
        ] = None,
    ) -> str:
        """Play practice games with a sheet, from your budget, and report how they went."""
        found = self._open(question)
        entry, left = self._entry(found, sheet), self._games_left(found)
        pairs, used = _pairs_in(games, left, found), self.budget - left
        planned = (
            self.desk.practice_pair(found, BareEntry.of(entry), used // 2 + n) for n in range(pairs)
        )
        played = list(self.play(watched(planned)))
        game = self.desk.game(found)
        accounts = [account for pair in played for account in write_accounts(game, pair)]
        # Nothing is told until the games are counted, so cutting a call short gains nothing.
        with store_to_share(self.path) as store:
            if not store.add_accounts(self.desk.owner(found), used + 1, accounts):
                raise UsageError("Another connection practised just now. Call `practise` again.")
        lines = (f"- Game {n}. {text.splitlines()[0]}" for n, text in enumerate(accounts, used + 1))
        return "\n\n".join(
            [
                *entry.repairs,
                write_report(game, report_of(game, played)),
                "\n".join(["`account` tells more of any one game:", *lines]),
                f"{found} has {plural(left - 2 * pairs, 'practice game')} left.",
            ]
        )

    def account(
        self,
        number: Annotated[int, Field(description="The game's number, as `practise` gave it.")],
        question: QuestionId = None,
    ) -> str:
        """Tell how one of your practice games went, round by round. It uses no games."""
        found = self.desk.find(question)
        with store_to_share(self.path) as store:
            if 1 <= number <= (played := store.practice_games(self.desk.owner(found))):
                return store.account(self.desk.owner(found), number)
        cure = f"Give a number from 1 to {played}." if played else "Call `practise` first."
        raise UsageError(f"{found} has no practice game {number}. {cure}")

    def submit(
        self, sheet: SheetArgument, question: QuestionId = None, notes: Text = "", motto: Text = ""
    ) -> str:
        """Give your final answer. A faulty sheet is refused, and you may then send another."""
        found = self._open(question)
        entry = self._entry(found, sheet)
        if texts := {name: text for name, text in (("notes", notes), ("motto", motto)) if text}:
            entry = self._entry(found, entry.sheet.model_dump() | texts)
        receipt = self.desk.submit(found, entry, Marker(self.play))
        taken = f"It plays {json.dumps(entry.sheet.sheet)}"
        return "\n".join([*entry.repairs, f"{receipt} {taken}", self._what_next()])

    def _what_next(self) -> str:
        submitted = self.desk.submitted()
        if still_open := [each for each in self.desk.ids if each not in submitted]:
            count = plural(len(still_open), "question")
            return f"Still open: {count}. The next is {still_open[0]}."
        return f"Every answer is in. {self.desk.outcome()}"

    def _open(self, typed: str | None) -> str:
        if (question := self.desk.find(typed)) in self.desk.submitted():
            raise already_in(question)
        return question

    def _games_left(self, question: str) -> int:
        with store_to_share(self.path) as store:
            return max(0, self.budget - store.practice_games(self.desk.owner(question)))

    def _entry(self, question: str, sheet: dict[str, Any] | str) -> Entry:
        text, game = (
            sheet if isinstance(sheet, str) else json.dumps(sheet),
            self.desk.game(question),
        )
        if len(text) > _SHEET_LIMIT:
            raise UsageError(
                f"{_SOURCE} has over {_SHEET_LIMIT:,} characters. Send only the knobs."
            )
        if not text.lstrip().startswith("{"):
            raise UsageError(f'{_SOURCE} must be a JSON object, such as {{"sheet": {{...}}}}.')
        return Entry("", parse_sheet(game, parse_typed_json(text, _SOURCE), _SOURCE)).settled(game)


def _pairs_in(games: int | None, left: int, question: str) -> int:
    if left < 2:
        raise UsageError(f"{question} has no practice games left. Call `submit` with your sheet.")
    most = min(left, _MOST_AT_ONCE)
    if games is None:
        return min(PRACTICE_PAIRS, most // 2)
    if games % 2 or not 2 <= games <= most:
        raise UsageError(
            f'"games" must be an even number from 2 to {most}, not {games}. {question} has '
            f"{plural(left, 'practice game')} left, and none was used."
        )
    return games // 2
