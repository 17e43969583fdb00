"""A model seat: who is asked, and with what aim."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from doctrine._util.text import find_name, inert, quoted
from doctrine.errors import UsageError
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.kit.knobs import describe
from doctrine.seats.local import is_file
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt
from doctrine.seats.providers.mock import mock_name
from doctrine.seats.rung import Rung, check_model

_PROMPT_MARK = re.compile(r"@(?!\d{8}$)(?=[^@]*$)")  # Vertex writes a model's date after an @


@dataclass(frozen=True)
class Policy:
    """A model seat: a prompt, the model to ask, and those to fall back on."""

    name: str
    prompt: str
    rungs: list[Rung]

    def alone(self) -> "Policy":
        """Give the policy without its ladder."""
        return replace(self, rungs=self.rungs[:1])


def names_a_model(typed: str, folder: Path = Path()) -> bool:
    if re.match(r"[A-Za-z][\w-]+:", typed) is None:
        return False
    return not any(is_file(folder / name) for name in (typed, typed.partition(",")[0]))


def parse_model_seat(game: AnyGame, typed: str, folder: Path = Path()) -> Policy:
    """Read PROVIDER:MODEL, or PROVIDER:MODEL@PROMPT."""
    model, prompt = [*_PROMPT_MARK.split(typed), DEFAULT_PROMPT][:2]
    _refuse_changes(game, typed, model if is_file(folder / prompt) else typed)
    try:
        rung = for_game(game, Rung(model=check_model(model)))
    except ValueError as error:
        raise UsageError(f"{quoted(typed)}: {error}") from error
    name = rung.model if rung.is_mock else rung.model_id
    label = "" if prompt == DEFAULT_PROMPT else f"@{Path(prompt).stem}"
    return Policy(inert(name + label), load_prompt(game, prompt, folder), [rung])


def _refuse_changes(game: AnyGame, typed: str, searched: str) -> None:
    """A model's id may hold commas, so only the name of a knob or a setting counts as a change."""
    for written in re.findall(r",([^,=]*)=", searched):
        if knob := find_name(written, describe(game.knobs)):
            raise UsageError(
                f"{quoted(typed)}: a model writes its own sheet, so its seat cannot set {knob}. "
                f"Ask for that in a prompt, or change a sheet, as in {STANDARD},{knob}=VALUE."
            )
        if member := find_name(written, Rung.model_fields):
            raise UsageError(f"{quoted(typed)}: set {member} in a policy file, and seat that.")


def for_game(game: AnyGame, rung: Rung) -> Rung:
    """Check that the game has this mock, if it is one, and spell its name as the game does."""
    if not rung.is_mock:
        return rung
    return rung.model_copy(update={"model": f"mock:{mock_name(game, rung.model_id)}"})
