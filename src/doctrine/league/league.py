"""A league file, checked in full, with all that a run needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from doctrine._util.text import inert, quoted
from doctrine.lab.trials import FEWEST_TUNING_GAMES, GAME_LIMIT, pairs_in
from doctrine.league.entrants import Competitor, read_competitors
from doctrine.league.file import Faults, LeagueFile, read_league_file, store_path
from doctrine.league.roster import Division, Entrant, KeptEntry, Roster, Slot
from doctrine.league.venues import read_games, read_venues
from doctrine.match.entry import Entry
from doctrine.match.pairs import Contender, Venue
from doctrine.match.record import key_of
from doctrine.seats.brief import write_pair_brief
from doctrine.seats.interview import Inquiry
from doctrine.seats.policy import Policy

_FIXTURE_LIMIT = 200_000


@dataclass
class Contents:
    """What a roster names by key."""

    sheets: dict[str, KeptEntry] = field(default_factory=dict)
    inquiries: dict[str, Inquiry] = field(default_factory=dict)
    maps: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class League:
    file: LeagueFile
    store: Path
    roster: Roster
    venues: list[Venue]  # one for each division
    contents: Contents
    remarks: list[str]


def load_league(path: Path, exploit: int | None = None) -> League:
    if exploit is not None:
        pairs_in(exploit, "--exploit", FEWEST_TUNING_GAMES)
    file, faults = read_league_file(path)
    games = read_games(file, faults)
    venues = read_venues(file, games, path.parent, faults)
    competitors = read_competitors(file, games, path.parent, faults)
    contents = Contents()
    roster = Roster(
        name=inert(file.name or path.stem),
        seed=file.seed,
        pairs=file.pairs,
        opponents=[each.name for each in competitors if each.is_opponent]
        if file.schedule == "gauntlet"
        else None,
        exploit=exploit or file.exploit or 0,
        divisions=[_division(v, competitors, file.samples, contents, faults) for v in venues],
    )
    _check_schedule(roster, faults)
    faults.raise_any()
    remarks = [
        f"Only {file.pairs} of {len(v.maps)} {v.game.name} maps are played; raise pairs."
        for v in venues
        if file.pairs < len(v.maps)
    ]
    remarks = list(dict.fromkeys([*remarks, *_remarks(competitors, list(games))]))
    return League(file, store_path(path, file), roster, venues, contents, remarks)


def _division(
    venue: Venue, competitors: list[Competitor], samples: int, contents: Contents, faults: Faults
) -> Division:
    map_keys = [key_of(text) for text in venue.map_texts]
    contents.maps.update(zip(map_keys, venue.map_texts, strict=True))
    entrants: dict[str, Entrant] = {}
    for competitor in competitors:
        seat, name = competitor.seats.get(venue.game.name), competitor.name
        if seat is None:
            continue
        if isinstance(seat, Entry):
            key = key_of(name, venue.game.name, Contender.of(seat))
            contents.sheets[key] = KeptEntry.of(seat)
            slots = [Slot(key=key, sample=0, stream="")]
        else:
            slots = _samples(name, seat.alone(), venue, samples, contents)
        if twin := entrants.get(slots[0].key):
            complaint = f"{quoted(twin.name)} and {quoted(name)} are the same model and prompt"
            faults.add("entrants", f"entrants: {complaint}. Keep one, and raise samples.")
        entrants[slots[0].key] = Entrant(name=name, slots=slots)
    return Division(setting=venue.setting, maps=map_keys, entrants=list(entrants.values()))


def _samples(name: str, policy: Policy, venue: Venue, count: int, contents: Contents) -> list[Slot]:
    brief = write_pair_brief(venue, policy.prompt)
    rung, game, named = policy.rungs[0], venue.game, replace(policy, name=name)
    slots = []
    for sample in range(1, count + 1):
        key = key_of(rung.settings(), rung.base_url, brief, sample)
        stream = key_of(rung.settings(), policy.prompt, sample)
        slots.append(Slot(key=key, sample=sample, stream=stream))
        label = f"{name}, {game.name} sample {sample}"
        contents.inquiries[key] = Inquiry(label, game, named, brief, sample, key)
    return slots


def _check_schedule(roster: Roster, faults: Faults) -> None:
    distinct = set(map(roster.division_key, roster.divisions))
    if len(distinct) < len(roster.divisions) and "maps" not in faults.members:
        faults.add("maps", "maps: a set is listed twice; keep one.")
    for division in roster.divisions:
        if len(division.entrants) < 2 and not faults.members & {"entrants", "opponents"}:
            game = division.setting.game
            faults.add("entrants", f"entrants: name at least one for {game}, besides standard.")
    fixtures = sum(
        len(first.slots) * len(second.slots)
        for division in roster.divisions
        for first, second in roster.pairings(division)
    )
    if fixtures > _FIXTURE_LIMIT or 2 * fixtures * roster.pairs > GAME_LIMIT:
        faults.add(
            "pairs",
            f"this is {2 * fixtures * roster.pairs:,} games in {fixtures:,} meetings of sheets; "
            f"the limits are {GAME_LIMIT:,} and {_FIXTURE_LIMIT:,}. Lower pairs or samples, or set "
            'schedule = "gauntlet".',
        )


def _remarks(competitors: list[Competitor], games: list[str]) -> Iterator[str]:
    for each in competitors:
        if len(each.seats) < len(games):
            yield f"{each.name} fits only {', '.join(each.seats)}, so it gets no overall rating."
        for seat in each.seats.values():
            if isinstance(seat, Entry):
                yield from (f"{each.name}: {repair}" for repair in seat.repairs)
            elif len(seat.rungs) > 1:
                yield f"{each.name}: a league does not use its ladder."
