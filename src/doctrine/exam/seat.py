"""Reads the seat that is to sit the exam, for each game of the suite that it fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from doctrine._util.text import inert, listed
from doctrine.errors import DoctrineError, ForeignSheetError, UsageError
from doctrine.exam.runs import BUDGET_LIMIT, Entrant, Run, check_practice
from doctrine.exam.suite import Question, Suite
from doctrine.games import load_game
from doctrine.kit.game import SCAFFOLD, STANDARD
from doctrine.match.entry import Entry
from doctrine.seats.policy import Policy
from doctrine.seats.seating import read_seat

_SAMPLE_LIMIT = 1000
_NAME_LIMIT = 60


@dataclass(frozen=True)
class Seat:
    """A run that is still to be filled, and a model's policy in each game."""

    run: Run
    policies: Mapping[str, Policy]
    remarks: Sequence[str]
    misfits: Mapping[str, DoctrineError]  # why it cannot answer in a game

    def fitting(self, questions: Sequence[Question], *, are_chosen: bool) -> list[Question]:
        """If the user chose the games, the seat must fit all of them."""
        for question in questions if are_chosen else ():
            if question.setting.game in self.misfits:
                raise self.misfits[question.setting.game]
        return [each for each in questions if each.setting.game not in self.misfits]

    def check_spend_limit(self, limit: float | None) -> None:
        if limit is not None and not limit >= 0:
            raise UsageError(f"--spend-limit must be 0 or more, not {limit:g}.")
        for rung in (policy.rungs[0] for policy in self.policies.values()):
            if limit is not None and rung.prices is None and not rung.is_mock:
                raise UsageError(
                    f"--spend-limit needs the prices of {rung.model}. Seat a policy file that has "
                    "[prices], with `input` and `output` in dollars for a million tokens."
                )


def read_exam_seat(suite: Suite, typed: str, practice: int, sample: int) -> Seat:
    check_practice(practice, "--practice")
    if not 0 <= sample <= _SAMPLE_LIMIT:
        raise UsageError(f"--sample must be from 0 to {_SAMPLE_LIMIT:,}, not {sample}.")
    seats, misfits = {}, {}
    for game in suite.games:
        try:
            seats[game] = read_seat(load_game(game), typed)
        except DoctrineError as error:
            misfits[game] = error
    if not seats:
        raise _likeliest(list(misfits.values()))
    policies = {game: s.alone() for game, s in seats.items() if isinstance(s, Policy)}
    remarks = [f"{typed} fits only {listed(list(seats))}."] if misfits else []
    if policies:
        first = next(seat for seat in seats.values() if isinstance(seat, Policy))
        if len(first.rungs) > 1:
            remarks.append(f"Only {first.rungs[0].model} is asked, and not the ladder below it.")
        members = _of_model(policies)
    else:
        entries = {g: s.settled(load_game(g)) for g, s in seats.items() if isinstance(s, Entry)}
        remarks += [f"repaired: {repair}" for e in entries.values() for repair in e.repairs]
        members = _of_sheet(typed, entries, is_asked=bool(practice or sample))
    entrant = Entrant(practice=practice, sample=sample, **members)
    return Seat(Run(suite=suite.digest, seat=typed, entrant=entrant), policies, remarks, misfits)


def check_budget(budget: int) -> None:
    if budget % 2 or not 0 <= budget <= BUDGET_LIMIT:
        raise UsageError(
            f"--budget must be an even number from 0 to {BUDGET_LIMIT:,}, not {budget}."
        )


def agent_run(suite: Suite, typed_name: str, budget: int) -> Run:
    if not 1 <= len(name := inert(typed_name.strip())) <= _NAME_LIMIT:
        raise UsageError(f"--name must have from 1 to {_NAME_LIMIT} characters.")
    entrant = Entrant(name=name, kind="agent", practice=0, budget=budget)
    return Run(suite=suite.digest, seat=f"mcp:{name}", entrant=entrant)


def _likeliest(errors: Sequence[DoctrineError]) -> DoctrineError:
    """Of a seat's complaints in all games, take the one from the game that it was meant for."""
    own = [error for error in errors if not isinstance(error, ForeignSheetError)]
    return min(own or errors, key=lambda error: len(error.faults))


def _of_model(policies: Mapping[str, Policy]) -> dict[str, Any]:
    policy = next(iter(policies.values()))
    return {
        "name": policy.name,
        "kind": "mock" if policy.rungs[0].is_mock else "model",
        "settings": policy.rungs[0].settings(),
        "by_game": {game: each.prompt for game, each in policies.items()},
    }


def _of_sheet(typed: str, entries: Mapping[str, Entry], *, is_asked: bool) -> dict[str, Any]:
    if is_asked:
        raise UsageError(
            f"{typed} is a fixed sheet, so leave out --practice and --sample. They are for a "
            "model, such as openai:MODEL or mock:random."
        )
    if any(e.options or e.chassis not in (STANDARD, SCAFFOLD) for e in entries.values()):
        raise UsageError(f"{typed} brings more than knobs, and the exam takes only a sheet.")
    entry = next(iter(entries.values()))
    sheets = {game: each.sheet for game, each in entries.items()}
    return {"name": entry.name, "kind": "sheet", "chassis": entry.chassis, "by_game": sheets}
