"""Plays the games of answers: those that score them, and those of practice."""

from collections.abc import Sequence
from dataclasses import dataclass

from doctrine.exam.challenge import play_groups
from doctrine.exam.runs import Entrant, Version
from doctrine.exam.suite import Question
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import Tally
from doctrine.lab.trials import PlayPairs, Stage, counting
from doctrine.match.pairs import BareEntry, Pair
from doctrine.sheets.sheet import Sheet

PRACTICE_PAIRS = 5


def practice_pair(question: Question, entry: BareEntry, step: int, number: int) -> Pair:
    return question.pair(entry, f"practice {step}", number)


@dataclass(frozen=True)
class Marker:
    """A way to play pairs, and to show progress."""

    play: PlayPairs
    stage: Stage

    def scored(
        self, entrant: Entrant, answers: Sequence[tuple[Question, Version]], noun: str = "games"
    ) -> list[Version]:
        groups = [
            question.scoring_pairs(entrant.bare(version.sheet)) if version.sheet else []
            for question, version in answers
        ]
        with self.stage(noun, 2 * sum(map(len, groups))) as advance:
            played = play_groups(counting(self.play, advance), groups)
            return [version.scored(next(played)) for _, version in answers]

    def practised(self, sheets: Sequence[tuple[Question, Sheet]], step: int) -> list[PlayReport]:
        groups = [
            [
                practice_pair(question, BareEntry(sheet.sheet), step, n)._replace(is_watched=True)
                for n in range(PRACTICE_PAIRS)
            ]
            for question, sheet in sheets
        ]
        reports = []
        with self.stage(f"games of practice {step}", 2 * PRACTICE_PAIRS * len(groups)) as advance:
            played = play_groups(counting(self.play, advance), groups)
            for question, _ in sheets:
                tally = Tally(question.game)
                for pair in next(played):
                    tally.add(pair, "the rival")
                reports.append(tally.report())
        return reports
