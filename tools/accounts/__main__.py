"""python -m tools.accounts [GAME...] writes each game's account.json."""

import shelve
import sys
from collections.abc import Iterable, Iterator, MutableMapping
from pathlib import Path

from doctrine._util import native
from doctrine._util.files import write_atomically
from doctrine.batch.pool import Pool, open_pool
from doctrine.lab.trials import PlayPairs
from doctrine.match.pairs import Pair, PlayedPair
from doctrine.match.record import key_of
from doctrine.seats.accounts import Account
from tools.accounts.survey import Survey
from tools.accounts.wording import account_lines


def _remembering(pool: Pool, kept: MutableMapping[str, PlayedPair]) -> PlayPairs:
    """Let a run that was stopped, or an outline that was edited, play only what is new."""

    def play(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        keyed = {key_of(pair.setting.model_dump(), *pair[1:]): pair for pair in pairs}
        new = [key for key in keyed if key not in kept]
        kept.update(zip(new, pool.play(map(keyed.__getitem__, new)), strict=True))
        return (kept[key] for key in keyed)

    return play


def _write(name: str, pool: Pool) -> None:
    folder = native.PACKAGE / "games" / name
    cache = Path("build/accounts", f"{name}-{native.source_digest(sorted(folder.rglob('*.py')))}")
    cache.parent.mkdir(parents=True, exist_ok=True)
    with shelve.open(cache.as_posix()) as kept:
        survey = Survey.read(name, _remembering(pool, kept))
        lines = list(account_lines(survey))
        account = Account(edition=survey.setting.edition, hashes=survey.hashes(), lines=lines)
    write_atomically(folder / "account.json", account.model_dump_json(indent=1) + "\n")
    print("\n".join([f"# {name}", *lines]), flush=True)


if __name__ == "__main__":
    with open_pool() as workers:
        for game in sys.argv[1:] or sorted(p.stem for p in Path(__file__).parent.glob("*.toml")):
            _write(game, workers)
