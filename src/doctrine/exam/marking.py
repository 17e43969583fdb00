"""Plays the games of answers: those that score them, and those of practice."""

from collections.abc import Sequence
from dataclasses import dataclass

from doctrine.exam.challenge import play_groups
from doctrine.exam.runs import Entrant, Version
from doctrine.exam.suite import Question
from doctrine.lab.feedback import write_report
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import report_of
from doctrine.lab.trials import PlayPairs, Stage, counting, unshown
from doctrine.match.pairs import BareEntry, Pair, watched
from doctrine.sheets.sheet import Sheet

PRACTICE_PAIRS = 5


def practice_pair(question: Question, entry: BareEntry, step: int, number: int) -> Pair:
    return question.pair(entry, f"practice {step}", number)


@dataclass(frozen=True)
class Marker:
    """A way to play pairs, and to show progress."""

    play: PlayPairs
    stage: Stage = unshown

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

    def reported(self, answers: Sequence[tuple[Question, Version]]) -> list[tuple[Version, str]]:
        """Score as `scored` does, and also tell how each answer's games went."""
        groups = [
            watched(question.scoring_pairs(BareEntry(version.sheet.sheet))) if version.sheet else []
            for question, version in answers
        ]
        return [
            (
                version.scored(played),
                write_report(question.game, report_of(question.game, played))
                if played
                else f"The reply gave no sheet, so it loses all its games ({version.failure}).",
            )
            for (question, version), played in zip(
                answers, play_groups(self.play, groups), strict=True
            )
        ]

    def practised(self, sheets: Sequence[tuple[Question, Sheet]], step: int) -> list[PlayReport]:
        groups = [
            watched(
                practice_pair(question, BareEntry(sheet.sheet), step, number)
                for number in range(PRACTICE_PAIRS)
            )
            for question, sheet in sheets
        ]
        with self.stage(f"games of practice {step}", 2 * PRACTICE_PAIRS * len(groups)) as advance:
            played = play_groups(counting(self.play, advance), groups)
            return [report_of(question.game, next(played)) for question, _ in sheets]
