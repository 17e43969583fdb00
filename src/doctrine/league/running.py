"""Runs a league: asks for what the store lacks, and plays what it lacks."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from doctrine.batch.pool import Pool
from doctrine.errors import ProviderError
from doctrine.lab.trials import counting
from doctrine.league import responses
from doctrine.league.asking import (
    NoReplyError,
    ask_all,
    first_request,
    most_cost,
    price_earlier_replies,
)
from doctrine.league.league import League, Question
from doctrine.league.roster import Fixture, KeptEntry
from doctrine.league.store import Scheduled, Store
from doctrine.match.pairs import Pair
from doctrine.match.record import Record
from doctrine.seats.batch import check_access
from doctrine.text import plural

# Shows the progress of a stage with so many steps, and gives the function that counts them.
Stage = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Workload(Record):
    calls: int  # each may be followed by one more, to correct a faulty reply
    most_cost: float | None  # of those calls; None if a model has no prices
    games: int
    stored_games: int
    searches: int
    search_games: int


def workload(league: League, store: Store) -> Workload:
    roster = league.roster
    sheets, played = store.sheets_of(roster), store.pairs_played()
    costs = [most_cost(first_request(question)) for question in open_questions(league, store)]
    stored = [
        min(roster.pairs, played.get(fixture.key, 0))
        for fixture in roster.all_fixtures()
        if not any(slot.key in sheets and sheets[slot.key].failure for slot in fixture.slots)
    ]
    searches = len(responses.open_searches(roster, store, sheets))
    return Workload(
        calls=len(costs),
        most_cost=None if None in costs else round(sum(cost or 0.0 for cost in costs), 4),
        games=2 * (roster.pairs * len(stored) - sum(stored)),
        stored_games=2 * sum(stored),
        searches=searches,
        search_games=searches * roster.exploit,
    )


def open_questions(league: League, store: Store) -> list[Question]:
    answered = store.sheets(league.contents.questions)
    return [each for key, each in league.contents.questions.items() if key not in answered]


def access_faults(questions: Sequence[Question]) -> list[str]:
    faults = []
    for policy in {id(question.policy): question.policy for question in questions}.values():
        try:
            check_access(policy)
        except ProviderError as error:
            faults.append(str(error))
    return list(dict.fromkeys(faults))


@dataclass(frozen=True)
class Run:
    league: League
    store: Store
    pool: Pool
    tell: Callable[[str], None]
    stage: Stage

    def complete(self) -> list[str]:
        """Do all that can be done, and say why any samples are still open."""
        contents = self.league.contents
        questions = open_questions(self.league, self.store)
        if faults := access_faults(questions):
            raise ProviderError("\n".join(faults))
        self.store.begin_run(self.league.roster, contents.maps, contents.sheets)
        price_earlier_replies(contents.questions, self.store)
        unanswered = self._ask(questions)
        self._play()
        # The games have given a troubled provider time to recover.
        if again := [contents.questions[k] for k, why in unanswered.items() if why.may_pass]:
            self.tell(f"trying {plural(len(again), 'failed call')} again")
            unanswered = {k: why for k, why in unanswered.items() if not why.may_pass}
            unanswered |= self._ask(again)
            self._play()
        self._search()
        causes = Counter((contents.questions[k].name, str(why)) for k, why in unanswered.items())
        return [f"{name}, {plural(n, 'sample')}: {why}" for (name, why), n in causes.items()]

    def _ask(self, questions: Sequence[Question]) -> dict[str, NoReplyError]:
        if not questions:
            return {}
        with self.stage("sheets", len(questions)) as advance:
            return asyncio.run(ask_all(questions, self.league.file, self.store, self.tell, advance))

    def _usable_sheets(self) -> dict[str, KeptEntry]:
        sheets = self.store.sheets_of(self.league.roster)
        return {key: entry for key, entry in sheets.items() if entry.failure is None}

    def _play(self) -> None:
        roster, sheets = self.league.roster, self._usable_sheets()
        played = self.store.pairs_played()
        owed = [
            (fixture, played.get(fixture.key, 0))
            for fixture in roster.all_fixtures()
            if all(slot.key in sheets for slot in fixture.slots)
            and played.get(fixture.key, 0) < roster.pairs
        ]
        if not owed:
            return
        under_way: deque[Scheduled] = deque()
        with self.stage("games", sum(2 * (roster.pairs - done) for _, done in owed)) as advance:
            for lot in self.pool.play_in_lots(self._pairs(owed, sheets, under_way)):
                self.store.add_pairs((under_way.popleft(), pair) for pair in lot)
                advance(2 * len(lot))

    def _pairs(
        self,
        owed: Sequence[tuple[Fixture, int]],
        sheets: Mapping[str, KeptEntry],
        under_way: deque[Scheduled],
    ) -> Iterator[Pair]:
        """Go round all the meetings pair by pair, so that a table made midway is balanced."""
        roster, maps = self.league.roster, self.league.contents.maps
        contenders = {key: e.contender() for key, e in sheets.items()}
        for pair in range(min(done for _, done in owed), roster.pairs):
            for fixture, done in owed:
                if pair >= done:
                    map_key, seed = fixture.map_and_seed(roster.seed, pair)
                    under_way.append(Scheduled(fixture, pair, map_key, seed))
                    first, second = (contenders[slot.key] for slot in fixture.slots)
                    yield Pair(fixture.division.setting, maps[map_key], seed, first, second)

    def _search(self) -> None:
        roster, sheets = self.league.roster, self._usable_sheets()
        open_searches = responses.open_searches(roster, self.store, sheets)
        searches = [(number, slot) for number, slot in open_searches if slot.key in sheets]
        if not searches:
            return
        with self.stage("best responses' games", len(searches) * roster.exploit) as advance:
            play = counting(responses.remembering(self.pool, self.store), advance)
            for number, slot in searches:
                venue, division = self.league.venues[number], roster.divisions[number]
                response = responses.find_response(roster, venue, slot, sheets[slot.key], play)
                key = responses.response_key(roster, division, slot)
                self.store.add_response(key, response.model_dump_json())
