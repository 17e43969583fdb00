"""All that the page says in words and numbers, as JSON data. Every list is in seat order."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from doctrine._util.text import inert, inert_lines
from doctrine.kit.game import FAULT
from doctrine.kit.knobs import house_rules_told
from doctrine.kit.scene import Mark, Scene
from doctrine.match import story
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.opening import OpenReplay
from doctrine.match.playback import departure_warning
from doctrine.match.results import GameResult
from doctrine.viewer.checks import checks_made
from doctrine.viewer.comparison import chassis_remark, compare_sheets
from doctrine.viewer.filming import SHARE_SCALE, FilmedGame

_FAULT_MARK = Mark("Illegal action", "minor")


def match_document(opened: OpenReplay, filmed: Sequence[FilmedGame]) -> dict[str, Any]:
    plan, results = opened.plan, opened.replay.results
    names = distinct_names([inert(entry.name) for entry in opened.entries])
    games = [_game(opened, names, game) for game in filmed]
    if len(filmed) == len(results.games) and plan.stop_when_decided:
        # Tabs for only the games that were played would give the result away.
        games += [_heading(opened, number) for number in range(len(filmed), plan.games)]
    return {
        "title": plan.game.title,
        "seed": str(plan.seed),
        "edition": inert(plan.edition) if plan.game.editions() else None,
        "houseRules": house_rules_told(plan.options),
        "seats": [_seat(name, entry) for name, entry in zip(names, opened.entries, strict=True)],
        "sideNames": plan.game.scene.side_labels or plan.game.sides,
        "knobs": [asdict(row) for row in compare_sheets(opened)],
        "scene": _scene(plan.game.scene),
        "isExcerpt": len(filmed) < len(results.games),
        "lastGame": len(results.games),
        "verdict": story.match_verdict(names, results),
        "checks": [check._asdict() for check in checks_made(opened, len(filmed))],
        "games": games,
    }


def _seat(name: str, entry: Entry) -> dict[str, Any]:
    return {
        "name": name,
        "model": inert(entry.model or ""),
        "chassis": chassis_remark(entry, inert),
        "motto": inert(entry.sheet.motto),
        "notes": inert_lines(entry.sheet.notes),
        "repairs": [inert(repair) for repair in entry.repairs],
        "fallback": None if entry.fallback is None else inert(entry.fallback),
        "brief": inert_lines(entry.brief or ""),
        "replies": [inert_lines(reply) for reply in entry.replies],
    }


def _scene(scene: Scene[Any]) -> dict[str, Any]:
    return {
        "layers": scene.layers,
        "details": scene.details,
        "figures": scene.figures,
        "gauges": [gauge.label for gauge in scene.gauges],
        "pace": scene.pace,
        "shareScale": SHARE_SCALE,
        "facts": scene.facts(),
    }


def _deciding_counts(scene: Scene[Any], result: GameResult) -> list[dict[str, Any]]:
    """A result from other rules may lack a statistic."""
    return [
        {"name": count.label, "totals": [stats[count.statistic] for stats in result.stats]}
        for count in scene.deciding.get(result.end_reason, ())
        if all(count.statistic in stats for stats in result.stats)
    ]


def _heading(opened: OpenReplay, number: int) -> dict[str, Any]:
    return {"number": number + 1, "map": inert(opened.plan.map_of(number).name)}


def _game(opened: OpenReplay, names: Sequence[str], filmed: FilmedGame) -> dict[str, Any]:
    game, played_back = opened.plan.game, filmed.played_back
    result, departure = played_back.result, played_back.departure
    marks = {FAULT: _FAULT_MARK, **game.scene.marks}
    reasons = [*story.widest_lead(names, result), *story.headlines(game, names, played_back.events)]
    places = dict(enumerate(filmed.places))
    return _heading(opened, filmed.number) | {
        "card": opened.plan.card_of(filmed.number),
        "width": filmed.width,
        "height": filmed.height,
        "frames": filmed.frames,
        "sides": opened.plan.sides(filmed.number),
        "scoreParts": filmed.score_parts,
        "events": [
            {
                "round": event.round,
                "seat": event.seat,
                "text": inert(event.told(names)),
                "mark": asdict(marks[event.kind]) if event.kind in marks else None,
                "place": places.get(index),
            }
            for index, event in enumerate(played_back.events)
        ],
        "warning": departure
        and {"round": departure.round, "text": departure_warning(opened, departure)},
        "end": {
            "winner": result.winner,
            "rounds": result.rounds,
            "verdict": story.game_verdict(names, result),
            "ending": story.ending(game, result),
            "reasons": [inert(reason) for reason in reasons],
            "counts": _deciding_counts(game.scene, result),
            "points": result.points,
            "parts": [part.model_dump() | {"name": inert(part.name)} for part in result.shares],
        },
    }
