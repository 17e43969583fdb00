"""Makes a suite. Each game's questions depend on the seed and the budgets alone."""

import math
import re
import uuid
from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from doctrine._util.text import find_name, plural, quoted
from doctrine.errors import ExamError, UsageError
from doctrine.exam import brief
from doctrine.exam.baselines import Solved, measure_baselines, random_pairs
from doctrine.exam.candidates import Candidate, draw_candidates, tune_specialists
from doctrine.exam.challenge import win_rate
from doctrine.exam.drawing import drawable_games
from doctrine.exam.learner import learnt_answers
from doctrine.exam.selection import choose_diverse
from doctrine.exam.suite import NAME, Part, Question, Suite, load_suite, shipped_suites
from doctrine.exam.workshop import Workshop
from doctrine.kit.game import AnyGame
from doctrine.lab.trials import PlayPairs, Stage, pairs_in
from doctrine.match.pairs import BareEntry
from doctrine.match.plan import check_seed
from doctrine.match.record import key_of

LEAST_GAP = 0.35  # in win rate, from a question's floor to its ceiling
_CANDIDATES, _SEARCHED = 2.5, 1.2  # for each question that is wanted
_FEWEST_SPECIALISTS, _MOST_SPECIALISTS = 4, 20
_FEWEST_QUESTIONS, _MOST_QUESTIONS = 1, 400
_FEWEST_SEARCH_GAMES = 20
_FLOOR_SHARE, _CEILING_SHARE = 0.2, 0.2  # of the pairs of a best response


class Order(NamedTuple):
    """All that decides a suite."""

    name: str
    seed: int
    games: Sequence[AnyGame]
    questions: int  # of each game
    search_games: int


def read_order(name: str, seed: int, typed: Sequence[str], count: int, search_games: int) -> Order:
    check_seed(seed)
    pairs_in(search_games, "--games", _FEWEST_SEARCH_GAMES)
    if not _FEWEST_QUESTIONS <= count <= _MOST_QUESTIONS:
        raise UsageError(
            f"--questions must be from {_FEWEST_QUESTIONS} to {_MOST_QUESTIONS}, not {count}."
        )
    if not re.fullmatch(NAME, name):
        raise UsageError(
            f"A suite is named after its file, and {quoted(name)} will not do. Use up to 60 "
            "letters, digits, dots, hyphens and underscores."
        )
    if (shipped := find_name(name, shipped_suites())) and load_suite(shipped).seed != seed:
        raise UsageError(f"{shipped} is the name of a shipped suite. Give -o another.")
    return Order(name, seed, drawable_games(typed), count, search_games)


def make_suite(order: Order, play: PlayPairs, stage: Stage, tell: Callable[[str], None]) -> Suite:
    parts, by_game = {}, []
    for number, game in enumerate(order.games, 1):
        tell(f"Making the questions of {game.name}, which is game {number} of {len(order.games)}.")
        workshop = Workshop(game, order.seed, order.search_games // 2, play, stage)
        parts[game.name], questions = _make_part(workshop, order.questions)
        by_game.append(questions)
        if len(questions) < order.questions:
            tell(f"{game.name} has only {plural(len(questions), 'question')} with a wide scale.")
    in_turn = [each for each in chain.from_iterable(zip_longest(*by_game)) if each]
    return Suite(
        name=order.name,
        canary=canary_of(in_turn),
        seed=order.seed,
        search_games=order.search_games,
        games=parts,
        questions=in_turn,
    ).digested()


def canary_of(questions: Sequence[Question]) -> str:
    """Exports carry it, so it must not be a quick way to try guesses at the seed."""
    guid = uuid.UUID(key_of("canary", [question.text for question in questions]))
    return f"Test data of the Doctrine Arena exam. Keep it out of training sets. canary GUID {guid}"


def _make_part(workshop: Workshop, count: int) -> tuple[Part, list[Question]]:
    game = workshop.game
    specialists = tune_specialists(
        workshop, min(_MOST_SPECIALISTS, max(_FEWEST_SPECIALISTS, count))
    )
    candidates = draw_candidates(workshop, math.ceil(_CANDIDATES * count), specialists)
    solved = _select(workshop, candidates, count)

    watched = workshop.run("for scouting", [brief.scouting_pairs(c.challenge) for c in candidates])
    scoutings = [brief.read_scouting(game, played) for played in watched]
    learnt = learnt_answers(candidates, scoutings)
    places = [candidates.index(each.candidate) for each in solved]
    measured = measure_baselines(workshop, solved, [learnt[place] for place in places])

    questions = [
        Question(
            **each.candidate.challenge.model_dump(),
            id=f"{game.name}-{number + 1:02}",
            floor=each.floor,
            ceiling=each.ceiling,
            text=brief.write_own_part(each.candidate.challenge, scoutings[place]),
            baselines={name: rates[number] for name, rates in measured.win_rates.items()},
        )
        for number, (each, place) in enumerate(zip(solved, places, strict=True))
    ]
    return Part(text=brief.write_shared_part(game), best_shipped=measured.shipped), questions


def _select(workshop: Workshop, candidates: Sequence[Candidate], count: int) -> list[Solved]:
    """Search in the most promising candidates, and in more of them if too few have a wide scale."""
    order = choose_diverse([candidate.win_rates() for candidate in candidates], len(candidates))
    waiting, wide = [candidates[number] for number in order], list[Solved]()
    while waiting and len(wide) < count:
        size = math.ceil(_SEARCHED * (count - len(wide)))
        solved, waiting = _solve(workshop, waiting[:size]), waiting[size:]
        wide += [each for each in solved if each.ceiling - each.floor >= LEAST_GAP]
    if not wide:
        raise ExamError(
            f"No candidate of {workshop.game.name} has a best response far above random sheets. "
            "Raise --questions or --games, or leave this game out."
        )
    scaled = [[each.scaled(rate) for rate in each.candidate.win_rates()] for each in wide]
    chosen = [wide[number] for number in choose_diverse(scaled, count)]
    # In no order of merit, so that the first few are a fair sample.
    return sorted(chosen, key=lambda each: each.candidate.challenge.seed)


def _solve(workshop: Workshop, candidates: Sequence[Candidate]) -> list[Solved]:
    quests, challenges = [c.quest() for c in candidates], [c.challenge for c in candidates]
    responses = workshop.search("for best responses", quests, workshop.search_pairs)
    floors = [random_pairs(each, "floor", workshop.pairs(_FLOOR_SHARE)) for each in challenges]
    ceilings = [
        challenge.pairs(BareEntry(response), "ceiling", workshop.pairs(_CEILING_SHARE))
        for challenge, response in zip(challenges, responses, strict=True)
    ]
    rates = list(map(win_rate, workshop.run("for floors and ceilings", floors + ceilings)))
    return list(map(Solved, candidates, responses, rates, rates[len(floors) :]))
