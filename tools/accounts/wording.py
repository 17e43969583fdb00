"""A survey's figures, as the lines of an account."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median_low, quantiles, stdev

from doctrine._util.text import spelt
from doctrine.kit.game import STANDARD
from doctrine.match.course import main_figures
from tools.accounts.survey import Choice, Seen, Survey

_CLEAR_GAP = 2  # standard errors
_RARE = 0.005


def account_lines(survey: Survey) -> Iterator[str]:
    outline = survey.outline
    of_random = survey.games(None, outline.pairs)
    of_default = survey.games(STANDARD, outline.pairs_a_value)
    yield (
        f"These figures were measured on the default maps, in {len(of_random)} games between "
        "sheets with random knobs. A range holds the middle 80 % of the cases."
    )
    yield from ("", *_sizes(survey, of_random), "")
    yield from _firsts(survey, of_random)
    yield from _endings(survey, of_random)
    yield ""
    yield (
        f"What each knob changes: the default sheet with that one change played {len(of_default)} "
        "games against random sheets. These are its means, at the game's end unless a round is "
        'named. "About" marks a figure in which those games showed no clear difference.'
    )
    yield ""
    yield from (_choice(survey, choice) for choice in outline.choices)


def _sizes(survey: Survey, games: Sequence[Seen]) -> Iterator[str]:
    rounds = survey.outline.rounds
    yield f"| one side's median | {' | '.join(f'round {n}' for n in rounds)} |"
    yield "| --- " * (1 + len(rounds)) + "|"
    sides = [game._replace(seat=seat) for game in games for seat in (0, 1)]
    for name, label in main_figures(survey.setting.game).items():
        found = ([_figure(survey, side, f"{name}@{n}") for side in sides] for n in rounds)
        cells = (_spread([each for each in values if each is not None]) for values in found)
        yield f"| {survey.outline.labels.get(name, label)} | {' | '.join(cells)} |"


def _firsts(survey: Survey, games: Sequence[Seen]) -> Iterator[str]:
    for kind, words in survey.outline.firsts.items():
        seen = ([e.round for e in game.course.moments if e.kind == kind] for game in games)
        rounds = [min(each) for each in seen if each]
        share = _share(rounds, games)
        yield f"- {words} in {share} of the games, first in round {_spread(rounds)}."


def _endings(survey: Survey, games: Sequence[Seen]) -> Iterator[str]:
    lengths = defaultdict[str, list[int]](list)
    for game in games:
        lengths[game.result.end_reason].append(game.result.rounds)
    for reason, rounds in sorted(lengths.items(), key=lambda item: -len(item[1])):
        if len(rounds) > _RARE * len(games):
            told = survey.setting.game.endings[reason]
            yield f'- {_share(rounds, games)} ended by "{told}", in round {_spread(rounds, 4)}.'


def _choice(survey: Survey, choice: Choice) -> str:
    base = ",".join(filter(None, [STANDARD, choice.given]))
    sheets = (f"{base},{choice.knob}={spelt(value)}" for value in choice.values)
    variants = [survey.games(sheet, survey.outline.pairs_a_value) for sheet in sheets]
    told = []
    for figure in choice.figures:
        columns = [[_figure(survey, game, figure) for game in games] for games in variants]
        # Only games that have the figure under every value compare.
        rows = [[v for v in row if v is not None] for row in zip(*columns, strict=True)]
        values = list(zip(*(row for row in rows if len(row) == len(variants)), strict=True))
        means = " / ".join(_rounded(fmean(each)) for each in values)
        if not _is_clear(max(values, key=fmean), min(values, key=fmean)):
            means = f"about {_rounded(fmean(map(fmean, values)))}"
        told.append(f"{_label(survey, figure)}: {means}")
    given = choice.given and f" (with {choice.given.replace('=', ' ').replace(',', ' and ')})"
    return (
        f"- {choice.knob} {' / '.join(map(spelt, choice.values))}{given} gives {'; '.join(told)}."
    )


def _is_clear(most: Sequence[int], least: Sequence[int]) -> bool:
    gaps = [one - other for one, other in zip(most, least, strict=True)]
    return fmean(gaps) > _CLEAR_GAP * stdev(gaps) / math.sqrt(len(gaps))


def _figure(survey: Survey, game: Seen, figure: str) -> int | None:
    """Give None if the game did not get so far, or the side has no such figure."""
    if figure == "rounds":
        return game.result.rounds
    name, _, number = figure.removeprefix("rival ").partition("@")
    seat = 1 - game.seat if figure.startswith("rival ") else game.seat
    stats = game.course.figures.get(int(number)) if number else game.result.stats
    side = survey.setting.game.sided_statistics.get(name)
    return stats[seat][name] if stats and side in (None, game.result.sides[seat]) else None


def _label(survey: Survey, figure: str) -> str:
    game, (name, _, number) = survey.setting.game, figure.partition("@")
    labels = {"rounds": "rounds played", **game.statistics, **main_figures(game)}
    return (labels | survey.outline.labels)[name] + (number and f" in round {number}")


def _share(some: Sequence[object], games: Sequence[Seen]) -> str:
    return f"{100 * len(some) / len(games):.0f} %"


def _spread(values: Sequence[int], digits: int = 2) -> str:
    low, *_, high = (
        _rounded(round(q), digits) for q in quantiles(values, n=10, method="inclusive")
    )
    middle = _rounded(median_low(values), digits)
    return middle if low == high else f"{middle} ({low} to {high})"


def _rounded(number: float, digits: int = 2) -> str:
    return f"{round(float(f'{number:.{digits}g}'), 1):,.1f}".removesuffix(".0")
