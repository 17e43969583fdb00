"""The measured account of how a game goes, for its brief. `make accounts` writes them."""

from importlib.resources import files

from doctrine._util.text import listed, spelt
from doctrine.kit.bundled import Bundled
from doctrine.match.pairs import Setting
from doctrine.match.plan import Plan
from doctrine.match.record import Record

_EFFECTS = "What each knob changes"


class Account(Record):
    """What `games/NAME/account.json` holds."""

    edition: str
    hashes: list[str]  # of the first games measured, by which a test knows that it is still true
    lines: list[str]


def read_account(game_name: str) -> Account:
    file = files(f"doctrine.games.{game_name}") / "account.json"
    return Account.model_validate_json(file.read_bytes())


def knob_effects(game_name: str) -> str:
    """Give the part of the account that is about the knobs."""
    _, opening, rest = "\n".join(read_account(game_name).lines).partition(_EFFECTS)
    return opening + rest


def account_of(terms: Plan | Setting) -> str:
    """Give nothing for another's game, or for an edition that was not measured."""
    game = terms.game
    if (
        not isinstance(game, Bundled)
        or (account := read_account(game.name)).edition != terms.edition
    ):
        return ""
    changed = [
        f"{name} {spelt(value)}"
        for name, value in terms.options.model_dump(exclude_defaults=True).items()
        if value != game.pair_options.get(name)
    ]
    text = "\n".join(account.lines)
    if changed:
        text += "\n\nThose games had the default options. "
        text += f"With {listed(changed)}, yours may differ."
    return text
