"""Exploitability: how well the best response that a fixed budget finds does against each sheet."""

from collections.abc import Mapping

from doctrine.kit.knobs import Value
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.evidence import Rate
from doctrine.lab.trials import PlayPairs, Trials
from doctrine.league.roster import Division, Roster, Slot, StoredEntry
from doctrine.league.store import Store
from doctrine.match.pairs import Setting
from doctrine.match.record import Record, key_of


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
