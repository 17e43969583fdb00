"""The team's messages on the blockchain, and what one robot has learnt from them.

A message is a topic, a tile, three numbers, the round and a signature. The rival reads the same
chain, so the signature is keyed by a secret that is born into this team's robots alone.
"""

from typing import Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from doctrine.games.bc20.chassis.habits import Habits
from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.controller import Controller
from doctrine.kit.sim.grid import NOWHERE, steps_between
from doctrine.kit.sim.hashing import fold

# Topics, with the meaning of their numbers
ROLL_CALL: Final = 0  # kind, and its number among its kind; at birth and once a roll call period
BULLETIN: Final = 1  # from the HQ: its elevation, rim and symmetries packed, the rival HQ, water
SOUP: Final = 2
WATER: Final = 3
RIVAL: Final = 4  # symmetries; the tile is the rival HQ, if it was found
ALARM: Final = 5  # INTRUDER or SIEGE, and the rival landscapers and schools near the HQ
RUSH: Final = 6  # SETTING_OUT, ARRIVED or GIVEN_UP
RIDE: Final = 7  # id, whether it is bound for the rival, the soup that it is bound for
AIR_RAID: Final = 8  # a rival drone is over the lattice
STRIKE: Final = 9  # enough drones have gathered at the rival
RIVAL_NET: Final = 10

INTRUDER: Final[i64] = 1
SIEGE: Final[i64] = 2
SETTING_OUT: Final[i64] = 1
ARRIVED: Final[i64] = 2
GIVEN_UP: Final[i64] = 3

ANY_SYMMETRY: Final = 7
_RIM_SHIFT: Final = 3  # a bulletin packs the symmetries, the rim above them, and then the elevation
HIGHEST_RIM: Final = 7
_ELEVATION_SHIFT: Final = 6
_TILE_BITS: Final = 14  # it also packs the door above the rival HQ, and the waste above the water
_TILE_MASK: Final = (1 << _TILE_BITS) - 1
_A_WORD: Final = 2  # places in a message, after its topic and tile
_B_WORD: Final = 3
_EXTRA_WORD: Final = 4
_ROUND_WORD: Final = 5
_SIGNED_WORDS: Final[i64] = 6
_SIGNATURE_MASK: Final = (1 << 27) - 1


@final
class Notice:
    """A place that a robot has reported: a refinery, a net gun, or where it waits for a drone."""

    def __init__(self, tile: i64, round_: i64, id_: i64, outbound: bool) -> None:
        self.tile = tile
        self.round = round_
        self.id = id_
        self.outbound = outbound
        self.soup = NOWHERE  # where a miner wants to be set down


def _renewed(notices: list[Notice], tile: i64, round_: i64, memory: i64) -> list[Notice]:
    kept = [each for each in notices if each.tile != tile and each.round >= round_ - memory]
    return [*kept, Notice(tile, round_, c.NOBODY, False)]


