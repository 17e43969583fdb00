"""Pollution: a global part, and each tile's addend and factor."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.bc20.rules import constants as c
from doctrine.games.bc20.rules.geometry import disc
from doctrine.games.bc20.rules.robots import Robot
from doctrine.kit.sim.floats import float32
from doctrine.kit.sim.grid import AREA, NOWHERE, x_of, y_of
from doctrine.kit.sim.hashing import fold

_CLEANING: Final = 0.800000011920928955078125  # 0.8 in float32
_FACTOR_SCALE: Final = 1152921504606846976.0  # 2 ** 60, to hash a factor as an integer


@final
class Air:
    """The pollution over the whole map, and on each tile."""

    def __init__(self, width: i64, height: i64) -> None:
        self._width = width
        self._height = height
        self.global_pollution: i64 = 0
        self.addends = vec[i64]([0] * AREA)
        self.factors = vec[float]([1.0] * AREA)
        self.factors_digest: i64 = 0
        self._factor_changes: i64 = 0

    def pollution(self, tile: i64) -> i64:
        load = self.global_pollution + self.addends[tile]
        return (
            i64(0) if load == 0 else i64(float32(float32(float(load)) * self.factors[tile]) + 0.5)
        )

    def sight(self, robot: Robot) -> i64:
        pollution = self.pollution(robot.tile)
        if pollution == 0:
            return c.SIGHT[robot.kind]
        haze = 1.0 + float(pollution) / 4000.0
        return i64(float32(float(c.SIGHT[robot.kind]) * float32(1.0 / (haze * haze))) + 0.5)

    def charge(self, robot: Robot) -> None:
        base = 1.5 if robot.kind == c.DRONE else 2.0 if robot.kind == c.COW else 1.0
        drag = float32(1.0 + float(self.pollution(robot.tile)) / 2000.0)
        robot.cooldown = float32(robot.cooldown + float32(base * drag))

    def renew(self, robot: Robot) -> None:
        """Replace an active robot's local effect with one where it now stands."""
        if robot.kind != c.COW:
            change: i64 = -1 if robot.kind == c.VAPORATOR else 1
            self.global_pollution = max(0, self.global_pollution + change)
        if robot.effect_tile != robot.tile:
            self.clear(robot)
            robot.effect_tile = robot.tile
            self._apply(robot, 1)
        elif robot.kind == c.VAPORATOR and robot.settled_at != self._factor_changes:
            # Dividing and multiplying again can shift a factor. Once that has changed nothing,
            # it will change nothing until some factor has changed.
            robot.settled_at = self._factor_changes
            for offset in disc(c.VAPORATOR_REACH):
                tile = robot.tile + offset
                self._set_factor(tile, float32(float32(self.factors[tile] / _CLEANING) * _CLEANING))

    def clear(self, robot: Robot) -> None:
        if robot.effect_tile != NOWHERE:
            self._apply(robot, -1)
            robot.effect_tile = NOWHERE

    def _apply(self, robot: Robot, sign: i64) -> None:
        centre = robot.effect_tile
        if robot.kind == c.VAPORATOR:
            for offset in disc(c.VAPORATOR_REACH):
                factor = self.factors[centre + offset]
                factor = factor * _CLEANING if sign > 0 else factor / _CLEANING
                self._set_factor(centre + offset, float32(factor))
        elif robot.kind == c.COW:
            self._add(centre, c.COW_FUMES_REACH, sign * c.COW_FUMES)
        else:
            self._add(centre, c.REFINERY_FUMES_REACH, sign * c.REFINERY_FUMES)

    def _add(self, centre: i64, reach: i64, fumes: i64) -> None:
        addends = self.addends
        for offset in disc(reach):
            addends[centre + offset] += fumes

    def _set_factor(self, tile: i64, factor: float) -> None:
        old = self.factors[tile]
        if factor != old and 0 <= x_of(tile) < self._width and 0 <= y_of(tile) < self._height:
            self.factors[tile] = factor
            self.factors_digest ^= _factor_digest(tile, old) ^ _factor_digest(tile, factor)
            self._factor_changes += 1


def _factor_digest(tile: i64, factor: float) -> i64:
    if factor == 1.0:
        return 0
    return fold(fold(fold(0, x_of(tile)), y_of(tile)), i64(factor * _FACTOR_SCALE))
