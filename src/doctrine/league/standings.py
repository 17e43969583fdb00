"""A league's tables, from its store alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from doctrine.kit.sim.random import derive_seed
from doctrine.lab.evidence import Rate
from doctrine.league import ratings
from doctrine.league.cells import Cells, MeetingScores
from doctrine.league.equilibrium import Equilibrium, find_equilibrium, mean_interval
from doctrine.league.estimates import Estimates, mean_of, mean_rate_interval
from doctrine.league.evidence import Evidence, gather
from doctrine.league.likeness import alike_groups, entrants_of, without_copies
from doctrine.league.notes import gap_notes, league_notes
from doctrine.league.ratings import Fit
from doctrine.league.roster import Roster
from doctrine.league.store import Store
from doctrine.league.usage import usage
from doctrine.match.entry import labelled
from doctrine.match.record import Record

Interval = tuple[float, float, float] | tuple[None, None, None]
_NONE = (None, None, None)


class Row(Record):
    """An entrant's line in a league table."""

    name: str
    rating: float
    low: float
    high: float
    lead: float | None = None  # in rating, over the next row
    lead_low: float | None = None
    lead_high: float | None = None
    games: int  # forfeits among them
    win_rate: float
    this_sheet_only: bool
    samples: int | None = None  # the members from here to `cost` are None for all but models
    valid_rate: float | None = None
    asked_twice: int | None = None
    repaired: int | None = None
    valid_rating: float | None
    valid_low: float | None
    valid_high: float | None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    exploitability: float | None
    exploitability_low: float | None
    exploitability_high: float | None
    cut_off: int | None = (
        None  # the members from here to `knobs_defaulted` are None for all but models
    )
    asked_again: int | None = None
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    model: str | None = None  # each version that its provider reported
    mock: bool | None = None
    knobs: int | None = None  # in all of its usable sheets
    knobs_defaulted: int | None = None  # those that its replies gave no legal value
    equilibrium: float | None = None  # this and its interval are for every entrant
    equilibrium_low: float | None = None
    equilibrium_high: float | None = None

    @property
    def label(self) -> str:
        return labelled(self.name, bool(self.mock))


class Matchup(Record):
    """How two entrants did against each other, from the first one's side."""

    first: str
    second: str
    games: int
    win_rate: float  # the first's
    expected: float
    misfit: bool
    lead: float  # the first's, in rating
    lead_low: float
    lead_high: float


class GameTable(Record):
    """The league table of one game."""

    rules_version: int
    chassis_version: str
    rows: list[Row]
    matchups: list[Matchup]
    mixture: dict[str, float]  # each entrant's share of the equilibrium, if it has one
    maps: dict[str, int]  # the games played on each
    alike: list[list[str]]  # the entrants of each group of sheets that play alike


class Standings(Record):
    """A league's overall table, with one for each game."""

    name: str
    complete: bool
    rows: list[Row]  # overall
    by_game: dict[str, GameTable]
    notes: list[str]


@dataclass(frozen=True)
class _Rated:
    """One game's evidence and fits. The second fit leaves forfeits out."""

    evidence: Evidence
    fit: Fit
    valid_fit: Fit
    equilibrium: Equilibrium | None
    games: Counter[tuple[int, int]]
    totals: Counter[int]  # games, by entrant
    valid_totals: Counter[int]

    def number(self, name: str) -> int:
        return self.evidence.names.index(name)

    def has(self, name: str) -> bool:
        return name in self.evidence.names and self.totals[self.number(name)] > 0


def read_evidence(store: Store) -> tuple[Roster, dict[str, Evidence]]:
    roster = store.roster()
    sheets = store.sheets_of(roster)
    return roster, {game: gather(store, roster, game, sheets) for game in roster.games}


def standings(roster: Roster, evidence: dict[str, Evidence], notes: Sequence[str]) -> Standings:
    rated = {game: _rate(roster, each) for game, each in evidence.items()}
    settings = {division.setting.game: division.setting for division in roster.divisions}
    gaps = [note for each in evidence.values() for note in gap_notes(roster, each)]
    return Standings(
        name=roster.name,
        complete=not gaps,
        rows=_rows(list(rated.values())),
        by_game={
            game: GameTable(
                rules_version=settings[game].rules_version,
                chassis_version=settings[game].chassis_version,
                rows=_rows([each]),
                matchups=list(_matchups(each)),
                mixture=_mixture(each),
                maps=dict(sorted(sum(each.evidence.map_sets, Counter[str]()).items())),
                alike=[entrants_of(each.evidence, group) for group in alike_groups(each.evidence)],
            )
            for game, each in rated.items()
        },
        notes=[*gaps, *notes, *league_notes(roster, evidence)],
    )


def _rate(roster: Roster, evidence: Evidence) -> _Rated:
    names, everything = evidence.names, [*evidence.played, *evidence.forfeited]
    fit = ratings.rate(len(names), everything)
    valid_fit = ratings.rate(len(names), evidence.played) if evidence.forfeited else fit
    games: Counter[tuple[int, int]] = Counter()
    for first, second, scores in everything:
        games[first.entrant, second.entrant] += 2 * len(scores)
        games[second.entrant, first.entrant] += 2 * len(scores)
    totals = _totals(everything)
    # In a gauntlet, only the opponents have met everyone.
    met_by_all = [n for n in sorted(totals) if names[n] in (roster.opponents or names)]
    equilibrium = find_equilibrium(
        Cells(len(names), everything),
        without_copies(evidence, met_by_all),
        derive_seed(evidence.game),
    )
    return _Rated(evidence, fit, valid_fit, equilibrium, games, totals, _totals(evidence.played))


