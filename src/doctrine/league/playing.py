"""Plays the pairs of a roster that its store lacks, and stores them as they come."""

from collections import deque
from collections.abc import Iterator, Mapping

from doctrine.batch.pool import Pool
from doctrine.lab.trials import Stage
from doctrine.league.roster import Roster, StoredEntry
from doctrine.league.store import Scheduled, Store
from doctrine.match.pairs import Pair


def play_owed(
    roster: Roster,
    maps: Mapping[str, str],
    sheets: Mapping[str, StoredEntry],
    store: Store,
    pool: Pool,
    stage: Stage,
) -> None:
    played = store.pairs_played()
    owed = [
        (meeting, played.get(meeting.key, 0))
        for meeting in roster.all_meetings()
        if all(slot.key in sheets for slot in meeting.slots)
        and played.get(meeting.key, 0) < meeting.pairs
    ]
    if not owed:
        return
    under_way: deque[Scheduled] = deque()

    def pairs() -> Iterator[Pair]:
        """Go round all the meetings pair by pair, so that a table made midway is balanced."""
        bare_entries = {key: entry.bare() for key, entry in sheets.items()}
        for pair in range(min(done for _, done in owed), max(each.pairs for each, _ in owed)):
            for meeting, done in owed:
                if done <= pair < meeting.pairs:
                    map_key, seed = meeting.map_and_seed(roster.seed, pair)
                    under_way.append(Scheduled(meeting, pair, map_key, seed))
                    first, second = (bare_entries[slot.key] for slot in meeting.slots)
                    yield Pair(meeting.division.setting, maps[map_key], seed, first, second)

    with stage("games", sum(2 * (each.pairs - done) for each, done in owed)) as advance:
        for lot in pool.play_in_lots(pairs()):
            store.add_pairs((under_way.popleft(), pair) for pair in lot)
            advance(2 * len(lot))
