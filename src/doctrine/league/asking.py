"""A league's samples as inquiries for the scheduler, and their outcomes as rows of its store."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from doctrine.league.file import LeagueFile
from doctrine.league.roster import StoredEntry
from doctrine.league.store import Store
from doctrine.seats.failures import Failure
from doctrine.seats.interview import Inquiry, Outcome
from doctrine.seats.scheduler import Terms, ask_all
from doctrine.seats.sending import Reply


def ask_for_samples(
    inquiries: Sequence[Inquiry],
    file: LeagueFile,
    store: Store,
    tell: Callable[[str], None],
    advance: Callable[[int], None],
) -> dict[str, Failure]:
    """Store each sheet as it comes, and give the reason for each call that had no reply."""
    # Sample by sample, so that a limit on spend falls on every model alike.
    ordered = sorted(inquiries, key=lambda inquiry: inquiry.sample)
    unanswered = {}

    def keep(number: int, outcome: Outcome) -> None:
        inquiry, setback, kept = ordered[number], outcome.setback, StoredEntry.of(outcome.entry)
        if setback is not None and not setback.is_spoilt:
            unanswered[inquiry.key] = setback
        else:
            if setback is not None:
                kept = kept.model_copy(update={"failure": str(setback), "is_rated": False})
            store.add_sheet(inquiry.key, kept)
            if kept.failure:
                tell(f"{inquiry.label}: no sheet: {kept.failure.partition('. ')[0]}")
            for repair in kept.repairs:
                tell(f"{inquiry.label}: repaired: {repair}")
        advance(1)

    terms = Terms(
        deadline=file.deadline,
        is_deadline_per_call=True,
        concurrent_calls=file.concurrent_calls,
        spend_limit=file.spend_limit,
        ledger=store,
    )
    ask_all([_next_try(inquiry, store) for inquiry in ordered], terms, keep, tell)
    return unanswered


def _next_try(inquiry: Inquiry, store: Store) -> Inquiry:
    """Keep the store and the cache from repeating the reply of a sample that is asked again."""
    if not store.sheets([inquiry.key]):
        return inquiry
    tries = len(store.sheets_set_aside(inquiry.key)) + 1
    return replace(inquiry, key=f"{inquiry.key}/{tries}", cache_use="renew")


def price_earlier_replies(inquiries: Mapping[str, Inquiry], store: Store) -> None:
    """Give a cost to replies that came before their model had prices."""
    costs, rungs = {}, {}
    for key, inquiry_key, text in store.unpriced_replies():
        if inquiry := inquiries.get(inquiry_key.partition("/")[0]):
            rung = inquiry.policy.rungs[0]
            if (cost := rung.cost(Reply.model_validate_json(text))) is not None:
                costs[key], rungs[inquiry.key] = cost, rung
    priced = {}
    for sample, rung in rungs.items():
        for key, entry in (store.sheets([sample]) | store.sheets_set_aside(sample)).items():
            calls = [call.model_copy(update={"cost": rung.cost(call)}) for call in entry.calls]
            priced[key] = entry.model_copy(update={"calls": calls})
    store.set_costs(costs, priced)
