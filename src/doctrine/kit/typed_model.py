"""Parts for pydantic models of files that people type: any letter case, and no silent misread."""

from typing import Annotated

from pydantic import AllowInfNan, BaseModel, BeforeValidator, ConfigDict, model_validator

from doctrine._util.text import did_you_mean, find_name, folded, quoted
from doctrine._util.typed_json import Members


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("write a number")
    return value


def listed(*names: str) -> BeforeValidator:
    """Have a tuple that is written as something else say what form it takes."""

    def check(value: object) -> object:
        if not isinstance(value, list | tuple):
            raise ValueError(f"write a list, as [{', '.join(names)}]")
        return value

    return BeforeValidator(check)


Number = Annotated[int, BeforeValidator(_refuse_boolean)]
Real = Annotated[float, AllowInfNan(False), BeforeValidator(_refuse_boolean)]
Word = BeforeValidator(lambda value: folded(value) if isinstance(value, str) else value)


class TypedModel(BaseModel):
    """A model whose members may be typed in any letter case, and never twice."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _read_names(cls, data: object) -> object:
        if isinstance(data, cls):
            return data
        if not isinstance(data, dict):
            needed = [name for name, field in cls.model_fields.items() if field.is_required()]
            members_wanted = ", ".join(f'"{name}": ...' for name in needed or cls.model_fields)
            raise ValueError(f"write an object, such as {{{members_wanted}}}")
        members = {}
        for typed, value in data.pairs if isinstance(data, Members) else data.items():
            name = find_name(typed, cls.model_fields)
            if name is None:
                hint = did_you_mean(typed, cls.model_fields)
                known = ", ".join(cls.model_fields)
                raise ValueError(f"{quoted(typed)} is none of {known}.{hint}")
            if name in members:
                raise ValueError(f"{name} is given more than once; keep one.")
            members[name] = value
        return members
