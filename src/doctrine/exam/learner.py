"""A simple learner, which shows that a good answer can be read from a brief.

It takes some figures that a brief holds, and is told how each sheet of the pool did in other
candidates. By ridge regression it predicts how each will do in this one, and answers with the best.
It is not told of candidates with the same rival, since it would then only have to recognise that.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from doctrine.exam.brief import Scouting
from doctrine.exam.candidates import Candidate
from doctrine.kit.knobs import describe
from doctrine.lab.search import Values, worth_of

_RIDGE = 1.0


def learnt_answers(candidates: Sequence[Candidate], scoutings: Sequence[Scouting]) -> list[Values]:
    figures = np.array([_figures(c, s) for c, s in zip(candidates, scoutings, strict=True)])
    figures = (figures - figures.mean(axis=0)) / (figures.std(axis=0) + 1e-9)
    likeness = 1 + figures @ figures.T / figures.shape[1]
    worths = np.array([[fmean(map(worth_of, each)) for each in c.screening] for c in candidates])
    worths -= worths.mean(axis=1, keepdims=True)  # how strong a rival is says nothing of a choice
    answers = []
    for number, candidate in enumerate(candidates):
        others = np.array(
            [each.challenge.rival != candidate.challenge.rival for each in candidates]
        )
        known = likeness[others][:, others] + _RIDGE * np.eye(others.sum())
        predicted = likeness[number, others] @ np.linalg.solve(known, worths[others])
        answers.append(candidate.pool[int(predicted.argmax())])
    return answers


def _figures(candidate: Candidate, scouting: Scouting) -> list[float]:
    """Take the options, each scout's result, and the rival's statistics beside the scouts'."""
    challenge = candidate.challenge
    options = [
        float(np.log1p(float(challenge.setting.options.get(name, option.default))))
        for name, option in describe(challenge.game.options).items()
        if option.kind == "integer"
    ]
    results = [fmean(map(worth_of, pairs)) for pairs in scouting.by_scout]
    means = {each.name: each.means for each in scouting.report.statistics}
    gaps = [
        (rivals - own) / (abs(own) + abs(rivals) + 1)
        for own, rivals in (means.get(name, [0, 0]) for name in challenge.game.statistics)
    ]
    return [*options, *results, *gaps]
