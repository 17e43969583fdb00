"""What the team says: the layout of the shared array, which only kings write, and of squeaks."""

from typing import Final

from mypy_extensions import i64

from doctrine.games.bc26.rules.constants import SHARED_MAX, WRITE_SHARED
from doctrine.games.bc26.rules.controller import Controller
from doctrine.kit.sim.grid import NOWHERE, steps_between, tile_at, x_of, y_of

# Slots of the shared array
RULED_OUT: Final = 0  # a bit for each symmetry that the map does not have
AHEAD: Final = 1  # set once the team reckons that it leads
RIVAL_KING: Final = 2  # a rough place
CAT: Final = 3  # a rough place
HOME: Final = 4  # an exact place, in two slots
RALLY: Final = 6  # an exact place: where the next king is to form
RAT_TRAPS_ISSUED: Final = 8
CAT_TRAPS_ISSUED: Final = 9
WARRANTS_WRITTEN: Final = 10
MINE_COUNT: Final = 11
ASSAULT: Final = 12  # set while fighters are to go for the rival's king
THRONES_USED: Final = 13
_THRONES: Final = 14  # two slots a king: its place, a heartbeat and an alarm
_WARRANTS: Final = 24  # a ring, two slots each: a rat's id, its role and its trap permits
MINES: Final = 40  # rough places
MINE_SLOTS: Final = 24
WARRANT_RING: Final = 8

# Squeaks: a topic in the low bits and a payload above
SAW_MINE: Final = 0
SAW_RIVAL: Final = 1
SAW_RIVAL_KING: Final = 2
SAW_CAT: Final = 3
SAW_SYMMETRY: Final = 4
CENSUS: Final = 5  # a bit for each rival seen, by its id
WANT_PERMITS: Final = 6  # a bit for each kind of trap
TOPIC_BITS: Final = 3
TOPIC_MASK: Final = 7
CENSUS_BITS: Final = 28

# Fields within a slot
_SLOT_BITS: Final = 10
_ROUGH_BITS: Final = 5  # of half a coordinate
_ROUGH_MASK: Final = 31
_EXACT_BITS: Final = 6  # of a coordinate
_EXACT_MASK: Final = 63
_ALARM: Final = 64
_BEAT_MASK: Final = 15
_BEAT_SHIFT: Final = 3  # the heartbeat changes every eight rounds
_PERMIT_BITS: Final = 3
_PERMIT_MASK: Final = 7
_FIGHTER: Final = 64
_ID_MASK: Final = 8191  # what a warrant holds of an id: one slot, and three bits of the next
_HIGH_ID_SHIFT: Final = 7
_HIGH_ID_MASK: Final = 7


def post(rc: Controller, slot: i64, value: i64) -> None:
    if rc.shared(slot) != value:
        rc.do(WRITE_SHARED, slot, value)


def roughly(tile: i64) -> i64:
    """Fit a place into one slot, to the nearest 2x2 block."""
    return i64(0) if tile == NOWHERE else 1 + (x_of(tile) >> 1) + ((y_of(tile) >> 1) << _ROUGH_BITS)


def rough_place(rc: Controller, slot: i64) -> i64:
    code = rc.shared(slot) - 1
    return NOWHERE if code < 0 else tile_at(2 * (code & _ROUGH_MASK), 2 * (code >> _ROUGH_BITS))


def exact_place(rc: Controller, slot: i64) -> i64:
    row = rc.shared(slot + 1) & _EXACT_MASK
    return NOWHERE if row == 0 else tile_at(rc.shared(slot) & _EXACT_MASK, row - 1)


def post_place(rc: Controller, slot: i64, tile: i64) -> None:
    post(rc, slot, 0 if tile == NOWHERE else x_of(tile))
    post(rc, slot + 1, 0 if tile == NOWHERE else y_of(tile) + 1)


def king_place(rc: Controller, throne: i64) -> i64:
    return exact_place(rc, _THRONES + 2 * throne)


def king_is_alarmed(rc: Controller, throne: i64) -> bool:
    return rc.shared(_THRONES + 2 * throne + 1) & _ALARM != 0


def post_king(rc: Controller, throne: i64, alarmed: bool) -> None:
    beat = rc.round >> _BEAT_SHIFT & _BEAT_MASK
    post(rc, _THRONES + 2 * throne, x_of(rc.tile) | beat << _EXACT_BITS)
    post(rc, _THRONES + 2 * throne + 1, y_of(rc.tile) + 1 | (_ALARM if alarmed else 0))


def vacate_if_silent(rc: Controller, throne: i64) -> None:
    beat = rc.shared(_THRONES + 2 * throne) >> _EXACT_BITS
    if ((rc.round >> _BEAT_SHIFT) - beat) & _BEAT_MASK > 1:
        post_place(rc, _THRONES + 2 * throne, NOWHERE)


def nearest_king(rc: Controller, tile: i64, alarmed_only: bool = False) -> i64:
    nearest: i64 = NOWHERE
    least: i64 = 1 << 20
    for throne in range(rc.shared(THRONES_USED)):
        if alarmed_only and not king_is_alarmed(rc, throne):
            continue
        place = king_place(rc, throne)
        if place != NOWHERE and steps_between(tile, place) < least:
            nearest = place
            least = steps_between(tile, place)
    return nearest


def post_warrant(rc: Controller, rat: i64, fighter: bool, rat_traps: i64, cat_traps: i64) -> None:
    written = rc.shared(WARRANTS_WRITTEN)
    slot = _WARRANTS + 2 * (written % WARRANT_RING)
    post(rc, slot, rat & SHARED_MAX)
    high_id = (rat >> _SLOT_BITS & _HIGH_ID_MASK) << _HIGH_ID_SHIFT
    role: i64 = _FIGHTER if fighter else 0
    post(rc, slot + 1, high_id | role | rat_traps << _PERMIT_BITS | cat_traps)
    post(rc, WARRANTS_WRITTEN, (written + 1) & SHARED_MAX)


def read_warrant(rc: Controller, number: i64) -> tuple[bool, i64, i64]:
    """Give (fighter, rat traps, cat traps) from a warrant, or nothing if it is another rat's."""
    slot = _WARRANTS + 2 * (number % WARRANT_RING)
    terms = rc.shared(slot + 1)
    if rc.shared(slot) | (terms >> _HIGH_ID_SHIFT) << _SLOT_BITS != rc.id & _ID_MASK:
        return False, 0, 0
    return terms & _FIGHTER != 0, terms >> _PERMIT_BITS & _PERMIT_MASK, terms & _PERMIT_MASK
