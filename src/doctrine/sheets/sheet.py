"""The applied sheet, its seal and its schema."""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from doctrine._util.files import readable_json
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knobs, Value

SHEET_FORMAT = 1
TEXT_LIMITS = {"notes": 280, "motto": 48}


class Sheet(BaseModel):
    """A value for every knob of one game, with notes and a motto."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    game: str
    sheet: dict[str, Value]
    notes: str = Field("", max_length=TEXT_LIMITS["notes"])
    motto: str = Field("", max_length=TEXT_LIMITS["motto"])

    def knobs(self, game: AnyGame) -> Knobs:
        knobs: Knobs = game.knobs.model_validate(self.sheet)
        return knobs

    def seal(self, salt: str = "") -> str:
        canonical = json.dumps(self.model_dump(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256((salt + canonical).encode(errors="surrogatepass")).hexdigest()


def make_sheet(game: AnyGame, values: dict[str, Value], notes: str = "", motto: str = "") -> Sheet:
    """Fill in the missing knobs with their defaults."""
    return Sheet(game=game.name, sheet=game.knobs(**values).model_dump(), notes=notes, motto=motto)


def sheet_text(sheet: Sheet, origin: dict[str, Any]) -> str:
    return readable_json(sheet.model_dump() | {"origin": origin})


def sheet_schema(game: AnyGame) -> dict[str, Any]:
    knobs = game.knobs.model_json_schema()
    envelope = {
        "$schema": {"type": "string"},
        "format": {"const": SHEET_FORMAT},
        "game": {"const": game.name},
        "origin": {"description": "How the sheet came about. It has no effect on play."},
        **{name: {"type": "string", "maxLength": limit} for name, limit in TEXT_LIMITS.items()},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A sheet for {game.title}",
        "type": "object",
        "properties": {**envelope, "sheet": knobs},
        # Without "sheet", the knobs stand bare beside the other members.
        "if": {"required": ["sheet"]},
        "then": {"propertyNames": {"enum": [*envelope, "sheet"]}},
        "else": {
            "properties": knobs["properties"],
            "propertyNames": {"enum": [*envelope, *knobs["properties"]]},
        },
    }


def sheet_schema_name(game: str) -> str:
    return f"{game}.sheet.schema.json"


def schema_text(schema: dict[str, Any]) -> str:
    return json.dumps(schema, indent=2) + "\n"
