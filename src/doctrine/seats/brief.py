"""All that a model is told. It is made from the plan alone, so it cannot hold a rival's secrets."""

import json
from collections.abc import Mapping
from typing import Any

from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knob, Knobs, describe, house_rules_told
from doctrine.match.pairs import Setting
from doctrine.match.plan import Plan
from doctrine.match.results import SCORE_PER_WIN
from doctrine.seats.accounts import account_of
from doctrine.sheets.sheet import TEXT_LIMITS

_GAMES_LISTED = 12
_AIM = "## Your aim\n\n"
_REPLY = "\n\n## Your reply"
_PAIRS = (
    "Your sheet plays many separate games, each against one rival. They come in pairs, with the "
    "same map and the sides swapped. You are rated on single games won, and a draw counts half. "
    "The margin of a win does not count. These maps are played about equally often:"
)


def write_brief(plan: Plan, seat: int, prompt: str) -> str:
    contest = {"The match": f"{_series(plan)}\n\n{_schedule(plan, seat)}"}
    return _compose(plan, contest, prompt)


def write_pair_brief(setting: Setting, prompt: str, report: str | None = None) -> str:
    """Brief a sheet for a league or the lab. The rivals and the number of games are not in it."""
    cards = [
        f"- {json.dumps(game_map.name)}: {setting.game.map_card(game_map, setting.options)}."
        for game_map in setting.maps
    ]
    terms = pair_options_told(setting.game, setting.options)
    contest = {"The contest": "\n".join([_PAIRS, "", *cards, *terms])}
    if report is not None:
        contest["Your sheet so far"] = report
    return _compose(setting, contest, prompt)


def with_aim(brief: str, prompt: str) -> str:
    """Put a seat's own prompt into a brief that was written with another."""
    before, after = brief.partition(_AIM)[0], brief.rpartition(_REPLY)[2]
    return f"{before}{_AIM}{prompt.strip()}{_REPLY}{after}"


def with_sections(brief: str, sections: Mapping[str, str]) -> str:
    """Put more sections into a brief, before its knobs."""
    before, knobs, after = brief.partition("## The knobs\n")
    return f"{before}{joined(sections)}\n{knobs}{after}"


def aim_of(brief: str) -> str:
    return brief.partition(_AIM)[2].rpartition(_REPLY)[0]


def _compose(terms: Plan | Setting, contest: dict[str, str], prompt: str) -> str:
    return joined(
        {
            **opening_section(terms.game),
            **rule_sections(terms.game, terms.options),
            "How games go": account_of(terms),
            **contest,
            **task_sections(terms.game, prompt),
        }
    )


def joined(sections: Mapping[str, str]) -> str:
    """Leave out the sections that are empty, but for the aim, which `with_aim` may fill."""
    kept = {title: text for title, text in sections.items() if text or title == "Your aim"}
    return "\n\n".join(f"## {title}\n\n{text}" for title, text in kept.items()) + "\n"


def opening_section(game: AnyGame) -> dict[str, str]:
    return {
        game.title: "You command one side by writing a sheet: a value for each knob below. A bot "
        "then plays every game from that one sheet. Each rival has the same bot and "
        "writes its own sheet; no side sees another's."
    }


def rule_sections(game: AnyGame, options: Knobs) -> dict[str, str]:
    rules = [f"- {rule}" for rule in house_rules_told(options)]
    opening = "These differ from the official game. The rules above give the numbers in force."
    return {
        "The game": game.brief(options),
        "House rules": "\n".join([opening, "", *rules]) if rules else "",
    }


def task_sections(game: AnyGame, prompt: str) -> dict[str, str]:
    knobs = describe(game.knobs)
    return {
        "The knobs": "\n".join(map(_knob, knobs.values())),
        "Your aim": prompt.strip(),
        "Your reply": (
            "Reply with one JSON object and nothing else, in this form:\n\n"
            '{"sheet": {"KNOB": VALUE, ...}, "notes": "...", "motto": "..."}\n\n'
            f'"sheet" sets all {len(knobs)} knobs by the names above. "notes" sums up your plan '
            f'for spectators in at most {TEXT_LIMITS["notes"]} characters, and "motto" is a '
            f"slogan of at most {TEXT_LIMITS['motto']}."
        ),
    }


def pair_options_told(game: AnyGame, options: Knobs) -> list[str]:
    meanings = describe(game.options)
    return [
        f"\nThe option {name} is {getattr(options, name)}: {meanings[name].meaning}"
        for name in game.pair_options
    ]


def _series(plan: Plan) -> str:
    if plan.stop_when_decided:
        length = f"a best of {plan.games}, which stops once a side cannot be caught on games won"
    else:
        length = "one game" if plan.games == 1 else f"{plan.games} games, all of them played"
    return (
        f"The match is {length}. Your score is {SCORE_PER_WIN} for each game that you win, plus "
        "your mean points over the games played. The highest score wins the match."
    )


def _schedule(plan: Plan, seat: int) -> str:
    listed = min(plan.games, max(_GAMES_LISTED, len(plan.maps)))
    lines = [
        f"- Game {number + 1}: you are side {plan.game.sides[plan.sides(number)[seat]]} on "
        f"{json.dumps(plan.map_of(number).name)}: {plan.card_of(number)}."
        for number in range(listed)
    ]
    if listed < plan.games:
        lines.append("- Later games go through the same maps in turn, and sides keep changing.")
    return "\n".join(lines)


def _knob(knob: Knob) -> str:
    head = f"- {knob.name} ({knob.allowed}; default {json.dumps(knob.default)}): {knob.meaning}"
    return "\n".join([head, *(f"  - {value}: {effect}" for value, effect in knob.choices.items())])


def _knob_schema(knob: Knob) -> dict[str, Any]:
    """An open bound becomes a closed one just inside it, which every provider takes."""
    schema: dict[str, Any] = {"type": knob.kind}
    if knob.choices:
        schema["enum"] = list(knob.choices)
    if knob.floor:
        schema["minimum"] = knob.low
    if knob.ceiling:
        schema["maximum"] = knob.high
    return schema


def reply_schema(game: AnyGame, bounds_text: bool = False) -> dict[str, Any]:
    """Give the strict form: closed objects, all required, and no keyword beyond bounds.

    Hosted APIs take no limit on text. Where one is taken, it keeps a small model from rambling
    until it is cut off.
    """

    def closed(properties: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    knobs = {name: _knob_schema(knob) for name, knob in describe(game.knobs).items()}
    texts = {
        name: {"type": "string"} | ({"maxLength": limit} if bounds_text else {})
        for name, limit in TEXT_LIMITS.items()
    }
    return closed({"sheet": closed(knobs), **texts})
