"""Candidates for questions: settings, a strong rival for each, and how a pool of sheets fares.

Against a weak rival every good sheet wins, and nothing is learnt of who wrote it. So a rival is the
champion, in that very setting, of sheets that were each tuned for another.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from doctrine.exam.challenge import Challenge
from doctrine.exam.drawing import draw_challenge
from doctrine.exam.workshop import Workshop, shipped_sheets
from doctrine.lab.search import Search, Values, worth_of
from doctrine.lab.tune import Quest
from doctrine.match.pairs import BareEntry, Pair, PlayedPair

_SPARE_SETTINGS = 0.25  # drawn beyond need, so that those with the longest games can go
_SPECIALIST_SHARE = 0.5  # of the pairs of a best response
SCREENING_PAIRS = 2


@dataclass(frozen=True, eq=False)
class Candidate:
    """A challenge, with the pairs that each sheet of the pool played against its rival."""

    challenge: Challenge
    pool: Sequence[Values]
    screening: list[list[PlayedPair]]

    def win_rates(self) -> list[float]:
        return [fmean(pair.score for pair in pairs) for pairs in self.screening]

    def quest(self) -> Quest:
        """Begin the search for a best response from all that the screening showed."""
        quest = quest_for(self.challenge, ())
        self.teach(quest.search)
        return quest

    def teach(self, search: Search) -> None:
        for sheet, pairs in zip(self.pool, self.screening, strict=True):
            for pair in pairs:
                search.add(sheet, worth_of(pair))


def tune_specialists(workshop: Workshop, count: int) -> list[Values]:
    """The first half are tuned against shipped sheets, and the second against the first."""
    shipped, specialists = list(shipped_sheets(workshop.game).values()), list[Values]()
    for generation, size in enumerate((count // 2, count - count // 2)):
        challenges = _draw(workshop, f"specialists {generation}", size, shipped + specialists)
        quests = [quest_for(each, [each.rival, *shipped, *specialists]) for each in challenges]
        specialists += workshop.search("for the pool", quests, workshop.pairs(_SPECIALIST_SHARE))
    # A rival must not be a sheet that everybody has, unless the searches found no other.
    new = [s for n, s in enumerate(specialists) if s not in shipped + specialists[:n]]
    return new or specialists


def draw_candidates(
    workshop: Workshop, count: int, specialists: Sequence[Values]
) -> list[Candidate]:
    pool = [*shipped_sheets(workshop.game).values(), *specialists]
    challenges = _draw(workshop, "candidates", count, specialists)
    groups = [
        [c.pair(BareEntry(sheet), f"screening {place}", n) for n in range(SCREENING_PAIRS)]
        for c in challenges
        for place, sheet in enumerate(pool)
    ]
    played, size = workshop.run("to screen candidates", groups), len(pool)
    return [Candidate(c, pool, played[n * size : (n + 1) * size]) for n, c in enumerate(challenges)]


def quest_for(challenge: Challenge, starts: Sequence[Values]) -> Quest:
    def pair(sheet: Values, number: int) -> Pair:
        return challenge.pair(BareEntry(sheet), "search", number)

    return Quest(Search(challenge.game.knobs, challenge.seed), pair, starts)


def _draw(workshop: Workshop, label: str, count: int, field: Sequence[Values]) -> list[Challenge]:
    """Draw settings in which games are quick, and make the field's champion in each its rival."""
    challenges = []
    for number in range(count + int(count * _SPARE_SETTINGS)):
        challenges.append(draw_challenge(workshop.game, workshop.seed_of(label, number), field[0]))
    samples = [
        [c.pair(BareEntry(sheet), "length", n) for n, sheet in enumerate(field[-2:])]
        for c in challenges
    ]
    played = workshop.run("to find quick settings", samples)
    turns = [sum(game.turns for pair in pairs for game in pair.games) for pairs in played]
    quickest = sorted(sorted(range(len(challenges)), key=turns.__getitem__)[:count])
    return crowned(workshop.run, [challenges[number] for number in quickest], [field] * count)


def crowned(
    run: Callable[[str, Sequence[Sequence[Pair]]], Iterable[list[PlayedPair]]],
    challenges: Sequence[Challenge],
    fields: Sequence[Sequence[Values]],
) -> list[Challenge]:
    """Make each challenge's rival the winner of a knock-out. Its rounds have 1, 2, 3... pairs."""
    fields = [Random(c.seed).sample(f, len(f)) for c, f in zip(challenges, fields, strict=True)]
    pairs = 0
    while fields and len(fields[0]) > 1:
        pairs += 1
        ties = [list(zip(each[::2], each[1::2], strict=False)) for each in fields]
        groups = [
            challenge.model_copy(update={"rival": other}).pairs(
                BareEntry(one), f"tie {pairs}", pairs
            )
            for challenge, its_ties in zip(challenges, ties, strict=True)
            for one, other in its_ties
        ]
        worths = (fmean(map(worth_of, each)) for each in run("to choose rivals", groups))
        fields = [
            [*each[2 * len(its_ties) :], *(tie[next(worths) < 0.5] for tie in its_ties)]
            for each, its_ties in zip(fields, ties, strict=True)
        ]
    return [c.model_copy(update={"rival": f[0]}) for c, f in zip(challenges, fields, strict=True)]
