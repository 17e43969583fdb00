"""What an agent can be asked to answer: the questions of the exam, or a seat in a match."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from doctrine._util.text import find_name, plural, quoted
from doctrine.errors import ServerError, UsageError
from doctrine.exam.marking import Marker
from doctrine.exam.runs import Attempt, Run, Version
from doctrine.exam.standings import Cohort
from doctrine.exam.store import store_to_share
from doctrine.exam.suite import Question, Suite
from doctrine.games import load_game
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Pair, make_setting
from doctrine.match.results import Results
from doctrine.match.story import fallbacks_told, match_verdict
from doctrine.server.client import SeatClient, game_of


class Desk(ABC):
    """Questions by their ids, and all that differs between the exam and a match."""

    ids: Sequence[str]
    task: str  # for the agent
    practice_rival: str

    @abstractmethod
    def game(self, question: str) -> AnyGame: ...

    @abstractmethod
    def brief(self, question: str) -> str: ...

    @abstractmethod
    def owner(self, question: str) -> str:
        """Give the key under which the store counts its practice games."""

    @abstractmethod
    def practice_pair(self, question: str, entry: BareEntry, number: int) -> Pair: ...

    @abstractmethod
    def submitted(self) -> set[str]: ...

    @abstractmethod
    def submit(self, question: str, entry: Entry, marker: Marker) -> str: ...

    @abstractmethod
    def outcome(self) -> str:
        """Tell how it went, once every answer is in."""

    def find(self, typed: str | None) -> str:
        if typed is None and len(self.ids) == 1:
            return self.ids[0]
        if typed is not None and (found := find_name(typed, self.ids)):
            return found
        fault = "Name the question" if typed is None else f"There is no question {quoted(typed)}"
        raise UsageError(
            f'{fault}. Give "question" an id such as {quoted(self.ids[0])}; `status` lists them.'
        )


def already_in(question: str) -> UsageError:
    return UsageError(f"The answer to {question} is in already, and a submission is final.")


class ExamDesk(Desk):
    """Some questions of a suite, and the run that an agent's answers go into."""

    task = "You are sitting the Doctrine Arena exam. Each question asks for one sheet."
    practice_rival = "the question's own rival, on other seeds than those that score"

    def __init__(self, suite: Suite, questions: Sequence[Question], run: Run, path: Path) -> None:
        self._suite, self._run, self._path = suite, run, path
        self._questions = {question.id: question for question in questions}
        self.ids = list(self._questions)
        with store_to_share(path) as store:
            store.begin_run(suite, run)

    def game(self, question: str) -> AnyGame:
        return self._questions[question].game

    def brief(self, question: str) -> str:
        return self._suite.prompt(self._questions[question])

    def owner(self, question: str) -> str:
        return f"{self._run.key} {question}"

    def practice_pair(self, question: str, entry: BareEntry, number: int) -> Pair:
        return self._questions[question].pair(entry, "agent's practice", number)

    def _filled(self) -> Run:
        with store_to_share(self._path) as store:
            return store.filled(self._run).of(self.ids)

    def submitted(self) -> set[str]:
        return set(self._filled().attempts)

    def submit(self, question: str, entry: Entry, marker: Marker) -> str:
        reply = json.dumps(entry.sheet.model_dump(exclude={"game"}))
        version = Version(replies=[reply], repairs=[*entry.repairs], sheet=entry.sheet)
        scored = marker.scored(self._run.entrant, [(self._questions[question], version)])
        with store_to_share(self._path) as store:
            used = store.practice_games(self.owner(question))
            attempt = Attempt(id=question, versions=scored, budget_used=used)
            if not store.add_first_attempt(self._run, attempt):
                raise already_in(question)
        # Rivals recur, so a score now would be practice outside the budget.
        return f"Your answer to {question} is in."

    def outcome(self) -> str:
        run, questions = self._filled(), list(self._questions.values())
        row = Cohort(self._suite, run.entrant.track, questions, {}).row(run.entrant.label, run)
        return (
            f"Your score on {plural(len(questions), 'question')} of {self._suite.name} is "
            f"{row.told()}. Random sheets score 0, and the best responses that a search found 100."
        )


class SeatDesk(Desk):
    """One seat of a sealed match on a server, or an entrant's place in a tournament's round."""

    ids = ("match",)
    task = "You have a seat in a sealed contest of Doctrine Arena. It asks for one sheet."
    practice_rival = f"the sheet {STANDARD}, since your real rival's sheet is sealed"

    def __init__(self, client: SeatClient) -> None:
        self._client, own = client, client.seat()
        self._round = own["tournament"]["round"] if "tournament" in own else None
        game, self._brief = load_game(game_of(own)), str(own["brief"])
        maps = [each for each in map(game.named_map, own.get("maps", ())) if each]
        self._setting = make_setting(game, game.options(**own.get("options", {})), maps)

    def game(self, question: str) -> AnyGame:
        return self._setting.game

    def brief(self, question: str) -> str:
        return self._brief

    def owner(self, question: str) -> str:
        return f"{self._client.key} {self._round}"

    def practice_pair(self, question: str, entry: BareEntry, number: int) -> Pair:
        setting, rival = self._setting, BareEntry(self._setting.game.knobs().model_dump())
        pair = setting.drawn_pair(entry, rival, self.owner(question), number)
        return pair._replace(map_text=setting.map_texts[number % len(setting.maps)])

    def submitted(self) -> set[str]:
        """In a tournament, this also moves on to a round that has opened."""
        own = self._client.seat()
        if self._round is not None:
            self._round, self._brief = own["tournament"]["round"], own["brief"]
            return set(self.ids if own["sealed"] or own["tournament"]["state"] != "open" else ())
        if own["sealed"] is None and own["match"]["state"] != "waiting":
            raise ServerError(f"The deadline has passed, so this seat plays the sheet {STANDARD}.")
        return set(self.ids if own["sealed"] else ())

    def submit(self, question: str, entry: Entry, marker: Marker) -> str:
        receipt = self._client.submit(entry, self._round)["receipt"]
        return f"Your sheet is sealed, with the receipt {receipt}."

    def outcome(self) -> str:
        own = self._client.seat()
        if self._round is not None:
            is_over = own["tournament"]["state"] == "finished"
            return (
                "The tournament is over."
                if is_over
                else "Call `status` in a while, to see whether another round has opened."
            )
        match = own["match"]
        if match["state"] == "failed":
            return f"The match could not be played: {match['error']}"
        if match["results"] is None:
            return "The match is not over yet. Call `status` in a while for its result."
        results = Results.model_validate_json(json.dumps(match["results"]))
        names = [f"seat {number}" for number in range(len(results.seats))]
        names[own["seat"]] = "your side"
        return " ".join(
            ["The match is over:", match_verdict(names, results), *fallbacks_told(names, results)]
        )
