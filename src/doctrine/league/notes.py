"""What a reader of a league's tables must know besides the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from doctrine._util.text import inert, listed, plural
from doctrine.league.cells import Unit
from doctrine.league.evidence import Evidence
from doctrine.league.likeness import alike_groups, entrants_of, shipped_original
from doctrine.league.roster import Roster, StoredEntry, balanced_pairs
from doctrine.league.usage import knobs_defaulted
from doctrine.match.entry import is_mock, version_changes

_GROUPS_TOLD = 10
_ASK_AGAIN = " A run with --ask-again asks again."


def gap_notes(roster: Roster, evidence: Evidence) -> Iterator[str]:
    """Say what a game still lacks."""
    game = evidence.game
    for name, count in (+evidence.open_samples).items():
        yield f"{name} still lacks {plural(count, 'sample')} in {game}, which are not rated."
    for name, entries in evidence.unrated.items():
        fate = "not rated, since the provider is to blame"
        yield from (note + _ASK_AGAIN for note in _by_cause(name, game, entries, fate))
    if evidence.missing_games:
        yield f"{game} still lacks {plural(evidence.missing_games, 'game')}."
    sheets, found = (sum(map(len, x.values())) for x in (evidence.entries, evidence.responses))
    if roster.exploit and found < sheets:
        yield f"{game} still lacks {plural(sheets - found, 'best response')}."


def league_notes(roster: Roster, games: Mapping[str, Evidence]) -> list[str]:
    fixed = [
        (evidence.name_of(unit), entry)
        for evidence in games.values()
        for unit, entry in evidence.sheets.items()
        if not unit.sample
    ]
    notes = roster_notes(roster, fixed)
    for evidence in games.values():
        for name in evidence.models:
            notes += _reply_notes(name, evidence)
        notes += _alike_notes(evidence)
    notes += _model_notes(games)
    if faults := sum(each.faults for each in games.values()):
        notes.append(f"{plural(faults, 'action')} were illegal.")
    return list(map(inert, notes))


def roster_notes(roster: Roster, fixed: Sequence[tuple[str, StoredEntry]]) -> list[str]:
    """Give the notes that need no game to be played. `fixed` has the sheets of no model."""
    notes, fitting = [], defaultdict[str, dict[str, None]](dict)
    for division in roster.divisions:
        game, pairs, maps = division.setting.game, roster.pairs_in(division), len(division.maps)
        if pairs % maps:
            notes.append(
                f"With pairs = {pairs}, two sheets do not play all {maps} {game} maps equally "
                f"often. With pairs = {balanced_pairs(pairs, maps)} they would."
            )
        for entrant in division.entrants:
            fitting[entrant.name][game] = None
    notes += [
        f"{name} fits only {', '.join(games)}, so it gets no overall rating."
        for name, games in fitting.items()
        if len(games) < len(roster.games)
    ]
    notes += [f"{name}: {repair}" for name, entry in fixed for repair in entry.repairs]
    return list(dict.fromkeys([*notes, *roster.warnings]))


def _reply_notes(name: str, evidence: Evidence) -> Iterator[str]:
    game, entries = evidence.game, evidence.entries[name]
    cut_off = [entry for entry in entries if entry.was_cut_off]
    yield from (note + _ASK_AGAIN for note in _by_cause(name, game, cut_off, "rated as lost"))
    failed = [entry for entry in entries if entry.failure and not entry.was_cut_off]
    yield from _by_cause(name, game, failed, "with no usable sheet, rated as lost")
    if lost := sum(entry.is_rated for entry in evidence.set_aside[name]):
        samples = plural(lost, "lost sample")
        yield f"{name} was asked again after {samples} in {game}, which favours it."
    if repaired := [entry for entry in entries if entry.repairs and entry.failure is None]:
        samples = plural(len(repaired), "repaired sample")
        yield f"{name} has {samples} in {game}. The first repair: {repaired[0].repairs[0]}"
    if left := Counter(knob for entry in entries for knob in knobs_defaulted(game, entry)):
        knobs = ", ".join(f"{knob} in {count}" for knob, count in left.most_common())
        samples = plural(len(entries), "sample")
        yield f"Of its {samples} in {game}, {name} left at the default: {knobs}."
    copies = Counter(filter(None, (shipped_original(game, entry) for entry in entries)))
    for (original, is_exact), count in copies.items():
        kind = "a copy" if is_exact else "nearly a copy"
        samples = f"{count} of {plural(len(entries), 'sample')}"
        yield f"In {samples} in {game}, the sheet of {name} is {kind} of the shipped {original}."


def _alike_notes(evidence: Evidence) -> Iterator[str]:
    groups = alike_groups(evidence)
    for group in groups[:_GROUPS_TOLD]:
        sheets = [_sheets_told(evidence, name, group) for name in entrants_of(evidence, group)]
        where = f", on set of maps {group[0].map_set + 1}" * (len(evidence.map_sets) > 1)
        yield f"{listed(sheets)} play alike in {evidence.game}{where}."
    if more := len(groups[_GROUPS_TOLD:]):
        yield f"So do {plural(more, 'more group')} of sheets, which --json lists under alike."


def _sheets_told(evidence: Evidence, name: str, group: Sequence[Unit]) -> str:
    samples = [str(u.sample) for u in group if u.sample and evidence.name_of(u) == name]
    return f"{name} (sample{'s' * (len(samples) > 1)} {', '.join(samples)})" if samples else name


def _model_notes(games: Mapping[str, Evidence]) -> Iterator[str]:
    mocks = []
    for name in dict.fromkeys(name for each in games.values() for name in each.models):
        calls = [call for each in games.values() for call in each.calls(name)]
        yield from (f"{name}: {change}" for change in version_changes(calls))
        mocks += [name] * any(is_mock(call.asked) for call in calls)
    if mocks:
        yield f"No model wrote the sheets of these mocks: {', '.join(mocks)}."


def _by_cause(name: str, game: str, entries: Sequence[StoredEntry], fate: str) -> Iterator[str]:
    failures: dict[str, list[str]] = {}
    for entry in entries:
        cause, _, detail = (entry.failure or "").partition(": ")
        failures.setdefault(cause, []).append(detail or cause)
    for details in failures.values():
        yield inert(f"{name} has {plural(len(details), 'sample')} in {game} {fate}: {details[0]}.")
