"""How each model replied, in the figures of its row: counts, tokens and cost."""

from collections.abc import Sequence
from typing import Any

from doctrine.games import game_names, load_game
from doctrine.league.evidence import Evidence
from doctrine.league.roster import StoredEntry
from doctrine.match.entry import is_mock
from doctrine.seats.failures import DISCARDED
from doctrine.seats.spending import spending
from doctrine.sheets.replies import Reading, read_reply


def usage(name: str, games: Sequence[Evidence]) -> dict[str, Any]:
    """Give a model's members of a row."""
    rated = [entry for game in games for entry in game.entries[name]]
    unrated = [entry for game in games for entry in game.unrated[name]]
    valid = [entry for entry in rated if entry.failure is None]
    calls = [call for game in games for call in game.calls(name)]
    defaulted = [
        knobs_defaulted(game.game, entry) for game in games for entry in game.entries[name]
    ]
    return {
        "samples": len(rated),
        "valid_rate": round(len(valid) / len(rated), 4),
        "asked_twice": sum(sum(c.outcome != DISCARDED for c in e.calls) > 1 for e in rated),
        "repaired": sum(bool(entry.repairs) for entry in valid),
        "cut_off": sum(entry.was_cut_off for entry in rated + unrated),
        "asked_again": sum(len(game.set_aside[name]) for game in games),
        **spending(calls),
        "model": ", ".join(dict.fromkeys(call.model for call in calls)),
        "mock": any(is_mock(call.asked) for call in calls),
        "knobs": sum(len(entry.sheet.sheet) for entry in valid),
        "knobs_defaulted": sum(map(len, defaulted)),
    }


def knobs_defaulted(game: str, entry: StoredEntry) -> list[str]:
    """Name the knobs of a model's sheet for which its replies gave no legal value.

    They are found from the replies, which the store of every release has.
    """
    if entry.failure is not None or game not in game_names():
        return []
    reading = None
    for call, reply in zip(entry.calls, entry.replies, strict=True):
        found = read_reply(load_game(game), reply) if call.outcome in ("sheet", "unclear") else None
        if isinstance(found, Reading):
            reading = reading.corrected_by(found) if reading and not reading.is_unclear else found
    return [name for name in entry.sheet.sheet if reading and name not in reading.values]
