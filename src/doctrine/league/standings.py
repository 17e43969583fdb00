"""A league's tables, from its store alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, variance

import numpy as np

from doctrine._util.text import plural
from doctrine.lab.evidence import Rate
from doctrine.league import ratings
from doctrine.league.evidence import Evidence, gather
from doctrine.league.ratings import Estimates, Fit, MeetingScores
from doctrine.league.roster import Roster
from doctrine.league.store import Store
from doctrine.league.usage import model_notes, unrated_notes, usage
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
    cut_off: int | None = None  # the members from here on are None for all but models
    asked_again: int | None = None
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    model: str | None = None  # each version that its provider reported
    mock: bool | None = None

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
    rated = {game: _rate(each) for game, each in evidence.items()}
    settings = {division.setting.game: division.setting for division in roster.divisions}
    gaps = [note for game, each in evidence.items() for note in _gaps(game, each, roster)]
    faults = sum(each.faults for each in evidence.values())
    illegal = [f"{plural(faults, 'action')} were illegal."] if faults else []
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
            )
            for game, each in rated.items()
        },
        notes=[*gaps, *model_notes(evidence), *notes, *illegal],
    )


def _gaps(game: str, evidence: Evidence, roster: Roster) -> Iterator[str]:
    for name, count in (+evidence.open_samples).items():
        yield f"{name} still lacks {plural(count, 'sample')} in {game}, which are not rated."
    yield from unrated_notes(game, evidence)
    if evidence.missing_games:
        yield f"{game} still lacks {plural(evidence.missing_games, 'game')}."
    sheets, found = (sum(map(len, x.values())) for x in (evidence.entries, evidence.responses))
    if roster.exploit and found < sheets:
        yield f"{game} still lacks {plural(sheets - found, 'best response')}."


def _rate(evidence: Evidence) -> _Rated:
    everything = [*evidence.played, *evidence.forfeited]
    fit = ratings.rate(len(evidence.names), everything)
    valid_fit = ratings.rate(len(evidence.names), evidence.played) if evidence.forfeited else fit
    games: Counter[tuple[int, int]] = Counter()
    for first, second, scores in everything:
        games[first.entrant, second.entrant] += 2 * len(scores)
        games[second.entrant, first.entrant] += 2 * len(scores)
    return _Rated(evidence, fit, valid_fit, games, _totals(everything), _totals(evidence.played))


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
        **(usage(name, [game.evidence for game in games]) if is_model else {}),
    )


def _interval(parts: Sequence[Estimates], digits: int = 1) -> tuple[float, float, float]:
    mean = ratings.mean_of(parts)
    value, reach = float(mean.values[0]), float(mean.reach()[0])
    return round(value, digits), round(value - reach, digits), round(value + reach, digits)


def _exploitability(name: str, games: Sequence[Evidence]) -> Interval:
    if any(len(game.responses[name]) < len(game.entries[name]) for game in games):
        return _NONE
    if len(games) == 1 and len(rates := games[0].responses[name]) == 1:
        return rates[0].win_rate, rates[0].low, rates[0].high
    parts = [_mean_rate(game.responses[name], name in game.models) for game in games]
    value, low, high = _interval(parts, digits=4)
    return value, max(0.0, low), min(1.0, high)


def _mean_rate(rates: Sequence[Rate], is_model: bool) -> Estimates:
    """The spread between a model's sheets includes that of their games, which is its floor."""
    count, values = len(rates), [rate.win_rate for rate in rates]
    of_games = fmean(((rate.high - rate.low) / (2 * 1.96)) ** 2 for rate in rates) / count
    of_sheets = variance(values) / count if is_model and count > 1 else 0.0
    return Estimates(
        np.array([fmean(values)]),
        np.array([max(of_games, of_sheets)]),
        np.array([of_sheets**2 / max(1, count - 1)]),
    )
