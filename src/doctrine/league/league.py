"""A league file, checked in full, with all that a run needs."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from doctrine._util.text import inert, quoted
from doctrine.kit.bundled import Bundled
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.trials import FEWEST_TUNING_GAMES, GAME_LIMIT, pairs_in
from doctrine.league.entrants import Entrant, read_entrants
from doctrine.league.file import LeagueFile, Problems, read_league_file, store_path
from doctrine.league.notes import roster_notes
from doctrine.league.past import Past
from doctrine.league.roster import (
    Division,
    Roster,
    Slot,
    StoredEntrant,
    StoredEntry,
    balanced_pairs,
    fixed_slot,
)
from doctrine.league.settings import read_games, read_settings
from doctrine.league.store import store_to_read
from doctrine.match.entry import Entry
from doctrine.match.pairs import BareEntry, Setting
from doctrine.match.record import key_of
from doctrine.seats.brief import with_aim, write_pair_brief
from doctrine.seats.interview import Inquiry
from doctrine.seats.policy import Policy

_MEETING_LIMIT = 200_000
_KEPT_BRIEF = (
    "In {}, every model gets the brief that this league began with, which has since been reworded. "
    "A run with --new-brief asks for all their samples again, with today's."
)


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

    @property
    def remarks(self) -> list[str]:
        """What can be warned of before a run."""
        entrants = (each for division in self.roster.divisions for each in division.entrants)
        fixed = [(e.name, self.contents.sheets[e.slots[0].key]) for e in entrants if not e.is_model]
        return roster_notes(self.roster, fixed)


def load_league(path: Path, exploit: int | None = None, *, new_brief: bool = False) -> League:
    """A league goes on with the editions and the briefs of its store, unless it is told not to."""
    if exploit is not None:
        pairs_in(exploit, "--exploit", FEWEST_TUNING_GAMES)
    file, problems = read_league_file(path)
    games = read_games(file, problems)
    store = store_path(path, file)
    with store_to_read(store) as stored:
        past = Past(stored)
        settings = read_settings(file, games, path.parent, past, problems)
        briefs = [None if new_brief else _kept_brief(past, each, file.seed) for each in settings]
    entrants = read_entrants(file, games, path.parent, problems)
    contents = Contents()
    divisions = [
        _division(setting, brief, entrants, file, contents, problems)
        for setting, brief in zip(settings, briefs, strict=True)
    ]
    reworded = (
        division.setting.game
        for division, brief in zip(divisions, briefs, strict=True)
        if brief and any(entrant.is_model for entrant in division.entrants)
    )
    roster = Roster(
        name=inert(file.name or path.stem),
        seed=file.seed,
        pairs=file.pairs,
        opponents=[each.name for each in entrants if each.is_opponent]
        if file.schedule == "gauntlet"
        else None,
        exploit=exploit or file.exploit or 0,
        divisions=divisions,
        warnings=list(
            dict.fromkeys([*_unused_ladders(entrants), *map(_KEPT_BRIEF.format, reworded)])
        ),
    )
    _check_schedule(roster, problems)
    problems.raise_any()
    return League(file, store, past.going_on(roster), settings, contents)


def _kept_brief(past: Past, setting: Setting, seed: int) -> str | None:
    """Give the store's brief, if it is not today's. Samples of two wordings would not compare."""
    if not isinstance(setting.game, Bundled):  # its author may have changed the game itself
        return None
    kept = past.brief(setting.stored, [key_of(text) for text in setting.map_texts], seed)
    return kept if kept and with_aim(kept, "") != write_pair_brief(setting, "") else None


def _division(
    setting: Setting,
    kept_brief: str | None,
    entrants: list[Entrant],
    file: LeagueFile,
    contents: Contents,
    problems: Problems,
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
            slots = [fixed_slot(key, seat, len(map_keys))]
        else:
            brief = with_aim(kept_brief or write_pair_brief(setting, ""), seat.prompt)
            slots = _samples(name, seat.alone(), setting, brief, file.samples, contents)
        if twin := stored.get(slots[0].key):
            complaint = f"{quoted(twin.name)} and {quoted(name)} are the same model and prompt"
            problems.add("entrants", f"entrants: {complaint}. Keep one, and raise samples.")
        stored[slots[0].key] = StoredEntrant(name=name, slots=slots)
    is_default = "pairs" not in file.model_fields_set
    return Division(
        setting=setting.stored,
        maps=map_keys,
        entrants=list(stored.values()),
        pairs=balanced_pairs(file.pairs, len(map_keys)) if is_default else file.pairs,
    )


def _samples(
    name: str, policy: Policy, setting: Setting, brief: str, count: int, contents: Contents
) -> list[Slot]:
    rung, game, named = policy.rungs[0], setting.game, replace(policy, name=name)
    maps, slots = len(setting.maps), []
    # Steps of about the golden section spread any number of samples evenly over the maps.
    step = next(n for n in itertools.count(round(0.618 * maps)) if math.gcd(n, maps) == 1)
    start = derive_seed(key_of(rung.settings(), policy.prompt))
    for sample in range(1, count + 1):
        key = key_of(rung.settings(), rung.base_url, brief, sample)
        stream = key_of(rung.settings(), policy.prompt, sample)
        shift = (start + sample * step) % maps
        slots.append(Slot(key=key, sample=sample, stream=stream, shift=shift))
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
    sizes = [
        (len(first.slots) * len(second.slots), roster.pairs_in(division))
        for division in roster.divisions
        for first, second in roster.pairings(division)
    ]
    meetings, games = sum(count for count, _ in sizes), sum(2 * n * pairs for n, pairs in sizes)
    if meetings > _MEETING_LIMIT or games > GAME_LIMIT:
        problems.add(
            "pairs",
            f"this is {games:,} games in {meetings:,} meetings of sheets; "
            f"the limits are {GAME_LIMIT:,} and {_MEETING_LIMIT:,}. Lower pairs or samples, or set "
            'schedule = "gauntlet".',
        )


def _unused_ladders(entrants: list[Entrant]) -> Iterator[str]:
    for each in entrants:
        if any(isinstance(seat, Policy) and len(seat.rungs) > 1 for seat in each.seats.values()):
            yield f"{each.name}: a league does not use its ladder."