def _mixture(rated: _Rated) -> dict[str, float]:
    shares = [] if rated.equilibrium is None else rated.equilibrium.shares.round(4).tolist()
    named = zip(rated.evidence.names, shares, strict=False)
    return {name: share for name, share in sorted(named, key=lambda x: (-x[1], x[0])) if share}


def _totals(meetings: Sequence[MeetingScores]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for first, second, scores in meetings:
        for unit in (first, second):
            totals[unit.entrant] += 2 * len(scores)
    return totals


def _matchups(rated: _Rated) -> Iterator[Matchup]:
    names, fit = rated.evidence.names, rated.fit
    for (first, second), games in sorted(rated.games.items()):
        yield Matchup(
            first=names[first],
            second=names[second],
            games=games,
            win_rate=round(float(fit.observed[first, second]), 4),
            expected=round(float(fit.expected[first, second]), 4),
            misfit=bool(fit.misfit[first, second]),
            **_lead(names[first], names[second], [rated]),
        )


def _rows(games: Sequence[_Rated]) -> list[Row]:
    """Rate those who have played in every one of the games, which weigh equally."""
    names = [name for name in games[0].evidence.names if all(game.has(name) for game in games)]
    rows = sorted((_row(name, games) for name in names), key=lambda row: (-row.rating, row.name))
    leading = [a.model_copy(update=_lead(a.name, b.name, games)) for a, b in pairwise(rows)]
    return leading + rows[-1:]


def _lead(first: str, second: str, games: Sequence[_Rated]) -> dict[str, float]:
    parts = [
        g.fit.leads[[g.number(first) * len(g.evidence.names) + g.number(second)]] for g in games
    ]
    return dict(zip(("lead", "lead_low", "lead_high"), _interval(parts), strict=True))


def _row(name: str, games: Sequence[_Rated]) -> Row:
    places = [(game, game.number(name)) for game in games]
    rating, low, high = _interval([game.fit.ratings[[n]] for game, n in places])
    is_model = name in games[0].evidence.models
    is_sampled = is_model and all(game.evidence.models[name] > 1 for game in games)
    valid: tuple[float | None, ...] = _NONE
    if is_model and all(game.valid_totals[n] for game, n in places):
        valid = _interval([game.valid_fit.ratings[[n]] for game, n in places])
        if is_sampled and any(game.evidence.valid_samples[name] < 2 for game in games):
            valid = valid[0], None, None  # one usable sheet gives no interval for the model
    exploitability = _exploitability(name, [game.evidence for game in games])
    return Row(
        name=name,
        rating=rating,
        low=low,
        high=high,
        games=sum(game.totals[n] for game, n in places),
        win_rate=round(fmean(float(np.nanmean(game.fit.observed[n])) for game, n in places), 4),
        this_sheet_only=is_model and not is_sampled,
        valid_rating=valid[0],
        valid_low=valid[1],
        valid_high=valid[2],
        exploitability=exploitability[0],
        exploitability_low=exploitability[1],
        exploitability_high=exploitability[2],
        **_equilibrium(places),
        **(usage(name, [game.evidence for game in games]) if is_model else {}),
    )


def _equilibrium(places: Sequence[tuple[_Rated, int]]) -> dict[str, Any]:
    parts = [(game.equilibrium, n) for game, n in places if game.equilibrium is not None]
    if len(parts) < len(places) or np.isnan(found := mean_interval(parts)).any():
        return {}
    members = ("equilibrium", "equilibrium_low", "equilibrium_high")
    return {member: round(value, 4) for member, value in zip(members, found, strict=True)}


def _interval(parts: Sequence[Estimates], digits: int = 1) -> tuple[float, float, float]:
    mean = mean_of(parts)
    value, low, high = (round(float(x[0]), digits) for x in (mean.values, *mean.interval()))
    return value, low, high


def _exploitability(name: str, games: Sequence[Evidence]) -> Interval:
    if any(len(game.responses[name]) < len(game.entries[name]) for game in games):
        return _NONE
    if len(games) == 1 and len(rates := games[0].responses[name]) == 1:
        return rates[0].win_rate, rates[0].low, rates[0].high
    parts = [_mean_rate(game.responses[name], name in game.models) for game in games]
    value, low, high = _interval(parts, digits=4)
    return value, max(0.0, low), min(1.0, high)


def _mean_rate(rates: Sequence[Rate], is_model: bool) -> Estimates:
    """The spread between a model's sheets includes that of their games."""
    mean = fmean(rate.win_rate for rate in rates)
    if is_model and len(rates) > 1:
        least_held, most_held = mean_rate_interval([1 - rate.win_rate for rate in rates])
        figures = mean, 0.0, 0.0, (1 - most_held - mean) ** 2, (1 - least_held - mean) ** 2
    else:
        of_games = fmean(((rate.high - rate.low) / (2 * 1.96)) ** 2 for rate in rates) / len(rates)
        figures = mean, of_games, 0.0, 0.0, 0.0
    return Estimates(*(np.array([figure]) for figure in figures))
