"""The answer to one question while it is being worked on, whoever asks the model."""

from dataclasses import dataclass, field

from doctrine.exam.runs import Version
from doctrine.exam.suite import Question
from doctrine.lab.feedback import Practice, changes, write_feedback
from doctrine.lab.play_report import PlayReport
from doctrine.match.entry import Entry
from doctrine.seats.brief import joined
from doctrine.sheets.sheet import Sheet


@dataclass
class Draft:
    """The versions so far, and how those that had a sheet did in practice."""

    question: Question
    versions: list[Version] = field(default_factory=list)
    practice: list[Practice] = field(default_factory=list)

    @property
    def sheet(self) -> Sheet | None:
        return self.versions[-1].sheet if self.versions else None

    def feedback(self) -> str:
        if not self.versions:
            return ""
        failure = self.versions[-1].failure
        told = [f"Your last reply gave no sheet ({failure.partition(':')[0]})."] if failure else []
        if self.practice:
            told.append(write_feedback(self.question.game, self.practice))
        return "\n" + joined({"Your sheet so far": "\n\n".join(told)})

    def next_version(self, entry: Entry) -> Version:
        return Version(
            feedback=self.feedback(),
            replies=[*entry.replies],
            calls=[*entry.calls],
            failure=entry.fallback,
            repairs=[*entry.repairs],
            sheet=self.sheet if entry.fallback else entry.sheet,
        )

    def add_practice(self, report: PlayReport) -> None:
        """Take the report of the latest version's practice games."""
        assert self.sheet is not None
        changed = changes(self.practice[-1].sheet, self.sheet) if self.practice else {}
        self.practice.append(Practice(len(self.versions) - 1, self.sheet, changed, report))
