"""Runs a league: asks for what the store lacks, and plays what it lacks."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from doctrine._util.text import inert, plural
from doctrine.batch.pool import Pool
from doctrine.batch.remembering import remembering
from doctrine.errors import ProviderError
from doctrine.lab.trials import Stage, counting
from doctrine.league import responses
from doctrine.league.asking import ask_for_samples, price_earlier_replies
from doctrine.league.league import League
from doctrine.league.playing import play_owed
from doctrine.league.roster import StoredEntry
from doctrine.league.store import Store
from doctrine.match.record import Record
from doctrine.seats.calling import was_unthinking_in_0_1
from doctrine.seats.failures import Failure
from doctrine.seats.interview import Inquiry
from doctrine.seats.seating import access_problems
from doctrine.seats.spending import most_cost


class Workload(Record):
    """What a run has still to do."""

    calls: int  # each may be followed by one more, to correct a bad reply
    most_cost: float | None  # of those calls; None if a model has no prices
    games: int
    stored_games: int
    searches: int
    search_games: int


def workload(league: League, store: Store, ask_again: bool = False) -> Workload:
    roster, inquiries = league.roster, open_inquiries(league, store, ask_again)
    to_ask, played = {inquiry.key for inquiry in inquiries}, store.pairs_played()
    sheets = {key: entry for key, entry in store.sheets_of(roster).items() if key not in to_ask}
    costs = [most_cost(inquiry.first_query()) for inquiry in inquiries]
    meetings = [
        meeting
        for meeting in roster.all_meetings()
        if not any(slot.key in sheets and sheets[slot.key].failure for slot in meeting.slots)
    ]
    stored = sum(min(meeting.pairs, played.get(meeting.key, 0)) for meeting in meetings)
    searches = len(responses.open_searches(roster, store, sheets))
    return Workload(
        calls=len(costs),
        most_cost=None if None in costs else round(sum(cost or 0.0 for cost in costs), 4),
        games=2 * (sum(meeting.pairs for meeting in meetings) - stored),
        stored_games=2 * stored,
        searches=searches,
        search_games=searches * roster.exploit,
    )


def open_inquiries(league: League, store: Store, ask_again: bool = False) -> list[Inquiry]:
    stored = store.sheets(league.contents.inquiries)
    return [
        inquiry
        for key, inquiry in league.contents.inquiries.items()
        if key not in stored or (ask_again and stored[key].may_be_asked_again)
    ]


@dataclass(frozen=True)
class Run:
    """One run of a league."""

    league: League
    store: Store
    pool: Pool
    tell: Callable[[str], None]
    stage: Stage

    def complete(self, ask_again: bool = False) -> list[str]:
        """Do all that can be done, and say why any samples are still open."""
        contents = self.league.contents
        inquiries = open_inquiries(self.league, self.store, ask_again)
        if problems := access_problems(each.policy for each in inquiries):
            raise ProviderError("\n".join(problems))
        self.store.begin_run(self.league.roster, contents.maps, contents.sheets)
        price_earlier_replies(contents.inquiries, self.store)
        unanswered = self._ask(inquiries)
        self._play()
        # The games have given a troubled provider time to recover.
        again = [contents.inquiries[k] for k, why in unanswered.items() if why.may_pass]
        if again:
            self.tell(f"trying {plural(len(again), 'failed call')} again")
            unanswered = {k: why for k, why in unanswered.items() if not why.may_pass}
            unanswered |= self._ask(again)
            self._play()
        self._search()
        stored = self.store.sheets(contents.inquiries)
        still_open = self._still_open(unanswered, stored)
        unthinking = list(self._unthinking(stored))
        for warning in unthinking:
            self.tell(f"warning: {warning}")
        rated = {key: entry for key, entry in stored.items() if entry.is_rated}
        self._keep_warnings([*unthinking, *self._still_open(unanswered, rated)])
        if spent := self.store.spent():
            self.tell(f"All the replies in the store have cost ${spent:,.4f}.")
        return still_open

    def _ask(self, inquiries: Sequence[Inquiry]) -> dict[str, Failure]:
        if not inquiries:
            return {}
        with self.stage("samples", len(inquiries)) as advance:
            return ask_for_samples(inquiries, self.league.file, self.store, self.tell, advance)

    def _keep_warnings(self, warnings: Sequence[str]) -> None:
        """Let every later table and report repeat them."""
        roster = self.league.roster
        kept = [*roster.warnings, *map(inert, warnings)]
        self.store.end_run(roster.model_copy(update={"warnings": kept}))

    def _unthinking(self, stored: Mapping[str, StoredEntry]) -> Iterator[str]:
        policies = (
            self.league.contents.inquiries[key].policy
            for key, entry in stored.items()
            if any(call.settings is None for call in entry.calls)
        )
        names = Counter(each.name for each in policies if was_unthinking_in_0_1(each.rungs[0]))
        for name, count in names.items():
            yield (
                f"Release 0.1 asked for {plural(count, 'sample')} of {name}, with thinking off. "
                "Any change to its settings, such as max_tokens, asks for all again."
            )

    def _still_open(
        self, unanswered: Mapping[str, Failure], stored: Mapping[str, StoredEntry]
    ) -> list[str]:
        causes = {
            key: "the provider spoilt the replies; the table's notes say how. Use --ask-again."
            for key, entry in stored.items()
            if not entry.is_rated
        }
        for key, why in unanswered.items():
            causes[key] = (
                f"{why}. The {'same command' if key in stored else 'next run'} asks again."
            )
        inquiries = self.league.contents.inquiries
        counts = Counter((inquiries[key].policy.name, why) for key, why in causes.items())
        return [f"{name}, {plural(n, 'sample')}: {why}" for (name, why), n in counts.items()]

    def _usable_sheets(self) -> dict[str, StoredEntry]:
        sheets = self.store.sheets_of(self.league.roster)
        return {key: entry for key, entry in sheets.items() if entry.failure is None}

    def _play(self) -> None:
        roster, maps = self.league.roster, self.league.contents.maps
        play_owed(roster, maps, self._usable_sheets(), self.store, self.pool, self.stage)

    def _search(self) -> None:
        roster, sheets = self.league.roster, self._usable_sheets()
        open_searches = responses.open_searches(roster, self.store, sheets)
        searches = [(number, slot) for number, slot in open_searches if slot.key in sheets]
        if not searches:
            return
        with self.stage("best responses' games", len(searches) * roster.exploit) as advance:
            play = counting(remembering(self.pool, self.store), advance)
            for number, slot in searches:
                setting, division = self.league.settings[number], roster.divisions[number]
                response = responses.find_response(roster, setting, slot, sheets[slot.key], play)
                key = responses.response_key(roster, division, slot)
                self.store.add_response(key, response.model_dump_json())
