"""Who is in a league, and so which sheets meet. The store keeps the roster of the latest run."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple, Self

from pydantic import Field

from doctrine.kit.knobs import Value
from doctrine.kit.sim.random import derive_seed
from doctrine.match.entry import Call, Entry
from doctrine.match.pairs import BareEntry, StoredSetting
from doctrine.match.record import Record, key_of
from doctrine.seats.failures import CUT_OFF
from doctrine.sheets.sheet import Sheet


def balanced_pairs(pairs: int, maps: int) -> int:
    """Round a number of pairs up, so that every map has as many."""
    return pairs + -pairs % maps


def division_key(setting: StoredSetting, maps: list[str], seed: int) -> str:
    return key_of(setting.in_keys(), maps, seed)


def meeting_key(division: str, *sheets: str) -> str:
    return key_of(division, sorted(sheets))


class StoredEntry(Record):
    """An entry as the store keeps it, or a model's failure to give one."""

    sheet: Sheet
    chassis: str
    repairs: list[str]
    failure: str | None
    brief: str | None
    replies: list[str]
    model: str | None
    calls: list[Call]
    options: dict[str, Value]
    weights: list[int]
    is_rated: bool = True  # False if the failure is the provider's

    @property
    def was_cut_off(self) -> bool:
        return (self.failure or "").startswith(f"{CUT_OFF}:")

    @property
    def may_be_asked_again(self) -> bool:
        """Release 0.1 could not tell a provider's failure from the model's, so any of its may."""
        is_from_0_1 = any(call.settings is None for call in self.calls)
        return self.was_cut_off or not self.is_rated or (self.failure is not None and is_from_0_1)

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            sheet=entry.sheet,
            chassis=entry.chassis_name,
            repairs=[*entry.repairs],
            failure=entry.fallback,
            brief=entry.brief,
            replies=[*entry.replies],
            model=entry.model,
            calls=[*entry.calls],
            options={**entry.options},
            weights=[*entry.weights],
        )

    def bare(self) -> BareEntry:
        return BareEntry.of(self.entry(""))

    def entry(self, name: str) -> Entry:
        return Entry(name, **{k: value for k, value in self if k not in ("failure", "is_rated")})


class Slot(Record):
    """The place of one sheet: an entrant's only one, or a sample of a model's."""

    key: str
    sample: int  # from 1; 0 for a sheet that no model is asked for
    stream: str  # gives a sample seeds of its own, so that even equal replies are new evidence
    shift: int = 0  # how many maps further on its meetings begin


def fixed_slot(key: str, entry: Entry, maps: int) -> Slot:
    """Give the slot of a sheet that no model is asked for."""
    return Slot(key=key, sample=0, stream="", shift=derive_seed(key_of(BareEntry.of(entry))) % maps)


class StoredEntrant(Record):
    """An entrant as the store keeps it: a name, and the keys of its sheets."""

    name: str
    slots: list[Slot]

    @property
    def is_model(self) -> bool:
        return self.slots[0].sample > 0

    def name_of(self, slot: Slot) -> str:
        return f"{self.name} (sample {slot.sample})" if self.is_model else self.name


class Division(Record):
    """The part of a league that is played in one setting."""

    setting: StoredSetting
    maps: list[str]  # their keys
    entrants: list[StoredEntrant]
    pairs: int | None = None  # None if release 0.1 began it; the roster's then count

    def as_in_0_1(self) -> Self:
        """That release began every meeting on the same map, and had 20 pairs by default."""
        entrants = [
            StoredEntrant(name=e.name, slots=[s.model_copy(update={"shift": 0}) for s in e.slots])
            for e in self.entrants
        ]
        return self.model_copy(update={"entrants": entrants, "pairs": None})


class Meeting(NamedTuple):
    """Two sheets that are to meet."""

    key: str
    division: Division
    entrants: tuple[StoredEntrant, StoredEntrant]
    slots: tuple[Slot, Slot]
    pairs: int

    def turn_of(self, pair: int) -> int:
        """Meetings go round the same maps and seeds, but each begins at a place of its own."""
        count = len(self.division.maps)
        return pair - pair % count + (pair + sum(slot.shift for slot in self.slots)) % count

    def map_and_seed(self, league_seed: int, pair: int) -> tuple[str, int]:
        """Neither depends on a name, or on who else has entered."""
        maps, turn = self.division.maps, self.turn_of(pair)
        streams = sorted(slot.stream for slot in self.slots)
        seed = derive_seed(league_seed, self.division.setting.game, *maps, *streams, turn)
        return maps[(derive_seed(league_seed, "maps") + turn) % len(maps)], seed


class Roster(Record):
    """A league as the store keeps it: who plays what, and how often."""

    name: str
    seed: int
    pairs: int
    opponents: list[str] | None  # in a gauntlet, those whom everyone meets
    exploit: int  # the games for each best response, or 0
    divisions: list[Division]
    warnings: list[str] = Field([])  # those of the latest run that nothing else in the store shows

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(division.setting.game for division in self.divisions))

    def pairs_in(self, division: Division) -> int:
        return division.pairs or self.pairs

    def division_key(self, division: Division) -> str:
        return division_key(division.setting, division.maps, self.seed)

    def pairings(self, division: Division) -> Iterator[tuple[StoredEntrant, StoredEntrant]]:
        for first, second in combinations(division.entrants, 2):
            if self.opponents is None or {first.name, second.name} & {*self.opponents}:
                yield first, second

    def meetings(self, division: Division) -> Iterator[Meeting]:
        own_key, pairs = self.division_key(division), self.pairs_in(division)
        for first, second in self.pairings(division):
            for one, other in product(first.slots, second.slots):
                key = meeting_key(own_key, one.key, other.key)
                if one.key < other.key:
                    yield Meeting(key, division, (first, second), (one, other), pairs)
                else:
                    yield Meeting(key, division, (second, first), (other, one), pairs)

    def all_meetings(self) -> list[Meeting]:
        return [meeting for division in self.divisions for meeting in self.meetings(division)]
