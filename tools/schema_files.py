"""The JSON Schemas of our formats. `make schemas` writes them into schemas/."""

import sys
from pathlib import Path
from typing import Any

from doctrine._util.files import write_atomically
from doctrine.exam.export import Export
from doctrine.exam.suite import Suite
from doctrine.games import game_names, load_game
from doctrine.league.file import LeagueFile
from doctrine.match.replay import Replay
from doctrine.match.results import PrintedResults
from doctrine.sheets.sheet import schema_text, sheet_schema, sheet_schema_name

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def all_schemas() -> dict[str, dict[str, Any]]:
    return {
        "exam-export.schema.json": _DIALECT | Export.model_json_schema(),
        "exam-suite.schema.json": _DIALECT | Suite.model_json_schema(),
        "league.schema.json": _DIALECT
        | LeagueFile.model_json_schema()
        | {"required": ["games", "entrants"], "additionalProperties": False},
        "replay.schema.json": _DIALECT | Replay.model_json_schema(),
        "results.schema.json": _DIALECT | PrintedResults.model_json_schema(),
        **{sheet_schema_name(name): sheet_schema(load_game(name)) for name in game_names()},
    }


if __name__ == "__main__":
    for file_name, schema in all_schemas().items():
        write_atomically(Path(sys.argv[1], file_name), schema_text(schema))
