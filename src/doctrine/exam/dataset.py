"""Fresh questions with tuned answers, as JSON Lines for fine-tuning."""

import json
from statistics import fmean

from doctrine.errors import UsageError
from doctrine.exam.candidates import quest_for
from doctrine.exam.challenge import play_groups, win_rate
from doctrine.exam.fresh import FreshQuestion, Stream
from doctrine.exam.workshop import shipped_sheets
from doctrine.lab.search import Values
from doctrine.lab.trials import PlayPairs, Stage, counting, pairs_in
from doctrine.lab.tune import pursue
from doctrine.match.pairs import BareEntry

_MOST_QUESTIONS = 10_000  # about 130 MB
_FEWEST_SEARCH_GAMES = 20
_LOT = 12


def check_sizes(count: int, search_games: int) -> None:
    pairs_in(search_games, "--games", _FEWEST_SEARCH_GAMES)
    if not 1 <= count <= _MOST_QUESTIONS:
        raise UsageError(
            f"--questions must be from 1 to {_MOST_QUESTIONS:,}, not {count:,}. For more, write "
            "several files with different seeds."
        )


def write_dataset(
    stream: Stream, count: int, search_games: int, play: PlayPairs, stage: Stage
) -> tuple[str, float]:
    """Give the lines, and the answers' mean win rate on seeds that their searches never saw."""
    lines, rates, pairs = list[str](), list[float](), search_games // 2
    with stage("games in search of answers", 2 * pairs * count) as advance:
        for first in range(0, count, _LOT):
            questions = stream.questions(range(first, min(count, first + _LOT)), play)
            asked = [question.challenge for question in questions]
            quests = [quest_for(c, [c.rival, *shipped_sheets(c.game).values()]) for c in asked]
            pursue(quests, pairs, counting(play, advance))
            answers = [quest.search.ranked()[0] for quest in quests]
            tests = [c.scoring_pairs(BareEntry(a)) for c, a in zip(asked, answers, strict=True)]
            rates += map(win_rate, play_groups(play, tests))
            lines += map(_line, questions, answers, rates[first:])
    return "".join(lines), round(fmean(rates), 4)


def _line(question: FreshQuestion, answer: Values, rate: float) -> str:
    """A search has no plan to sum up, so the notes and the motto are empty."""
    reply = json.dumps({"sheet": answer, "notes": "", "motto": ""})
    record = {
        "id": question.id,
        "game": question.challenge.setting.game,
        "prompt": [{"role": "user", "content": question.prompt}],
        "completion": [{"role": "assistant", "content": reply}],
        "win_rate": rate,
    }
    return json.dumps(record) + "\n"
