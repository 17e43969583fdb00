"""Resolves both sides' actions. In every step blue goes first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from doctrine.games.relic.rules import constants
from doctrine.games.relic.rules.constants import (
    ATTACK,
    DASHES,
    DROP_RELIC,
    FULL_HEALTH,
    GUARD,
    HEAL,
    HEALS,
    PLACE_TRAP,
    PLACE_WALL,
    SCAN,
    SCAN_RANGE,
    SCANS,
    TIMEOUT,
    WAIT,
)
from doctrine.games.relic.rules.geometry import (
    NOWHERE,
    beside,
    direction_of,
    distance,
    is_dash,
    kind_of,
    target_of,
)
from doctrine.games.relic.rules.position import Position, Trap
from doctrine.games.relic.rules.validity import item_for, objection, placement_objection
from doctrine.kit.sim.position import NOBODY

PRIVATE: Final = "trap_placed"  # the only kind of event that the rival does not see
_SIDES: Final[i64] = 2


@final
class Happening:
    """A move has its sub-step as `amount`, and "dash" as `detail` if it was part of one."""

    def __init__(
        self, turn: i64, kind: str, actor: i64, tile: i64, amount: i64, detail: str
    ) -> None:
        self.turn = turn
        self.kind = kind
        self.actor = actor
        self.tile = tile
        self.amount = amount
        self.detail = detail
        self.origin = NOWHERE

    def is_seen_by(self, side: i64) -> bool:
        return self.kind != PRIVATE or self.actor == side


@final
class Turn:
    """Applies both sides' actions to a position, and lists what happened."""

    def __init__(self, position: Position, blue: i64, red: i64) -> None:
        self._position = position
        self._actions = vec[i64]([blue, red])
        self._damage = vec[i64]([0, 0])
        self._was_in_bush = vec[i64]([0, 0])
        self.resolved = vec[i64]([blue, red])
        self.events: list[Happening] = []

    def resolve(self) -> None:
        for side in range(_SIDES):
            self._check(side)
        for side in range(_SIDES):
            self._recover(side)
        for side in range(_SIDES):
            self._heal(side)
        for side in range(_SIDES):
            self._scan(side)
        for side in range(_SIDES):
            self._place(side, PLACE_TRAP)
        self._move_both()
        self._pick_up()
        for side in range(_SIDES):
            self._attack(side)
        for side in range(_SIDES):
            self._take_damage(side)
        self._drop()
        for side in range(_SIDES):
            self._fall(side)
        for side in range(_SIDES):
            self._place(side, PLACE_WALL)
        self._collect_buffs()
        if self._position.dropped_in != self._position.turn:
            self._pick_up()
        self._conclude()

    def _tell(
        self, kind: str, actor: i64, tile: i64 = NOWHERE, amount: i64 = 0, detail: str = ""
    ) -> None:
        self.events.append(Happening(self._position.turn, kind, actor, tile, amount, detail))

    def _check(self, side: i64) -> None:
        position, action = self._position, self._actions[side]
        reason = objection(position, side, action)
        if action == TIMEOUT:
            self._tell("turn_timeout", side)
        if reason:
            position.fighters[side].invalid_count += 1
            self._tell("invalid_action", side, detail=reason)
        if reason or action == TIMEOUT:
            self._actions[side] = self.resolved[side] = WAIT
        self._was_in_bush[side] = position.layout.bushes[position.fighters[side].tile]

    def _recover(self, side: i64) -> None:
        own, rival = self._position.fighters[side], self._position.fighters[1 - side]
        if own.is_out:
            base = self._position.layout.bases[side]
            own.tile = base[0] if rival.occupies(base[1]) else base[1]
            own.health, own.is_out = constants.RESPAWN_HEALTH, False
            self._tell("respawn", side, own.tile)
        elif own.is_stunned:
            self._tell("trap_stun", side)
        own.is_stunned = False

    def _heal(self, side: i64) -> None:
        if self._actions[side] == HEAL:
            own = self._position.fighters[side]
            own.items[HEALS] -= 1
            own.health = min(FULL_HEALTH, own.health + constants.HEALING)
            self._tell("heal", side)

    def _scan(self, side: i64) -> None:
        if self._actions[side] != SCAN:
            return
        position, own = self._position, self._position.fighters[side]
        own.items[SCANS] -= 1
        traps: list[Trap] = []
        for trap in position.traps:
            is_found = trap.owner != side and distance(trap.tile, own.tile) <= SCAN_RANGE
            traps.append(Trap(trap.tile, trap.owner, trap.is_known or is_found))
            if is_found:
                self._tell("scan_trap", side, trap.tile)
        position.traps = traps
        finds_rival = distance(own.tile, position.fighters[1 - side].tile) <= SCAN_RANGE
        own.has_scanned_rival = own.has_scanned_rival or finds_rival
        self._tell("scan_opponent" if finds_rival else "scan", side)

    def _place(self, side: i64, kind: i64) -> None:
        position, action = self._position, self._actions[side]
        if kind_of(action) != kind:
            return
        reason, tile = placement_objection(position, side, action), target_of(action)
        if reason:
            self._tell("placement_failed", side, detail=reason)
            return
        position.fighters[side].items[item_for(action)] -= 1
        if kind == PLACE_TRAP:
            position.traps = [*position.traps, Trap(tile, side, False)]
            self._tell(PRIVATE, side, tile)
        else:
            position.walls = position.walls[:]
            position.walls[tile] = 1
            self._tell("wall_placed", side, tile)

    def _move_both(self) -> None:
        running = vec[i64]([0, 0])
        for side in range(_SIDES):
            running[side] = 0 if direction_of(self._actions[side]) == NOWHERE else 1
            if is_dash(self._actions[side]):
                self._position.fighters[side].items[DASHES] -= 1
        for step in (1, 2):
            blue_is_blocked = running[0] != 0 and self._is_blocked(0, running[1] != 0)
            red_is_blocked = running[1] != 0 and self._is_blocked(1, running[0] != 0)
            for side in range(_SIDES):
                if running[side]:
                    is_blocked = red_is_blocked if side else blue_is_blocked
                    running[side] = 1 if self._advance(side, step, is_blocked) else 0

    def _aim(self, side: i64) -> i64:
        return beside(self._position.fighters[side].tile, direction_of(self._actions[side]))

    def _is_blocked(self, side: i64, rival_moves: bool) -> bool:
        aim, fighters = self._aim(side), self._position.fighters
        if aim == NOWHERE or self._position.walls[aim]:
            return True
        if not rival_moves:
            return aim == fighters[1 - side].tile
        rivals_aim = self._aim(1 - side)
        swaps = aim == fighters[1 - side].tile and rivals_aim == fighters[side].tile
        return swaps or aim == rivals_aim

    def _advance(self, side: i64, step: i64, is_blocked: bool) -> bool:
        """Take one sub-step, and tell whether another follows."""
        position, own = self._position, self._position.fighters[side]
        dashes = is_dash(self._actions[side])
        if is_blocked:
            self._tell("move_blocked", side)
            if dashes:
                self.resolved[side] = WAIT
            return False
        tile = self._aim(side)
        self._tell("move", side, tile, step, "dash" if dashes else "")
        self.events[-1].origin, own.tile = own.tile, tile
        if position.layout.fire[tile]:
            self._damage[side] += constants.FIRE_DAMAGE
            self._tell("fire_damage", side, tile)
        if position.trap_owner(tile) != 1 - side:
            return dashes
        self._damage[side] += constants.TRAP_DAMAGE
        own.is_stunned, self.resolved[side] = True, WAIT
        self._tell("trap_triggered", side, tile)
        return False

    def _pick_up(self) -> None:
        position = self._position
        if position.carrier == NOBODY:
            position.carrier = position.sole_occupant(position.relic)
            if position.carrier != NOBODY:
                self._tell("relic_picked_up", position.carrier, position.relic)

    def _attack(self, side: i64) -> None:
        if self._actions[side] != ATTACK:
            return
        position, rival = self._position, self._position.fighters[1 - side]
        if distance(position.fighters[side].tile, rival.tile) != 1:
            self._tell("attack_miss", side)
            return
        amount = constants.AMBUSH_DAMAGE if self._was_in_bush[side] else constants.ATTACK_DAMAGE
        if position.carrier == 1 - side:
            amount += constants.CARRIER_DAMAGE
        self._damage[1 - side] += amount
        self._tell("attack", side, rival.tile, amount)

    def _take_damage(self, side: i64) -> None:
        if self._actions[side] == GUARD:
            self._damage[side] = max(0, self._damage[side] - constants.GUARDED)
        if self._damage[side] > 0:
            own = self._position.fighters[side]
            own.health = max(0, own.health - self._damage[side])
            self._tell("damage", side, own.tile, self._damage[side])

    def _drop(self) -> None:
        side = self._position.carrier
        if side == NOBODY:
            return
        is_forced = self._damage[side] >= constants.DROP_AT
        if is_forced or self._actions[side] == DROP_RELIC:
            self._let_go()
            cause = "damage" if is_forced else "choice"
            self._tell("relic_dropped", side, self._position.relic, detail=cause)

    def _let_go(self) -> None:
        position = self._position
        position.relic = position.fighters[position.carrier].tile
        position.carrier, position.dropped_in = NOBODY, position.turn

    def _fall(self, side: i64) -> None:
        own = self._position.fighters[side]
        if own.health == 0:
            own.is_out = True
            self._tell("knockout", side, own.tile)
            if self._position.carrier == side:
                self._let_go()

    def _collect_buffs(self) -> None:
        position = self._position
        for tile, buff in position.buffs:
            side = position.sole_occupant(tile)
            if side == NOBODY:
                continue
            own = position.fighters[side]
            if buff == constants.DASH_PACK:
                dashes = own.items[DASHES] + constants.PACK_DASHES
                own.items[DASHES] = min(constants.MOST_DASHES, dashes)
            else:
                own.health = FULL_HEALTH
            position.buffs = [each for each in position.buffs if each[0] != tile]
            self._tell("buff_picked_up", side, tile, detail=buff)

    def _conclude(self) -> None:
        position, side = self._position, self._position.carrier
        if side != NOBODY and position.fighters[side].tile in position.layout.bases[side]:
            position.winner = side
            self._tell("win", side)
        position.turn += 1
        if position.is_void():
            self._tell("turn_cap", NOBODY)
