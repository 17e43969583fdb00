"""Sits the exam: asks for what the store lacks, and plays what it lacks.

Every reply and every pair is stored as it comes. So a run that was stopped goes through the same
steps again, and pays only for those that are new.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from doctrine._util.text import plural
from doctrine.exam.draft import Draft
from doctrine.exam.marking import Marker
from doctrine.exam.runs import Attempt, Version
from doctrine.exam.seat import Seat
from doctrine.exam.store import Store
from doctrine.exam.suite import Question, Suite
from doctrine.exam.tune_curve import complete_tune_run
from doctrine.kit.sim.random import derive_seed
from doctrine.seats.brief import with_aim
from doctrine.seats.failures import Failure
from doctrine.seats.interview import Inquiry, Outcome
from doctrine.seats.scheduler import Terms, ask_all
from doctrine.seats.sending import Reply
from doctrine.sheets.sheet import Sheet

_SAMPLE_RANGE = 2**20  # a policy's seed is added to it, and some providers take only 31 bits


def inquiry_for(suite: Suite, seat: Seat, draft: Draft, step: int) -> Inquiry:
    """The first call of the practice track is that of the sealed, so the cache can serve both."""
    question, policy = draft.question, seat.policies[draft.question.setting.game]
    return Inquiry(
        label=question.id,
        game=question.game,
        policy=policy,
        brief=with_aim(suite.prompt(question), policy.prompt) + draft.feedback(),
        sample=derive_seed(question.seed, step, seat.run.entrant.sample) % _SAMPLE_RANGE,
        key=f"{seat.run.key} {question.id} {step}",
        base=draft.sheet,
        asks_again=False,
    )


@dataclass(frozen=True)
class Sitting:
    """One run of the exam that is under way."""

    suite: Suite
    seat: Seat
    store: Store
    marker: Marker
    terms: Terms
    tell: Callable[[str], None]

    def complete(self, questions: Sequence[Question]) -> list[str]:
        """Do all that can be done, and say why any questions are still open."""
        self.store.begin_run(self.suite, self.seat.run)
        done = self.store.filled(self.seat.run).attempts
        self._price_again(list(done.values()))
        still_open = self._attempt([each for each in questions if each.id not in done])
        # The games have given a troubled provider time to recover.
        if again := [q for q in questions if q.id in still_open and still_open[q.id].may_pass]:
            self.tell(f"trying {plural(len(again), 'failed call')} again")
            still_open = {k: why for k, why in still_open.items() if not why.may_pass}
            still_open |= self._attempt(again)
        if practice := self.seat.run.entrant.practice:
            answered = [each for each in questions if each.id not in still_open]
            complete_tune_run(self.suite, practice, answered, self.store, self.marker)
        counts = Counter(map(str, still_open.values()))
        return [f"{plural(count, 'question')}: {why}." for why, count in counts.items()]

    def _attempt(self, questions: Sequence[Question]) -> dict[str, Failure]:
        entrant, drafts, still_open = self.seat.run.entrant, list(map(Draft, questions)), {}
        for step in range(entrant.practice + 1):
            if step:
                self._practise(drafts, step)
            answered = []
            for draft, found in zip(drafts, self._answers(drafts, step), strict=True):
                if isinstance(found, Failure):
                    still_open[draft.question.id] = found
                else:
                    answered.append((draft, found))
            drafts, noun = [draft for draft, _ in answered], _noun("games", step, entrant.practice)
            scored = self.marker.scored(entrant, [(d.question, v) for d, v in answered], noun)
            for draft, version in zip(drafts, scored, strict=True):
                draft.versions.append(version)
        attempts = (Attempt(id=draft.question.id, versions=draft.versions) for draft in drafts)
        self.store.add_attempts(self.seat.run, attempts)
        return still_open

    def _practise(self, drafts: Sequence[Draft], step: int) -> None:
        playing = [(draft, draft.sheet) for draft in drafts if draft.sheet]
        reports = self.marker.practised([(d.question, sheet) for d, sheet in playing], step)
        for (draft, _), report in zip(playing, reports, strict=True):
            draft.add_practice(report)

    def _answers(self, drafts: Sequence[Draft], step: int) -> list[Version | Failure]:
        """Give each draft's next version, or the provider's failure that kept it away."""
        entrant = self.seat.run.entrant
        if not self.seat.policies:
            sheets = (entrant.by_game[draft.question.setting.game] for draft in drafts)
            return [Version(sheet=sheet) for sheet in sheets if isinstance(sheet, Sheet)]
        found: dict[int, Version | Failure] = {}
        with self.marker.stage(_noun("calls", step, entrant.practice), len(drafts)) as advance:

            def keep(number: int, outcome: Outcome) -> None:
                found[number] = outcome.setback or drafts[number].next_version(outcome.entry)
                if outcome.entry.fallback and not outcome.setback:
                    cause = outcome.entry.fallback.partition(". ")[0]
                    self.tell(f"{drafts[number].question.id}: no sheet: {cause}")
                advance(1)

            inquiries = [inquiry_for(self.suite, self.seat, draft, step) for draft in drafts]
            terms = replace(self.terms, ledger=self.store.ledger(self.seat.run))
            ask_all(inquiries, terms, keep, self.tell)
        return [found[number] for number in range(len(drafts))]

    def _price_again(self, attempts: Sequence[Attempt]) -> None:
        """Give a cost to replies that came before their model had prices."""
        rung = next((policy.rungs[0] for policy in self.seat.policies.values()), None)
        if rung is not None and rung.prices is not None:
            for version in (version for attempt in attempts for version in attempt.versions):
                version.calls[:] = [
                    call.model_copy(update={"cost": rung.cost(call)}) for call in version.calls
                ]
            self.store.add_attempts(self.seat.run, attempts)
            ledger = self.store.ledger(self.seat.run)
            ledger.price_again(lambda document: rung.cost(Reply.model_validate_json(document)))


def _noun(things: str, step: int, practice: int) -> str:
    return f"{things} for version {step}" if practice else things
