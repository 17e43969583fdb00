"""The command line that plays a replay's match again."""

import json
import shlex
from dataclasses import dataclass

from doctrine._util.text import spelt
from doctrine.kit.game import NETWORK, STANDARD, AnyGame
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry
from doctrine.match.opening import OpenReplay
from doctrine.match.plan import Plan, make_plan
from doctrine.seats.local import local_entry, shipped_names


@dataclass(frozen=True)
class Rematch:
    """The command and the files that play a replay's match again."""

    command: str
    sheets: dict[str, str]  # the files that it needs, by name
    maps: dict[str, int]  # likewise, with each one's place among the replay's maps
    weights: dict[str, int]  # likewise, with each one's seat


def rematch(opened: OpenReplay) -> Rematch:
    plan = opened.plan
    words = ["doctrine", "match", plan.game.name]
    sheets, weights, own_chassis = {}, {}, []
    for seat, entry in enumerate(opened.entries):
        own_chassis += chassis_flag(plan.game, seat, entry.chassis_name, plan.edition)
        name = _shipped_name(plan, entry)
        if entry.chassis == NETWORK:
            name = f"weights{seat}.json"
            weights[name] = seat
        elif name is None:
            name = f"seat{seat}.json"
            sheets[name] = json.dumps(entry.sheet.model_dump(include={"game", "sheet"}))
        words.append(name + "".join(f"@{key}={spelt(v)}" for key, v in entry.options.items()))
    words += ["--seed", str(plan.seed)]
    maps = {}
    games = None if plan.stop_when_decided else plan.games
    if plan.maps != make_plan(plan.game, plan.seats, plan.seed, games=games).maps:
        for index, game_map in enumerate(plan.maps):
            named = plan.game.named_map(game_map.name) == game_map
            words += ["--map", game_map.name if named else f"map{index}.json"]
            if not named:
                maps[words[-1]] = index
    if games is not None:
        words += ["--games", str(games)]
    for name, value in plan.options.model_dump(exclude_defaults=True).items():
        words += ["--option", f"{name}={value}"]
    return Rematch(shlex.join(words + own_chassis), sheets, maps, weights)


def chassis_flag(game: AnyGame, seat: int, chassis: str, edition: str) -> list[str]:
    """Give the words that seat this chassis again, if `match` would choose another."""
    editions = editions_of(game)
    named = chassis if ":" in chassis or chassis in editions else edition
    is_needed = named != game.chassis_version() and (":" in named or named in editions)
    return ["--chassis", f"{seat}={named}"] if is_needed else []


def _shipped_name(plan: Plan, entry: Entry) -> str | None:
    name = entry.name.partition("@")[0]
    if name not in shipped_names(plan.game):
        return None
    shipped = local_entry(plan.game, name)
    is_flagged = ":" in entry.chassis_name or entry.chassis in editions_of(plan.game)
    chassis = STANDARD if is_flagged else entry.chassis
    return name if (shipped.sheet, shipped.chassis) == (entry.sheet, chassis) else None
