"""All that a player is given in a turn, and how it answers."""

from typing import final

from mypy_extensions import i64

from doctrine.games.relic.rules.constants import EVENTS_SEEN, WAIT
from doctrine.games.relic.rules.position import Position
from doctrine.games.relic.rules.turn import Happening, Turn
from doctrine.games.relic.rules.validity import legal_actions, objection


@final
class Controller:
    """It holds no reference to the true position."""

    def __init__(self, position: Position, side: i64, events: list[Happening]) -> None:
        self.id = side
        self.round = position.turn
        self.seen = position.as_seen_by(side)
        self.legal = legal_actions(position.as_it_appears(side), side)
        self.events = [each for each in events if each.is_seen_by(side)][-EVENTS_SEEN:]
        self.action = WAIT
        self.intent: i64 = 0

    def imagine(self, position: Position, own: i64, rivals: i64) -> Position:
        """Give what would come of two actions in a position of the player's own making."""
        later = position.copy()
        (Turn(later, rivals, own) if self.id else Turn(later, own, rivals)).resolve()
        return later

    def would_allow(self, position: Position, side: i64, action: i64) -> bool:
        return not objection(position, side, action)