@final
class Ledger:
    """What one robot knows from its team's messages, and its way to post more."""

    def __init__(self, rc: Controller, habits: Habits, secret: i64, verdicts: list[bool]) -> None:
        self._rc = rc
        self._habits = habits
        self._secret = secret
        self._verdicts = verdicts
        self.home = NOWHERE
        self.home_elevation: i64 = 0
        self.rim: i64 = 0  # the elevation that the water must pass to reach the HQ, from 0 to 7
        self.door = NOWHERE  # if the HQ has chosen one
        self.waste_percent: i64 = 0  # of the ground round the HQ, that no lattice can use
        self.miner_at_hq_round: i64 = 0  # when a working miner was last heard from beside the HQ
        self.rival = NOWHERE
        self.symmetries: i64 = ANY_SYMMETRY  # a bit for each that is still possible
        self.water = NOWHERE
        self.counts = vec[i64]([0] * c.KINDS)  # of those at home that answer the roll call
        self.own_number = c.NOBODY
        self.soup_fields = vec[i64]()
        self.soup_finds: i64 = 0
        self.refineries: list[Notice] = []
        self.nets: list[Notice] = []
        self.rival_nets: list[Notice] = []
        self.air_raid_round: i64 = habits.assumed_air_raid_round
        self.strike_round: i64 = -c.ROUND_LIMIT
        self.rides: list[Notice] = []
        self.rush: i64 = 0
        self.rush_round: i64 = 0
        self.besiegers: i64 = 0
        self.alarm_tile = NOWHERE
        self._alarm: i64 = 0
        self._alarm_round: i64 = 0
        self._next: i64 = 0
        if rc.kind not in (c.HQ, c.MINER):  # only soup is worth knowing from long ago
            self._next = rc.chain_length
            since = rc.round - habits.roll_call_period
            while self._next > 0 and rc.chain_round(self._next - 1) >= since:
                self._next -= 1
        self._oldest_counted = self._next
        self._birth_tile = rc.tile

    def alarm(self) -> i64:
        return (
            self._alarm
            if self._rc.round <= self._alarm_round + self._habits.alarm_rounds
            else i64(0)
        )

    def has_air_raid(self) -> bool:
        return self._rc.round < self.air_raid_round + self._habits.air_raid_rounds

    def post(self, topic: i64, tile: i64, a: i64 = 0, b: i64 = 0, extra: i64 = 0) -> bool:
        rc = self._rc
        fee = self._habits.message_fee
        if rc.team_soup < fee:
            return False
        message: list[int] = [topic, tile, a, b, extra, rc.round]
        signature = self._secret
        for word in message:
            signature = fold(signature, word)
        message.append(signature & _SIGNATURE_MASK)
        return rc.can_submit(message, fee) and rc.submit(message, fee)

    def post_bulletin(self) -> bool:
        facts = self.home_elevation << _ELEVATION_SHIFT
        facts += (self.rim << _RIM_SHIFT) + self.symmetries
        rival = self.rival + (self.door << _TILE_BITS)
        water = self.water + (self.waste_percent << _TILE_BITS)
        return self.post(BULLETIN, self.home, facts, rival, water)

    def catch_up(self) -> None:
        rc = self._rc
        while self._next < rc.chain_length:
            if self._is_ours(self._next):
                self._read(self._next)
            self._next += 1
        old = self._oldest_counted
        since = rc.round - self._habits.roll_call_period
        while old < self._next and rc.chain_round(old) < since:
            if rc.chain_word(old, 0) == ROLL_CALL and self._is_ours(old):
                self.counts[rc.chain_word(old, _A_WORD)] -= 1
            old += 1
        self._oldest_counted = old

    def _is_ours(self, index: i64) -> bool:
        """Every robot of the team would find the same, so each message is checked only once."""
        while len(self._verdicts) <= index:
            self._verdicts.append(self._is_signed(len(self._verdicts)))
        return self._verdicts[index]

    def _is_signed(self, index: i64) -> bool:
        rc = self._rc
        signature = self._secret
        for place in range(_SIGNED_WORDS):
            signature = fold(signature, rc.chain_word(index, place))
        if rc.chain_word(index, _SIGNED_WORDS) != signature & _SIGNATURE_MASK:
            return False
        return rc.chain_round(index) - rc.chain_word(index, _ROUND_WORD) < self._habits.message_life

    def _read(self, index: i64) -> None:
        rc = self._rc
        topic = rc.chain_word(index, 0)
        tile = rc.chain_word(index, 1)
        a = rc.chain_word(index, _A_WORD)
        b = rc.chain_word(index, _B_WORD)
        round_ = rc.chain_round(index)
        if topic == ROLL_CALL:
            self._count(a, b, tile, round_)
        elif topic == BULLETIN:
            self.home = tile
            self.home_elevation = a >> _ELEVATION_SHIFT
            self.rim = a >> _RIM_SHIFT & HIGHEST_RIM
            self.learn_of_rival(b & _TILE_MASK, a & ANY_SYMMETRY)
            self.door = b >> _TILE_BITS
            self.water = self.water or rc.chain_word(index, _EXTRA_WORD) & _TILE_MASK
            self.waste_percent = rc.chain_word(index, _EXTRA_WORD) >> _TILE_BITS
        elif topic == SOUP:
            self.soup_finds += 1
            self.add_soup_field(tile)
        elif topic == WATER:
            self.water = tile
        elif topic == RIVAL:
            self.learn_of_rival(tile, a)
        elif topic == ALARM:
            self._alarm = a
            self.alarm_tile = tile
            self.besiegers = b
            self._alarm_round = round_
        elif topic == AIR_RAID:
            self.air_raid_round = round_
        elif topic == STRIKE:
            self.strike_round = round_
        elif topic == RUSH:
            self.rush = a
            self.rush_round = round_
        elif topic == RIVAL_NET and rc.kind in (c.DRONE, c.CENTER):
            self.rival_net_at(tile).round = round_
        elif topic == RIDE and rc.kind == c.DRONE:
            since = round_ - self._habits.ride_rounds
            self.rides = [r for r in self.rides if r.id != a and r.round > since]
            self.rides.append(Notice(tile, round_, a, b != 0))
            self.rides[-1].soup = rc.chain_word(index, _EXTRA_WORD)

    def _count(self, kind: i64, number: i64, tile: i64, round_: i64) -> None:
        rc = self._rc
        habits = self._habits
        self.counts[kind] += 1
        if kind == rc.kind and tile == self._birth_tile and round_ >= rc.round - 1:
            self.own_number = number
        if kind == c.MINER and steps_between(tile, self.home) <= 1:
            self.miner_at_hq_round = round_
        if kind == c.REFINERY and rc.kind == c.MINER:
            self.refineries = _renewed(self.refineries, tile, round_, habits.building_memory)
        elif kind == c.NET_GUN and rc.kind in (c.MINER, c.LANDSCAPER):
            self.nets = _renewed(self.nets, tile, round_, habits.building_memory)

    def rival_net_at(self, tile: i64) -> Notice:
        for net in self.rival_nets:
            if net.tile == tile:
                return net
        overdue = -2 * self._habits.net_report_period  # so that any drone reports it at once
        self.rival_nets.append(Notice(tile, overdue, c.NOBODY, False))
        return self.rival_nets[-1]

    def end_first_reading(self) -> None:
        self._birth_tile = NOWHERE

    def learn_of_rival(self, tile: i64, symmetries: i64) -> None:
        self.rival = self.rival or tile
        self.symmetries = self.symmetries & symmetries or self.symmetries

    def add_soup_field(self, tile: i64) -> bool:
        """Remember a find, and tell whether it is news."""
        radius = self._habits.soup_field_radius
        for field in self.soup_fields:
            if steps_between(field, tile) <= radius:
                return False
        self.soup_fields = append(self.soup_fields, tile)
        return True

    def forget_soup_field(self, tile: i64) -> None:
        self.soup_fields = remove(self.soup_fields, tile)
