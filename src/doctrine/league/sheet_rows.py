"""A league's sheets one by one: what each holds, what it cost and how it did."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from doctrine.kit.knobs import Value
from doctrine.league.cells import Unit
from doctrine.league.evidence import Evidence
from doctrine.league.likeness import shipped_original
from doctrine.league.usage import knobs_defaulted
from doctrine.match.entry import is_mock
from doctrine.match.record import Record
from doctrine.seats.spending import spending


class SheetRow(Record):
    """A sample of a model's, or a sheet that was entered as it is."""

    game: str
    entrant: str
    sample: int | None
    map_set: int  # from 1
    maps: list[str]  # those on which it played
    games: int  # forfeits among them
    win_rate: float | None  # the mean of those against each rival
    failure: str | None
    repairs: list[str]
    defaulted: list[str]  # the knobs for which a model gave no legal value
    copy_of: str | None  # the shipped sheet that a model's is the same as, or nearly
    model: str | None = None  # the members from here to `cost` are None for all but samples
    mock: bool | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    notes: str
    knobs: dict[str, Value]  # empty if there is no usable sheet


def sheet_rows(evidence: Evidence) -> Iterator[SheetRow]:
    rates, games = defaultdict[Unit, dict[int, list[float]]](dict), Counter[Unit]()
    for first, second, scores in (*evidence.played, *evidence.forfeited):
        rate = fmean(scores)
        for own, rival, own_rate in ((first, second, rate), (second, first, 1 - rate)):
            rates[own].setdefault(rival.entrant, []).append(own_rate)
            games[own] += 2 * len(scores)
    for unit, entry in sorted(evidence.sheets.items()):
        original = shipped_original(evidence.game, entry) if unit.sample else None
        asked: dict[str, Any] = {
            "model": ", ".join(dict.fromkeys(call.model for call in entry.calls)),
            "mock": any(is_mock(call.asked) for call in entry.calls),
        }
        yield SheetRow(
            game=evidence.game,
            entrant=evidence.name_of(unit),
            sample=unit.sample or None,
            map_set=unit.map_set + 1,
            maps=sorted(evidence.maps_of[unit]),
            games=games[unit],
            win_rate=round(fmean(map(fmean, rates[unit].values())), 4) if games[unit] else None,
            failure=entry.failure,
            repairs=entry.repairs,
            defaulted=knobs_defaulted(evidence.game, entry),
            copy_of=original[0] if original else None,
            notes=entry.sheet.notes,
            knobs={} if entry.failure else entry.sheet.sheet,
            **(asked | spending(entry.calls) if unit.sample else {}),
        )
