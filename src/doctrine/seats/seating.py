"""Fills the seats of a match or of the lab. Models are asked at once, under one deadline."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from doctrine._util.text import quoted
from doctrine.errors import DoctrineError, ProviderError, UsageError
from doctrine.kit.game import AnyGame
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.pairs import Setting
from doctrine.match.plan import Plan
from doctrine.seats.brief import write_brief, write_pair_brief
from doctrine.seats.calling import CacheUse
from doctrine.seats.interview import Inquiry, Outcome
from doctrine.seats.local import local_entry, split_seat, with_distinct_draws
from doctrine.seats.policy import Policy, names_a_model, parse_model_seat
from doctrine.seats.policy_file import read_policy
from doctrine.seats.providers.troubles import Trouble
from doctrine.seats.scheduler import Terms, ask_all
from doctrine.sheets.sheet import Sheet

_GRACE = 3.0  # after one seat's fatal error, for replies that are nearly in
_SET_UP_WRONGLY = (Trouble.UNREACHABLE, Trouble.CONTEXT, Trouble.SETTING)


@dataclass(frozen=True)
class Asking:
    """A command's flags on how models are asked."""

    deadline: float = 600
    sample: int = 0
    fresh: bool = False
    fallback: bool = True

    def inquiry(
        self, label: str, game: AnyGame, policy: Policy, brief: str, base: Sheet | None = None
    ) -> Inquiry:
        use: CacheUse = "renew" if self.fresh else "use"
        return Inquiry(label, game, policy, brief, self.sample, cache_use=use, base=base)


def read_seats(game: AnyGame, typed_seats: Sequence[str]) -> list[Entry | Policy]:
    """Read every seat before complaining, so that one run shows the problems of all."""
    seats, errors = [], []
    for typed in with_distinct_draws(game, typed_seats):
        try:
            seats.append(read_seat(game, typed))
            if isinstance(seats[-1], Policy):
                check_access(seats[-1], "" if names_a_model(typed) else f"{typed}: ")
        except DoctrineError as error:
            errors.append(error)
    if errors:
        raise type(errors[0])("\n".join(dict.fromkeys(map(str, errors))))
    return seats


def read_seat(
    game: AnyGame, typed: str, folder: Path = Path(), *, checks_servers: bool = False
) -> Entry | Policy:
    if "\0" in typed:
        raise UsageError(f"{quoted(typed)} holds a null character. Remove it.")
    if names_a_model(typed, folder):
        return parse_model_seat(game, typed, folder)
    name, changes = split_seat(game, typed, folder)
    if not name.lower().endswith(".toml"):
        return local_entry(game, typed, folder)
    if changes:
        raise UsageError(
            f"{name} is a policy, and takes no {quoted(changes)}. A model writes its own sheet, "
            "and its settings go in the file."
        )
    return read_policy(game, folder / name, checks_servers=checks_servers)


def check_access(policy: Policy, place: str = "") -> None:
    """Find a missing key before any seat is asked, so that no call is wasted."""
    try:
        for rung in policy.rungs:
            rung.provider.check_setup()  # loading it takes a while, so not out of the deadline
            rung.url()
            rung.secrets()
    except ProviderError as error:
        raise ProviderError(f"{place}{error}") from None


def access_problems(policies: Iterable[Policy]) -> list[str]:
    problems = []
    for policy in {id(each): each for each in policies}.values():
        try:
            check_access(policy)
        except ProviderError as error:
            problems.append(str(error))
    return list(dict.fromkeys(problems))


def fill_seats(
    plan: Plan, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    entries = ask_seats(plan, dict(enumerate(seats)), asking, tell)
    if not asking.fallback:
        _refuse_fallbacks(entries, "A seat has no sheet, and --no-fallback is set:")
    return entries


def ask_seats(
    plan: Plan, seats: Mapping[int, Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    """Fill some of a match's seats, given by number."""

    def brief(index: int, policy: Policy) -> str:
        return write_brief(plan, list(seats)[index], policy.prompt)

    return _fill(plan.game, list(seats.values()), brief, asking, tell)


def fill_pair_seats(
    setting: Setting, seats: Sequence[Entry | Policy], asking: Asking, tell: Callable[[str], None]
) -> list[Entry]:
    """Ladders and fallback sheets are off, since they would credit a model with another's play."""
    alone = [seat.alone() if isinstance(seat, Policy) else seat for seat in seats]
    entries = _fill(
        setting.game,
        alone,
        lambda _, policy: write_pair_brief(setting, policy.prompt),
        asking,
        tell,
    )
    _refuse_fallbacks(entries, "A seat has no sheet; another --sample asks again:")
    return entries


def ask_at_once(
    inquiries: Sequence[Inquiry], deadline: float, tell: Callable[[str], None]
) -> list[Outcome]:
    """Raise ProviderError if a seat has no sheet for a cause that only the user can mend."""
    outcomes = {}

    def keep(number: int, outcome: Outcome) -> None:
        entry, setback = outcome.entry, outcome.setback
        if entry.fallback and setback and setback.trouble in _SET_UP_WRONGLY:
            raise ProviderError(f"{inquiries[number].policy.rungs[-1].model}: {setback.detail}.")
        outcomes[number] = outcome

    ask_all(inquiries, Terms(deadline=deadline, grace=_GRACE, narrates=True), keep, tell)
    return [outcomes[number] for number in range(len(inquiries))]


def _refuse_fallbacks(entries: Sequence[Entry], message: str) -> None:
    if missing := [f"{entry.name}: {entry.fallback}" for entry in entries if entry.fallback]:
        raise ProviderError(message, missing)


def _fill(
    game: AnyGame,
    seats: Sequence[Entry | Policy],
    brief: Callable[[int, Policy], str],
    asking: Asking,
    tell: Callable[[str], None],
) -> list[Entry]:
    names = distinct_names([seat.name for seat in seats])
    inquiries = [
        asking.inquiry(names[index], game, seat, brief(index, seat))
        for index, seat in enumerate(seats)
        if isinstance(seat, Policy)
    ]
    outcomes = ask_at_once(inquiries, asking.deadline, tell)
    for inquiry, outcome in zip(inquiries, outcomes, strict=True):
        if outcome.entry.fallback:
            tell(f"{inquiry.label}: no sheet: {outcome.entry.fallback}")
    asked = (outcome.entry for outcome in outcomes)
    return [next(asked) if isinstance(seat, Policy) else seat.settled(game) for seat in seats]
