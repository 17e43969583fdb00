"""A model improves its own sheet, from reports of how it played."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from doctrine._util.grid import Grid
from doctrine._util.text import inert
from doctrine.errors import ProviderError
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Value
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.play_report import PlayReport
from doctrine.lab.tally import Tally
from doctrine.lab.telling import Telling, counts_told
from doctrine.lab.trials import Trials
from doctrine.match.entry import Entry, version_changes
from doctrine.match.pairs import BareEntry
from doctrine.seats.brief import write_pair_brief
from doctrine.seats.interview import Outcome
from doctrine.seats.policy import Policy
from doctrine.seats.seating import Asking, ask_at_once
from doctrine.viewer.markdown import table

ROUND_LIMIT = 100
_VERSIONS_RECALLED = 10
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
        history: list[str] = []
        for number in range(1, rounds + 1):
            report = self._practise(version.entry, number)
            told = write_report(game, version, report, history[-_VERSIONS_RECALLED:])
            outcome = self._ask(told, version.entry)
            entry = outcome.entry
            for change in version_changes([*version.entry.calls[-1:], *entry.calls[:1]]):
                self.tell(f"warning: {change}")
            if entry.fallback is not None:
                if outcome.setback is not None:
                    raise ProviderError(f"{entry.name} gave no version {number}: {entry.fallback}.")
                self.tell(f"no version {number}, so {version.number} stays: {entry.fallback}")
                continue
            history.append(f"- Version {version.number}{_changes(version)}: {counts_told(report)}")
            before, after = version.entry.sheet.sheet, entry.sheet.sheet
            changed = {k: (before[k], after[k]) for k in after if before[k] != after[k]}
            version = self._scored(number, entry, changed)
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


def write_report(
    game: AnyGame, version: Version, report: PlayReport, history: Sequence[str]
) -> str:
    """Tell what a player would have seen. It is given nothing of the rival's sheet or name."""
    rivals = "rivals" if len(report.by_rival) > 1 else "rival"
    paragraphs = [
        f"This is version {version.number} of your sheet{_changes(version)}:",
        json.dumps(version.entry.sheet.model_dump(include={"sheet", "notes"})),
        f"It has just played {report.measured_games} games against the {rivals} that your next "
        f"version will meet: {counts_told(report)}.",
        *map(_as_text, Telling(game, report, "your side").parts()),
        *(["\n".join(["Earlier versions:", *history])] if history else []),
        'Write the next version. In "notes", say what you changed and why.',
    ]
    return "\n\n".join(paragraphs)


def _as_text(part: Grid | list[str]) -> str:
    if isinstance(part, Grid):
        return table(part.headers, [list(map(inert, line)) for line in part.lines])
    return "\n".join(map(inert, part))


def _changes(version: Version) -> str:
    told = [f"{k} {json.dumps(a)} to {json.dumps(b)}" for k, (a, b) in version.changed.items()]
    return f" (changed {', '.join(told)})" if told else ""
