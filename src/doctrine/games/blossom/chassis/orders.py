"""A blossom sheet in the form that the hot code reads."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_OVERLAY_WORTHS: Final = {"never": -1_000_000, "for_gain": -400, "always": 300}


@final
class Orders:
    """A side's sheet, as the numbers that its strategy reads."""

    def __init__(
        self,
        *,
        circles: i64,
        cuts: i64,
        tentacles: i64,
        opportunism: i64,
        advance: i64,
        solidity: i64,
        home_guard: i64,
        overlays: str,
    ) -> None:
        styles = [int(circles), int(cuts), int(tentacles)]
        strongest = max(styles)
        shares = [100 * style // strongest if strongest else 100 for style in styles]
        self.styles = vec[i64](shares)  # by rule, in percent of the strongest
        self.worths = vec[i64](
            [share + (100 - share) * int(opportunism) // 100 for share in shares]
        )
        self.advance = advance
        self.solidity = solidity
        self.home_guard = home_guard
        self.overlay: i64 = _OVERLAY_WORTHS[overlays]
