"""What a position is worth to one side, by its sheet."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.relic.chassis.orders import Orders
from doctrine.games.relic.rules.constants import DASHES, HEALS, TRAPS, WALLS
from doctrine.games.relic.rules.geometry import TILES, distance, steps_from
from doctrine.games.relic.rules.position import Position
from doctrine.kit.sim.position import NOBODY

_WIN: Final[i64] = 1500
_POSSESSION: Final[i64] = 420
_STEP: Final[i64] = 30
_CHASE_STEP: Final[i64] = 14
_AHEAD: Final[i64] = 50  # for a chaser that stands between the carrier and its home
_OUT: Final[i64] = 2  # turns lost to a knockout, beside the way back


@final
class Ways:
    """Steps between tiles among one set of walls, counted when first asked for."""

    def __init__(self, position: Position) -> None:
        self._walls = position.walls
        self._steps = vec[i64]([-1] * (TILES * TILES))
        self._to_blue = steps_from(position.layout.bases[0], position.walls)
        self._to_red = steps_from(position.layout.bases[1], position.walls)

    def home(self, side: i64, tile: i64) -> i64:
        return self._to_red[tile] if side else self._to_blue[tile]

    def between(self, tile: i64, goal: i64) -> i64:
        if self._steps[goal * TILES] < 0:
            steps = steps_from([goal], self._walls)
            for each in range(TILES):
                self._steps[goal * TILES + each] = steps[each]
        return self._steps[goal * TILES + tile]


@final
class Judge:
    """Values a position for one side, by its sheet."""

    def __init__(self, orders: Orders, side: i64) -> None:
        self._orders = orders
        self._side = side

    def value(self, position: Position, ways: Ways) -> i64:
        if position.winner != NOBODY:
            return _WIN if position.winner == self._side else -_WIN
        own, rival = position.fighters[self._side], position.fighters[1 - self._side]
        orders = self._orders
        value = self._race(position, ways)
        value += orders.caution * own.health // 2
        value -= orders.aggression * rival.health // 2
        value += orders.thrift * (own.items[DASHES] + own.items[HEALS])
        value += (100 - orders.walling) * own.items[WALLS] + (100 - orders.trapping) * own.items[
            TRAPS
        ]
        if position.layout.bushes[own.tile] and distance(own.tile, rival.tile) <= 3:
            value += orders.ambush
        return value + self._traps_in_the_way(position, ways)

    def _race(self, position: Position, ways: Ways) -> i64:
        holder = _holder(position)
        if holder == NOBODY:
            own = self._steps_to(position, ways, self._side, position.relic)
            rivals = self._steps_to(position, ways, 1 - self._side, position.relic)
            homeward = ways.home(1 - self._side, position.relic) - ways.home(
                self._side, position.relic
            )
            return (
                _STEP * (rivals - own) + _CHASE_STEP * homeward - self._urge(position) * (own - 1)
            )
        tile = position.fighters[holder].tile
        left = ways.home(holder, tile)
        lead = _POSSESSION - _STEP * left
        chase = self._steps_to(position, ways, 1 - holder, tile)
        lead += _CHASE_STEP * min(chase - 4, 5)
        if ways.home(holder, _footing(position, 1 - holder)) < left:
            lead -= _AHEAD
        if position.carrier == NOBODY:
            # It must stand still for a turn to take the relic back, and can be struck again.
            lead = lead // 5 if chase <= 1 else lead - 2 * _STEP
        elif chase <= 1:
            lead -= _STEP
        return lead + self._urge(position) * (12 - left) // 4 if holder == self._side else -lead

    def _urge(self, position: Position) -> i64:
        """Waiting for the rival to come first is safe for both, so patience runs out."""
        return self._orders.haste // 2 + position.turn

    def _steps_to(self, position: Position, ways: Ways, side: i64, goal: i64) -> i64:
        fighter = position.fighters[side]
        delay = _OUT if fighter.is_out else 1 if fighter.is_stunned else 0
        return ways.between(_footing(position, side), goal) + delay

    def _traps_in_the_way(self, position: Position, ways: Ways) -> i64:
        """Value the best of our traps on a shortest way of the rival's, and fear those on ours."""
        best: i64 = 0
        feared: i64 = 0
        holder = _holder(position)
        source = position.relic if holder == NOBODY else position.fighters[holder].tile
        for trap in position.traps:
            victim = 1 - trap.owner
            start = _footing(position, victim)
            onward = ways.between(trap.tile, source)
            going_home = onward + ways.home(victim, trap.tile) == ways.home(victim, source)
            coming = ways.between(trap.tile, start) + onward == ways.between(start, source)
            worth: i64 = 0
            if trap.tile != start and (going_home or (coming and holder != victim)):
                worth = 170 if onward <= 1 else 130
            if trap.owner == self._side:
                best = max(best, worth) + min(best, worth) // 2
            else:
                feared = max(feared, worth // 3)
        return best - feared


def _holder(position: Position) -> i64:
    return (
        position.sole_occupant(position.relic) if position.carrier == NOBODY else position.carrier
    )


def _footing(position: Position, side: i64) -> i64:
    """Give the tile from which a fighter will next move."""
    fighter = position.fighters[side]
    return position.layout.bases[side][1] if fighter.is_out else fighter.tile
