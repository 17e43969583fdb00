"""The games from which an account is made."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from doctrine.kit.game import STANDARD
from doctrine.kit.knobs import Value
from doctrine.kit.sim.random import derive_seed
from doctrine.lab.trials import PlayPairs, read_setting
from doctrine.match.course import Course
from doctrine.match.pairs import BareEntry, Pair, Setting
from doctrine.match.record import Record
from doctrine.match.results import GameResult
from tools.metagame import read_sheet

_PROOFS = 3  # pairs of each kind


class Choice(Record):
    """Some values of one knob, and the figures in which they show.

    A figure is a statistic at the game's end, `NAME@ROUND`, `rival NAME`, or `rounds`.
    """

    knob: str
    values: list[Value]
    figures: list[str]
    given: str = ""  # another knob's value, without which this one does nothing


class Outline(Record):
    """What one game's account tells."""

    pairs: int  # of random sheets
    pairs_a_value: int
    rounds: list[int]
    firsts: dict[str, str]  # kinds of event, and the words for them
    choices: list[Choice]
    labels: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)


class Seen(NamedTuple):
    """One game, from one seat."""

    result: GameResult
    course: Course
    seat: int


@dataclass(frozen=True)
class Survey:
    """Plays the games. Every sheet meets the same random rivals, on the same maps and seeds."""

    setting: Setting
    outline: Outline
    play: PlayPairs

    @classmethod
    def read(cls, game: str, play: PlayPairs) -> "Survey":
        text = (Path(__file__).parent / f"{game}.toml").read_text(encoding="utf-8")
        outline = Outline.model_validate(tomllib.loads(text), strict=False)
        return cls(read_setting(game, (), ()), outline, play)

    def _pairs(self, sheet: str | None) -> Iterator[Pair]:
        def drawn(*labels: int | str) -> BareEntry:
            return read_sheet(setting.game, f"random{derive_seed('account', *labels)}")

        setting = self.setting
        for n in range(self.outline.pairs):
            own = drawn("own", n) if sheet is None else read_sheet(setting.game, sheet)
            map_text, seed = setting.map_texts[n % len(setting.maps)], derive_seed("account", n)
            yield Pair(setting.stored, map_text, seed, own, drawn("rival", n), is_watched=True)

    def games(self, sheet: str | None, pairs: int) -> list[Seen]:
        """Without a sheet, that side's is random too."""
        return [
            Seen(result, course, seat)
            for pair in self.play(islice(self._pairs(sheet), pairs))
            for seat, (result, course) in enumerate(
                zip(pair.games, pair.courses or (), strict=True)
            )
        ]

    def hashes(self) -> list[str]:
        """Give those of a few games, which change if play does."""
        return [each.result.hash for s in (STANDARD, None) for each in self.games(s, _PROOFS)]
