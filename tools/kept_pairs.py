"""Keeps played pairs on disk, so that a run that was stopped or edited plays only what is new."""

import shelve
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from doctrine._util import native
from doctrine.batch.pool import Pool
from doctrine.lab.trials import PlayPairs
from doctrine.match.pairs import Pair, PlayedPair
from doctrine.match.record import key_of


@contextmanager
def keeping_pairs(game: str, pool: Pool) -> Iterator[PlayPairs]:
    """What is kept holds until the source of the game or of the kit changes."""
    folders = native.PACKAGE / "games" / game, native.PACKAGE / "kit"
    digest = native.source_digest(sorted(p for each in folders for p in each.rglob("*.py")))
    path = Path("build/pairs", f"{game}-{digest}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with shelve.open(path.as_posix()) as kept:

        def play(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
            keyed = {key_of(pair.setting.model_dump(), *pair[1:]): pair for pair in pairs}
            new = [key for key in keyed if key not in kept]
            kept.update(zip(new, pool.play(map(keyed.__getitem__, new)), strict=True))
            return (kept[key] for key in keyed)

        yield play
