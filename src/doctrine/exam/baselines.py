"""Ways to answer that take no reasoning, or very little. They show what a score is worth."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from doctrine.exam.candidates import Candidate
from doctrine.exam.challenge import SCORING, SCORING_PAIRS, Challenge, win_rate
from doctrine.exam.workshop import Workshop, shipped_sheets
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.lab.search import Search, Values
from doctrine.lab.tune import Quest
from doctrine.match.pairs import BareEntry, Pair

_SINGLE_SHARE = 0.1  # of the pairs of all the questions' best responses


class Solved(NamedTuple):
    """A candidate, with the best response that a search found and the win rates of the scale."""

    candidate: Candidate
    response: Values
    floor: float
    ceiling: float

    def scaled(self, rate: float) -> float:
        return (rate - self.floor) / (self.ceiling - self.floor)


class Measured(NamedTuple):
    """One game's baselines: the win rate in each question, and a note on some."""

    win_rates: dict[str, list[float]]
    shipped: str  # the name of the shipped sheet that did best


def random_pairs(challenge: Challenge, stream: str, count: int) -> list[Pair]:
    """Give each pair a random sheet of its own."""
    knobs, random = (
        challenge.game.knobs,
        Random(derive_seed("random sheets", challenge.seed, stream)),
    )
    sheets = (knobs(**random_values(knobs, random)).settled()[0] for _ in range(count))
    return [challenge.pair(BareEntry(s.model_dump()), stream, n) for n, s in enumerate(sheets)]


def measure_baselines(
    workshop: Workshop, solved: Sequence[Solved], learnt: Sequence[Values]
) -> Measured:
    """Play each baseline on the scoring seeds, which no search and no selection saw."""
    challenges, responses = [s.candidate.challenge for s in solved], [s.response for s in solved]
    shipped, count = shipped_sheets(workshop.game), len(solved)

    def fixed(sheets: Sequence[Values]) -> list[list[Pair]]:
        return [c.scoring_pairs(BareEntry(s)) for c, s in zip(challenges, sheets, strict=True)]

    def swapped(number: int, pair: int) -> Pair:
        other = (number + 1 + pair % max(1, count - 1)) % count
        return challenges[number].pair(BareEntry(responses[other]), SCORING, pair)

    groups: Mapping[str, list[list[Pair]]] = {
        "random": [random_pairs(challenge, SCORING, SCORING_PAIRS) for challenge in challenges],
        "swapped": [[swapped(q, n) for n in range(SCORING_PAIRS)] for q in range(count)],
        "single": fixed([_best_single(workshop, solved)] * count),
        "learner": fixed(learnt),
        "response": fixed(responses),
        **{f"shipped {name}": fixed([sheet] * count) for name, sheet in shipped.items()},
    }
    played = iter(workshop.run("for the baselines", [g for each in groups.values() for g in each]))
    rates = {name: [win_rate(next(played)) for _ in challenges] for name in groups}
    of_shipped = {name: rates.pop(f"shipped {name}") for name in shipped}
    best = max(shipped, key=lambda name: fmean(map(Solved.scaled, solved, of_shipped[name])))
    return Measured(rates | {"shipped": of_shipped[best]}, best)


def _best_single(workshop: Workshop, solved: Sequence[Solved]) -> Values:
    """Tune one sheet on all the questions, from the pool's best and from the best responses."""

    def pair(sheet: Values, number: int) -> Pair:
        challenge = solved[derive_seed("single", number) % len(solved)].candidate.challenge
        return challenge.pair(BareEntry(sheet), "single", number)

    quest = Quest(Search(workshop.game.knobs, workshop.seed_of("single")), pair)
    for each in solved:
        each.candidate.teach(quest.search)
    responses = [each.response for each in solved]
    pairs = workshop.pairs(_SINGLE_SHARE * len(solved))
    return workshop.search("for the best single sheet", [quest._replace(starts=responses)], pairs)[
        0
    ]
