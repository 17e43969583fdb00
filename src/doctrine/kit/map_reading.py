"""JSON data becomes a game's map, or a refusal that lists its problems."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from doctrine._util.files import validation_problems
from doctrine.errors import MapError

ModelT = TypeVar("ModelT", bound=BaseModel)
_PROBLEMS_SHOWN = 12


def validated_map(model: type[ModelT], document: object, source: str, game: str) -> ModelT:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise MapError(f"{source} is not a {game} map:", validation_problems(error)) from error


def refuse_unplayable(source: str, problems: Iterable[str]) -> None:
    if found := list(islice(problems, _PROBLEMS_SHOWN)):
        raise MapError(f"{source} cannot be played:", found)
