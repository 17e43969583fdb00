"""python -m tools.accounts [GAME...] writes each game's account.json."""

import sys
from pathlib import Path

from doctrine._util import native
from doctrine._util.files import write_atomically
from doctrine.batch.pool import Pool, open_pool
from doctrine.seats.accounts import Account
from tools.accounts.survey import Survey
from tools.accounts.wording import account_lines
from tools.kept_pairs import keeping_pairs


def _write(name: str, pool: Pool) -> None:
    with keeping_pairs(name, pool) as play:
        survey = Survey.read(name, play)
        lines = list(account_lines(survey))
        account = Account(edition=survey.setting.edition, hashes=survey.hashes(), lines=lines)
    path = native.PACKAGE / "games" / name / "account.json"
    write_atomically(path, account.model_dump_json(indent=1) + "\n")
    print("\n".join([f"# {name}", *lines]), flush=True)


if __name__ == "__main__":
    with open_pool() as workers:
        for game in sys.argv[1:] or sorted(p.stem for p in Path(__file__).parent.glob("*.toml")):
            _write(game, workers)
