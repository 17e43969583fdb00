"""A model improves its own sheet, from reports of how it played."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from doctrine.errors import ProviderError
from doctrine.kit.knobs import Value
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.feedback import Practice, changes, write_feedback
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import Tally
from doctrine.lab.trials import Trials
from doctrine.match.entry import Entry, version_changes
from doctrine.match.pairs import BareEntry
from doctrine.seats.brief import write_pair_brief
from doctrine.seats.interview import Outcome
from doctrine.seats.policy import Policy
from doctrine.seats.seating import Asking, ask_at_once

ROUND_LIMIT = 100
_REPLY_KEPT = 3000  # characters, so that the sheet stays within its limit of size


@dataclass(frozen=True)
class Version:
    """One of the sheets that a model writes as it revises, with its win rate."""

    number: int
    entry: Entry
    changed: dict[str, tuple[Value, Value]]
    score: Rate  # on seeds that no report draws on, and the same for every version

    def origin(self) -> dict[str, Any]:
        return {
            "version": self.number,
            "model": self.entry.model,
            "changed": {k: {"from": old, "to": new} for k, (old, new) in self.changed.items()},
            "reason": self.entry.sheet.notes,
            "repairs": [*self.entry.repairs],
            "reply": "".join(self.entry.replies[-1:])[-_REPLY_KEPT:],
            **self.score.model_dump(),
        }


@dataclass(frozen=True)
class Reviser:
    """Shows a model how its sheet played, and asks for the next."""

    trials: Trials
    policy: Policy
    rivals: Sequence[BareEntry]
    pairs: int
    asking: Asking
    tell: Callable[[str], None]

    def versions(self, start: Entry | None, rounds: int) -> Iterator[Version]:
        """Yield version 0, which is `start` or the model's first sheet, and then each revision."""
        game = self.trials.setting.game
        entry = start or self._ask(None, None).entry
        if entry.fallback is not None:
            raise ProviderError(f"{entry.name} gave no first sheet: {entry.fallback}.")
        version = self._scored(0, entry, {})
        yield version
        history: list[Practice] = []
        for number in range(1, rounds + 1):
            report = self._practise(version.entry, number)
            history.append(Practice(version.number, version.entry.sheet, version.changed, report))
            told = write_feedback(game, history)
            outcome = self._ask(told, version.entry)
            entry = outcome.entry
            for change in version_changes([*version.entry.calls[-1:], *entry.calls[:1]]):
                self.tell(f"warning: {change}")
            if entry.fallback is not None:
                if outcome.setback is not None:
                    raise ProviderError(f"{entry.name} gave no version {number}: {entry.fallback}.")
                self.tell(f"no version {number}, so {version.number} stays: {entry.fallback}")
                history.pop()
                continue
            version = self._scored(number, entry, changes(version.entry.sheet, entry.sheet))
            yield version

    def _ask(self, report: str | None, previous: Entry | None) -> Outcome:
        setting, policy = self.trials.setting, self.policy.alone()
        brief = write_pair_brief(setting, policy.prompt, report)
        base = None if previous is None else previous.sheet
        inquiry = self.asking.inquiry(policy.name, setting.game, policy, brief, base)
        return ask_at_once([inquiry], self.asking.deadline, self.tell)[0]

    def _practise(self, entry: Entry, number: int) -> PlayReport:
        tally = Tally(self.trials.setting.game)
        pairs = self.trials.watch(
            BareEntry.of(entry), self.rivals, f"practice {number}", self.pairs
        )
        for index, pair in enumerate(pairs):
            tally.add(pair, f"rival {1 + index % len(self.rivals)}")
        return tally.report()

    def _scored(
        self, number: int, entry: Entry, changed: dict[str, tuple[Value, Value]]
    ) -> Version:
        scores = self.trials.scores(BareEntry.of(entry), self.rivals, "revise test", self.pairs)
        return Version(number, entry, changed, fixed_rate(scores))
