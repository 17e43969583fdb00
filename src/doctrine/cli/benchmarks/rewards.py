"""Measures the reward for training on one core: its speed, and how well the quick one agrees."""

import json
import time
from collections import defaultdict
from itertools import combinations
from statistics import correlation, fmean

from pydantic import BaseModel, Field

from doctrine.batch.worker import play_here
from doctrine.exam.drawing import drawable_games
from doctrine.exam.fresh import Stream
from doctrine.exam.reward import FULL_PAIRS, QUICK_PAIRS, rewards
from doctrine.exam.workshop import shipped_sheets
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random
from doctrine.lab.trials import Stage

_QUESTIONS = 30
_RANDOM_SHEETS, _SHIPPED_SHEETS = 4, 4
_CLEAR_GAP = 0.1


class RewardReport(BaseModel):
    question_seconds: float = Field(description="seconds to make a fresh question")
    quick_per_second: float = Field(description="quick rewards a second")
    slowest_per_second: float = Field(description="the same, in the slowest game")
    full_per_second: float = Field(description="full rewards a second")
    correlation: float = Field(description="their correlation, within a question")
    same_order: float = Field(description="share of two replies that both put in the same order")
    same_clear_order: float = Field(description="the same, if the full ones are 0.1 apart")
    random_reward: float = Field(description="mean full reward of random sheets")


def measure_rewards(game: str | None, stage: Stage) -> RewardReport:
    """Each question is answered by four random sheets and four shipped ones."""
    stream, random = Stream(1, drawable_games([game] if game else [])), Random(1)
    making, seconds = 0.0, defaultdict[tuple[int, str], list[float]](list)
    earned: dict[int, list[list[float]]] = {QUICK_PAIRS: [], FULL_PAIRS: []}
    with stage("questions", _QUESTIONS) as advance:
        for number in range(_QUESTIONS):
            started = time.process_time()
            challenge = stream.questions([number], play_here)[0].challenge
            making += time.process_time() - started
            sheets = [random_values(challenge.game.knobs, random) for _ in range(_RANDOM_SHEETS)]
            sheets += list(shipped_sheets(challenge.game).values())[-_SHIPPED_SHEETS:]
            replies = [(challenge, json.dumps(sheet)) for sheet in sheets]
            for pairs, groups in earned.items():
                started = time.process_time()
                groups.append(rewards(replies, pairs, play_here))
                each = (time.process_time() - started) / len(replies)
                seconds[pairs, challenge.setting.game].append(each)
            advance(1)
    quick, full = ([r - fmean(group) for group in each for r in group] for each in earned.values())
    gaps = [
        (one[0] - other[0], one[1] - other[1])
        for groups in zip(*earned.values(), strict=True)
        for one, other in combinations(zip(*groups, strict=True), 2)
    ]
    costs = {n: [fmean(own) for key, own in seconds.items() if key[0] == n] for n in earned}
    return RewardReport(
        question_seconds=round(making / _QUESTIONS, 2),
        quick_per_second=round(1 / fmean(costs[QUICK_PAIRS]), 1),
        slowest_per_second=round(1 / max(costs[QUICK_PAIRS]), 1),
        full_per_second=round(1 / fmean(costs[FULL_PAIRS]), 1),
        correlation=round(correlation(quick, full), 2),
        same_order=round(fmean(q * f > 0 for q, f in gaps if f), 2),
        same_clear_order=round(fmean(q * f > 0 for q, f in gaps if abs(f) >= _CLEAR_GAP), 2),
        random_reward=round(fmean(r for g in earned[FULL_PAIRS] for r in g[:_RANDOM_SHEETS]), 2),
    )
