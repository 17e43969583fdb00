"""Measures the matchups with which a game's docs page shows that its sheet is worth thinking about.

They are listed in docs/metagame/GAME.toml, and `make metagame GAME=NAME` rewrites the page's table.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import random_values
from doctrine.kit.sim.random import Random, derive_seed
from doctrine.lab.evidence import Rate, fixed_rate
from doctrine.lab.trials import PlayPairs, read_setting
from doctrine.match.pairs import BareEntry, Setting
from doctrine.match.record import Record
from doctrine.seats.local import local_entry

RANDOM = "random"  # as a rival, another random sheet in each pair, and not that one seat
_STREAM = "metagame"  # which no search draws its seeds from


class Matchup(Record):
    """A sheet is written as a seat, such as `standard,haste=100`."""

    shows: str
    sheet: str
    against: str = ""  # without a rival, it is the first side's share in self-play
    maps: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # each is NAME=VALUE
    games: int = 200


def read_matchups(path: Path) -> list[Matchup]:
    listed = tomllib.loads(path.read_text(encoding="utf-8"))["matchups"]
    return [Matchup.model_validate(each, strict=False) for each in listed]


def read_sheet(game: AnyGame, written: str) -> BareEntry:
    return BareEntry.of(local_entry(game, written).settled(game))


def random_sheet(game: AnyGame, random: Random) -> BareEntry:
    return BareEntry(game.knobs(**random_values(game.knobs, random)).settled()[0].model_dump())


def measure(game_name: str, matchup: Matchup, play: PlayPairs) -> Rate:
    setting = read_setting(game_name, matchup.maps, matchup.options)
    sheet = read_sheet(setting.game, matchup.sheet)
    if not matchup.against:
        return _first_side(setting, sheet, matchup.games, play)
    rivals = zip(range(matchup.games // 2), _rivals(setting.game, matchup.against), strict=False)
    pairs = (setting.drawn_pair(sheet, rival, _STREAM, number) for number, rival in rivals)
    return fixed_rate([pair.score for pair in play(pairs)])


def _first_side(setting: Setting, sheet: BareEntry, games: int, play: PlayPairs) -> Rate:
    """A sheet's two games against itself are the same one, so each pair counts once."""
    pairs = (setting.drawn_pair(sheet, sheet, _STREAM, number) for number in range(games))
    results = (pair.games[0] for pair in play(pairs))
    first = setting.game.sides[0]
    scores = [0.5 if g.winner is None else float(g.sides[g.winner] == first) for g in results]
    return fixed_rate(scores).model_copy(update={"games": games})


def _rivals(game: AnyGame, written: str) -> Iterator[BareEntry]:
    random = Random(derive_seed(_STREAM, RANDOM))
    fixed = None if written == RANDOM else read_sheet(game, written)
    while True:
        yield fixed or random_sheet(game, random)
