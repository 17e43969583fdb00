"""A league file, checked in full, with all that a run needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from doctrine._util.text import inert, quoted
from doctrine.lab.trials import FEWEST_TUNING_GAMES, GAME_LIMIT, pairs_in
from doctrine.league.entrants import Entrant, read_entrants
from doctrine.league.file import LeagueFile, Problems, read_league_file, store_path
from doctrine.league.roster import Division, Roster, Slot, StoredEntrant, StoredEntry
from doctrine.league.settings import read_games, read_settings
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Setting
from doctrine.match.record import key_of
from doctrine.seats.brief import write_pair_brief
from doctrine.seats.interview import Inquiry
from doctrine.seats.policy import Policy

_MEETING_LIMIT = 200_000


@dataclass
class Contents:
    """What a roster names by key."""

    sheets: dict[str, StoredEntry] = field(default_factory=dict)
    inquiries: dict[str, Inquiry] = field(default_factory=dict)
    maps: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class League:
    """A league file with its games, maps and entrants loaded."""

    file: LeagueFile
    store: Path
    roster: Roster
    settings: list[Setting]  # one for each division
    contents: Contents
    remarks: list[str]


def load_league(path: Path, exploit: int | None = None) -> League:
    if exploit is not None:
        pairs_in(exploit, "--exploit", FEWEST_TUNING_GAMES)
    file, problems = read_league_file(path)
    games = read_games(file, problems)
    settings = read_settings(file, games, path.parent, problems)
    entrants = read_entrants(file, games, path.parent, problems)
    contents = Contents()
    roster = Roster(
        name=inert(file.name or path.stem),
        seed=file.seed,
        pairs=file.pairs,
        opponents=[each.name for each in entrants if each.is_opponent]
        if file.schedule == "gauntlet"
        else None,
        exploit=exploit or file.exploit or 0,
        divisions=[_division(v, entrants, file.samples, contents, problems) for v in settings],
    )
    _check_schedule(roster, problems)
    problems.raise_any()
    remarks = [
        f"Only {file.pairs} of {len(v.maps)} {v.game.name} maps are played; raise pairs."
        for v in settings
        if file.pairs < len(v.maps)
    ]
    remarks = list(dict.fromkeys([*remarks, *_remarks(entrants, list(games))]))
    return League(file, store_path(path, file), roster, settings, contents, remarks)


def _division(
    setting: Setting, entrants: list[Entrant], samples: int, contents: Contents, problems: Problems
) -> Division:
    map_keys = [key_of(text) for text in setting.map_texts]
    contents.maps.update(zip(map_keys, setting.map_texts, strict=True))
    stored: dict[str, StoredEntrant] = {}
    for entrant in entrants:
        seat, name = entrant.seats.get(setting.game.name), entrant.name
        if seat is None:
            continue
        if isinstance(seat, Entry):
            key = key_of(name, setting.game.name, BareEntry.of(seat))
            contents.sheets[key] = StoredEntry.of(seat)
            slots = [Slot(key=key, sample=0, stream="")]
        else:
            slots = _samples(name, seat.alone(), setting, samples, contents)
        if twin := stored.get(slots[0].key):
            complaint = f"{quoted(twin.name)} and {quoted(name)} are the same model and prompt"
            problems.add("entrants", f"entrants: {complaint}. Keep one, and raise samples.")
        stored[slots[0].key] = StoredEntrant(name=name, slots=slots)
    return Division(setting=setting.stored, maps=map_keys, entrants=list(stored.values()))


def _samples(
    name: str, policy: Policy, setting: Setting, count: int, contents: Contents
) -> list[Slot]:
    brief = write_pair_brief(setting, policy.prompt)
    rung, game, named = policy.rungs[0], setting.game, replace(policy, name=name)
    slots = []
    for sample in range(1, count + 1):
        key = key_of(rung.settings(), rung.base_url, brief, sample)
        stream = key_of(rung.settings(), policy.prompt, sample)
        slots.append(Slot(key=key, sample=sample, stream=stream))
        label = f"{name}, {game.name} sample {sample}"
        contents.inquiries[key] = Inquiry(label, game, named, brief, sample, key)
    return slots


def _check_schedule(roster: Roster, problems: Problems) -> None:
    distinct = set(map(roster.division_key, roster.divisions))
    if len(distinct) < len(roster.divisions) and "maps" not in problems.members:
        problems.add("maps", "maps: a set is listed twice; keep one.")
    for division in roster.divisions:
        if len(division.entrants) < 2 and not problems.members & {"entrants", "opponents"}:
            game = division.setting.game
            problems.add("entrants", f"entrants: name at least one for {game}, besides standard.")
    meetings = sum(
        len(first.slots) * len(second.slots)
        for division in roster.divisions
        for first, second in roster.pairings(division)
    )
    if meetings > _MEETING_LIMIT or 2 * meetings * roster.pairs > GAME_LIMIT:
        problems.add(
            "pairs",
            f"this is {2 * meetings * roster.pairs:,} games in {meetings:,} meetings of sheets; "
            f"the limits are {GAME_LIMIT:,} and {_MEETING_LIMIT:,}. Lower pairs or samples, or set "
            'schedule = "gauntlet".',
        )


def _remarks(entrants: list[Entrant], games: list[str]) -> Iterator[str]:
    for each in entrants:
        if len(each.seats) < len(games):
            yield f"{each.name} fits only {', '.join(each.seats)}, so it gets no overall rating."
        for seat in each.seats.values():
            if isinstance(seat, Entry):
                yield from (f"{each.name}: {repair}" for repair in seat.repairs)
            elif len(seat.rungs) > 1:
                yield f"{each.name}: a league does not use its ladder."
