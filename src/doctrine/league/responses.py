"""Exploitability: how well the best response that a fixed budget finds does against each sheet."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from pydantic import TypeAdapter

from doctrine.batch.pool import Pool
from doctrine.kit.knobs import Value
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.evidence import Rate
from doctrine.lab.trials import PlayPairs, Trials
from doctrine.league.roster import Division, Roster, Slot, StoredEntry
from doctrine.league.store import Store
from doctrine.match.pairs import Pair, PlayedPair, Setting
from doctrine.match.record import Record, key_of

_PLAYED = TypeAdapter(PlayedPair)


class Response(Record):
    """The best sheet that a search found against another."""

    knobs: dict[str, Value]
    unseen: Rate  # its win rate against the sheet


def response_key(roster: Roster, division: Division, slot: Slot) -> str:
    return key_of(roster.division_key(division), slot.key, roster.exploit)


def open_searches(
    roster: Roster, store: Store, sheets: Mapping[str, StoredEntry]
) -> list[tuple[int, Slot]]:
    """List by division the sheets, given or still to come, that have no best response yet."""
    return [
        (number, slot)
        for number, division in enumerate(roster.divisions if roster.exploit else ())
        for entrant in division.entrants
        for slot in entrant.slots
        if not (slot.key in sheets and sheets[slot.key].failure)
        and store.response(response_key(roster, division, slot)) is None
    ]


def find_response(
    roster: Roster, setting: Setting, slot: Slot, sheet: StoredEntry, play: PlayPairs
) -> Response:
    from doctrine.lab.tune import tune

    trials = Trials(setting, derive_seed(roster.seed, "response", slot.stream), play)
    target = sheet.bare()
    starts = [target.knobs, setting.game.knobs().model_dump()]
    tuned = tune(trials, [target], starts, roster.exploit // 2)
    return Response(knobs=tuned.knobs, unseen=tuned.unseen)


def remembering(pool: Pool, store: Store) -> PlayPairs:
    """Keep a search's pairs as they come, so that a killed search runs again without playing."""

    def play(lazy_pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        keyed = [(key_of(pair.setting.in_keys(), *pair[1:5]), pair) for pair in lazy_pairs]
        new = {key: pair for key, pair in keyed if store.search_pair(key) is None}
        keys, lots = deque(new), pool.play_in_lots(new.values())
        for key, _ in keyed:
            if keys and key == keys[0]:
                texts = [_PLAYED.dump_json(played).decode() for played in next(lots)]
                store.add_search_pairs([(keys.popleft(), text) for text in texts])
            yield _PLAYED.validate_json(store.search_pair(key) or "")

    return play
