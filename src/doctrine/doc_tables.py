"""The tables of a game's docs page, which come from the code. `make docs` refreshes them."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from doctrine.catalog import all_map_names, game_names, load_game, load_map
from doctrine.files import write_atomically
from doctrine.game import AnyGame
from doctrine.knobs import Knob, describe


def refreshed(page: str, game: AnyGame) -> str:
    """Rewrite what stands between each `<!-- NAME -->` and its `<!-- end -->`."""
    tables = {
        "knobs": _table(
            ("knob", "default", "values and effect"), map(_knob_row, describe(game.knobs).values())
        ),
        "maps": _table(
            ("map", "card"), ((n, load_map(game, n).card()) for n in all_map_names(game))
        ),
        "statistics": _table(("statistic", "meaning"), game.statistics.items()),
        "endings": _table(("end reason", "why the winner won"), game.endings.items()),
    }
    return re.sub(
        r"<!-- (\w+) -->\n.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{tables[found[1]]}\n<!-- end -->",
        page,
        flags=re.DOTALL,
    )


def _knob_row(knob: Knob) -> tuple[str, str, str]:
    values = [f"<br>`{value}`: {effect}" for value, effect in knob.choices.items()]
    effect = knob.meaning + ("".join(values) or f"<br>Write {knob.allowed}.")
    return knob.name, "`" + json.dumps(knob.default).strip('"') + "`", effect


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *([f"`{name}`", *rest] for name, *rest in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


if __name__ == "__main__":
    for name in game_names():
        path = Path(sys.argv[1], f"{name}.md")
        write_atomically(path, refreshed(path.read_text(encoding="utf-8"), load_game(name)))
