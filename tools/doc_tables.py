"""The tables of a game's docs page, which come from the code.

`make docs` refreshes those that take no time, and `make metagame` the one that is measured.
"""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from doctrine._util.files import write_atomically
from doctrine.batch.pool import open_pool
from doctrine.games import all_map_names, game_names, load_game, load_map
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knob, describe
from doctrine.lab.evidence import Rate
from tools.kept_pairs import keeping_pairs
from tools.metagame import RANDOM, Matchup, measure, read_matchups


def refreshed(page: str, game: AnyGame) -> str:
    tables = {
        "knobs": _table(
            ("knob", "default", "values and effect"), map(_knob_row, describe(game.knobs).values())
        ),
        "house rules": _table(
            ("house rule", "official", "range", "meaning"),
            (
                (f"`{each.name}`", str(each.default), f"{each.low} to {each.high}", each.meaning)
                for each in describe(game.options).values()
                if each.is_house_rule
            ),
        ),
        "maps": _glossary(
            ("map", "card"), {name: load_map(game, name).card() for name in all_map_names(game)}
        ),
        "statistics": _glossary(("statistic", "meaning"), game.statistics),
        "endings": _glossary(("end reason", "what decided the game"), game.endings),
    }
    return _with_tables(page, tables)


def remeasured(page: str, game: AnyGame, matchups: Sequence[Matchup]) -> str:
    rows = []
    with open_pool() as pool, keeping_pairs(game.name, pool) as play:
        for matchup in matchups:
            rows.append(matchup_row(game, matchup, measure(game.name, matchup, play)))
            print(" | ".join(rows[-1]), flush=True)
    terms = "maps and options" if any(each.options for each in matchups) else "maps"
    headers = ("shows", "sheet", "against", terms, "wins in %", "games")
    return _with_tables(page, {"metagame": _table(headers, rows)})


def matchup_row(game: AnyGame, matchup: Matchup, rate: Rate) -> tuple[str, ...]:
    rivals = {"": f"itself, as {game.sides[0]}", RANDOM: "random sheets"}
    return (
        matchup.shows,
        f"`{matchup.sheet}`",
        rivals.get(matchup.against, f"`{matchup.against}`"),
        ", ".join([*matchup.maps, *(f"`{option}`" for option in matchup.options)]),
        f"{100 * rate.win_rate:.0f} ({100 * rate.low:.0f} to {100 * rate.high:.0f})",
        f"{rate.games:,}",
    )


def _with_tables(page: str, tables: Mapping[str, str]) -> str:
    """Rewrite what stands between each `<!-- NAME -->` and its `<!-- end -->`."""
    return re.sub(
        rf"<!-- ({'|'.join(tables)}) -->\n.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{tables[found[1]]}\n<!-- end -->",
        page,
        flags=re.DOTALL,
    )


def _knob_row(knob: Knob) -> tuple[str, str, str]:
    values = [f"<br>`{value}`: {effect}" for value, effect in knob.choices.items()]
    effect = knob.meaning + ("".join(values) or f"<br>Write {knob.allowed}.")
    return f"`{knob.name}`", "`" + json.dumps(knob.default).strip('"') + "`", effect


def _glossary(headers: Sequence[str], meanings: Mapping[str, str]) -> str:
    return _table(headers, ((f"`{name}`", meaning) for name, meaning in meanings.items()))


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _main(folder: Path, measured: Sequence[str]) -> None:
    for name in measured or game_names():
        path, game = folder / f"{name}.md", load_game(name)
        page = refreshed(path.read_text(encoding="utf-8"), game)
        if measured:
            page = remeasured(page, game, read_matchups(folder / "metagame" / f"{name}.toml"))
        write_atomically(path, page)


if __name__ == "__main__":
    _main(Path(sys.argv[1]), sys.argv[2:])
