"""The entrants of a league file become seats, in each game that they fit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from doctrine._util.text import did_you_mean, folded, inert, quoted
from doctrine.errors import DoctrineError, ForeignSheetError
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.league.file import LeagueFile, Problems, WrittenEntrant
from doctrine.league.settings import by_game
from doctrine.match.entry import Entry
from doctrine.seats.local import local_entry, with_distinct_draws
from doctrine.seats.policy import Policy
from doctrine.seats.rung import Rung
from doctrine.seats.seating import read_seat

Seat = Entry | Policy


@dataclass(frozen=True)
class Entrant:
    """A named seat in a league, for each game that it plays."""

    name: str
    seats: dict[str, Seat]  # by game
    is_opponent: bool


def read_entrants(
    file: LeagueFile, games: Mapping[str, AnyGame], folder: Path, problems: Problems
) -> list[Entrant]:
    """Give `standard` first, whether or not it is listed."""
    anchor: dict[str, Seat] = {name: local_entry(game, STANDARD) for name, game in games.items()}
    found = {STANDARD: Entrant(STANDARD, anchor, is_opponent=True)}
    for member, written_entrants in (("entrants", file.entrants), ("opponents", file.opponents)):
        listed = [each.seat or "" if each else "" for each in written_entrants]
        distinct = {name: with_distinct_draws(game, listed, folder) for name, game in games.items()}
        for index, written in enumerate(written_entrants):
            place = _Place(member, index, problems)
            typed = {game: seats[index] for game, seats in distinct.items()}
            if written is None or not (seats := _seats(written, typed, games, folder, place)):
                continue
            name = inert(written.name or next(iter(seats.values())).name)
            new = Entrant(name, seats, is_opponent=member == "opponents")
            old = found.setdefault(_key(name), new)
            if old is new or (old.seats == seats and old.name == STANDARD):
                continue
            if old.seats == seats and old.is_opponent != new.is_opponent:
                found[_key(name)] = new
            elif old.seats == seats:
                place.problem(f"{quoted(name)} is listed twice; keep one.", written.seat)
            else:
                cure = f'Write {{ name = "...", seat = {quoted(written.seat or "...")} }}.'
                place.problem(f"another entrant is named {quoted(name)}. {cure}", written.seat)
    if file.opponents and file.schedule != "gauntlet" and "schedule" not in problems.members:
        problems.add("opponents", 'opponents: these are for schedule = "gauntlet".')
    return _priced(list(found.values()), file, problems)


def _key(name: str) -> str:
    """Hyphens do not count in a name, but the minus sign of a changed knob does."""
    return folded(name.replace("=-", "=\N{MINUS SIGN}"))


@dataclass(frozen=True)
class _Place:
    """Where in the league file an entrant is written."""

    member: str
    index: int
    problems: Problems

    def problem(self, complaint: str, word: str | None = None) -> None:
        told = f"{self.member}[{self.index}]: {complaint}"
        self.problems.add(self.member, told, self.index, word=word)


def _seats(
    written: WrittenEntrant,
    typed_seats: dict[str, str],
    games: Mapping[str, AnyGame],
    folder: Path,
    place: _Place,
) -> dict[str, Seat]:
    """`typed_seats` has the entrant's one seat for each game, unless it has a table of them."""
    if (written.seat is None) == (not written.seats) or (written.seats and not written.name):
        place.problem('give "seat", or else "name" and a table of "seats" by game.', written.name)
        return {}
    if written.seats:
        typed_seats = by_game(place.member, written.seats, list(games), place.problems)
    seats: dict[str, Seat] = {}
    errors = []
    for game, typed in typed_seats.items():
        try:
            seat = read_seat(games[game], typed, folder)
            seats[game] = seat.settled(games[game]) if isinstance(seat, Entry) else seat
        except DoctrineError as error:
            errors.append((error, typed))
    if written.seats or not seats:
        telling = [each for each in errors if not isinstance(each[0], ForeignSheetError)]
        for failure, typed in errors if written.seats else telling or errors[:1]:
            place.problem(str(failure), typed)
    if len({type(seat) for seat in seats.values()}) > 1:
        place.problem("its seats must be all sheets or all models.", written.name)
    return seats


def _priced(entrants: list[Entrant], file: LeagueFile, problems: Problems) -> list[Entrant]:
    """Give each model the file's prices, unless its policy has its own."""
    models = set()

    def priced(seat: Seat) -> Seat:
        if isinstance(seat, Entry):
            return seat
        first, *ladder = seat.rungs
        models.add(first.model)
        rung: Rung = first.model_copy(
            update={"prices": first.prices or file.prices.get(first.model)}
        )
        is_unpriced = rung.prices is None and not rung.is_mock
        if file.spend_limit is not None and is_unpriced and "prices" not in problems.members:
            problems.add(
                "spend_limit",
                f"spend_limit: {rung.model} has no prices. Add [prices] with a line "
                f"{quoted(rung.model)} = {{ input = ..., output = ... }}, in dollars for a million "
                "tokens.",
            )
        return replace(seat, rungs=[rung, *ladder])

    result = [
        replace(each, seats={game: priced(seat) for game, seat in each.seats.items()})
        for each in entrants
    ]
    for model in file.prices if "entrants" not in problems.members else ():
        if model not in models and (hint := did_you_mean(model, models - file.prices.keys())):
            problems.add("prices", f"prices: no entrant is {quoted(model)}.{hint}", model)
    return result
