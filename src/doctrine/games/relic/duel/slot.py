"""One side's place in the duel."""

from dataclasses import dataclass

from doctrine.games.relic.duel.orders import Order
from doctrine.kit.text import inert

_NAME_SHOWN = 60


@dataclass
class Slot:
    """Who holds a side, and what the holder has sent."""

    sheet_name: str | None = None  # if a sheet fills it, which is always joined and ready
    name: str | None = None
    is_left_over: bool = False  # the name is from an earlier series, so anyone may join
    is_ready: bool = False
    talk: str | None = None
    pending: Order | None = None
    pending_intent: str | None = None
    last_intent: str | None = None
    strikes: int = 0
    timed_out: bool = False

    @property
    def shown_name(self) -> str | None:
        return self.name and inert(self.name)[:_NAME_SHOWN]

    @property
    def is_open(self) -> bool:
        return self.name is None or self.is_left_over

    @property
    def has_acted(self) -> bool:
        return self.sheet_name is not None or self.pending is not None
