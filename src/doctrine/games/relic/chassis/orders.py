"""A relic sheet in the form that the hot code reads."""

from typing import final

from mypy_extensions import i64


@final
class Orders:
    """A side's sheet, as the numbers that its player reads."""

    def __init__(
        self,
        *,
        haste: i64,
        aggression: i64,
        caution: i64,
        ambush: i64,
        trapping: i64,
        walling: i64,
        scanning: i64,
        thrift: i64,
        wariness: i64,
    ) -> None:
        self.haste = haste
        self.aggression = aggression
        self.caution = caution
        self.ambush = ambush
        self.trapping = trapping
        self.walling = walling
        self.scanning = scanning
        self.thrift = thrift
        self.wariness = wariness
