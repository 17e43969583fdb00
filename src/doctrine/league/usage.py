"""What a league's tables say of how each model replied: counts, tokens, cost and warnings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from doctrine._util.text import inert, plural
from doctrine.league.evidence import Evidence
from doctrine.league.roster import StoredEntry
from doctrine.match.entry import is_mock, version_changes
from doctrine.seats.failures import DISCARDED

_TOKENS = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens")


def usage(name: str, games: Sequence[Evidence]) -> dict[str, Any]:
    """Give a model's members of a row."""
    rated = [entry for game in games for entry in game.entries[name]]
    unrated = [entry for game in games for entry in game.unrated[name]]
    valid = [entry for entry in rated if entry.failure is None]
    calls = [call for game in games for call in game.calls(name)]
    costs = [call.cost for call in calls if call.cost is not None]
    return {
        "samples": len(rated),
        "valid_rate": round(len(valid) / len(rated), 4),
        "asked_twice": sum(sum(c.outcome != DISCARDED for c in e.calls) > 1 for e in rated),
        "repaired": sum(bool(entry.repairs) for entry in valid),
        "cut_off": sum(entry.was_cut_off for entry in rated + unrated),
        "asked_again": sum(len(game.set_aside[name]) for game in games),
        **{kind: sum(getattr(call, kind) for call in calls) for kind in _TOKENS},
        "cost": round(math.fsum(costs), 6) if len(costs) == len(calls) else None,
        "model": ", ".join(dict.fromkeys(call.model for call in calls)),
        "mock": any(is_mock(call.asked) for call in calls),
    }


def unrated_notes(game: str, evidence: Evidence) -> Iterator[str]:
    for name, entries in evidence.unrated.items():
        yield from _by_cause(name, game, entries, "not rated, since the provider is to blame")


def model_notes(games: Mapping[str, Evidence]) -> Iterator[str]:
    for game, evidence in games.items():
        for name in evidence.models:
            cut_off = [entry for entry in evidence.entries[name] if entry.was_cut_off]
            yield from _by_cause(name, game, cut_off, "rated as lost")
            if lost := sum(entry.is_rated for entry in evidence.set_aside[name]):
                samples = plural(lost, "lost sample")
                yield f"{name} was asked again after {samples} in {game}, which favours it."
    mocks = []
    for name in dict.fromkeys(name for each in games.values() for name in each.models):
        calls = [call for each in games.values() for call in each.calls(name)]
        yield from (inert(f"{name}: {change}") for change in version_changes(calls))
        mocks += [name] * any(is_mock(call.asked) for call in calls)
    if mocks:
        yield f"No model wrote the sheets of these mocks: {', '.join(mocks)}."


def _by_cause(name: str, game: str, entries: Sequence[StoredEntry], fate: str) -> Iterator[str]:
    failures: dict[str, list[str]] = {}
    for entry in entries:
        cause, _, detail = (entry.failure or "").partition(": ")
        failures.setdefault(cause, []).append(detail)
    for details in failures.values():
        yield inert(
            f"{name} has {plural(len(details), 'sample')} in {game} {fate}: {details[0]}. "
            "A run with --ask-again asks again."
        )
