"""How each model replied, in the figures of its row: counts, tokens and cost."""

import math
from collections.abc import Sequence
from typing import Any

from doctrine.games import game_names, load_game
from doctrine.league.evidence import Evidence
from doctrine.league.roster import StoredEntry
from doctrine.match.entry import Call, is_mock
from doctrine.seats.failures import DISCARDED
from doctrine.sheets.replies import Reading, read_reply

_TOKENS = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens")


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


def spending(calls: Sequence[Call]) -> dict[str, Any]:
    """Add up tokens and cost. The cost is None if a call has none."""
    costs = [call.cost for call in calls if call.cost is not None]
    return {
        **{kind: sum(getattr(call, kind) for call in calls) for kind in _TOKENS},
        "cost": round(math.fsum(costs), 6) if len(costs) == len(calls) else None,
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
