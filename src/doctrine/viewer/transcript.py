"""A match as Markdown, for a person or a model to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from doctrine._util.text import inert_lines, plural
from doctrine.errors import ReplayError
from doctrine.kit.game import FAULT, PERSON
from doctrine.kit.knobs import house_rules_told
from doctrine.kit.scene import Scene, TextBoard
from doctrine.match import story
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import OpenReplay
from doctrine.match.playback import departure_warning, play_back
from doctrine.match.results import SCORE_PER_WIN, GameResult, KeyEvent
from doctrine.viewer.checks import checks_made
from doctrine.viewer.comparison import chassis_remark, compare_sheets
from doctrine.viewer.markdown import block, bullets, literal, table
from doctrine.viewer.rematch import rematch


def write_transcript(opened: OpenReplay, numbers: Sequence[int]) -> str:
    plain_names = distinct_names([entry.name for entry in opened.entries])
    names = [literal(name) for name in plain_names]
    paragraphs = [
        *_header(opened, names),
        *map(str, checks_made(opened, len(numbers))),
        *_rematch(opened),
        *_result(opened, names),
        *_sheets(opened, names),
    ]
    for number in numbers:
        paragraphs += _game(opened, number, names, plain_names)
    return "\n\n".join(paragraphs) + "\n"


def _header(opened: OpenReplay, names: Sequence[str]) -> Iterator[str]:
    plan, replay = opened.plan, opened.replay
    maps = dict.fromkeys(game.map for game in replay.results.games)
    yield f"# {plan.game.title}: {' vs '.join(names)}"
    yield bullets(
        [
            f"Seed: {plan.seed}",
            f"Maps: {', '.join(map(literal, maps))}",
            *(
                f"Seat {seat}: {name}{_origin(entry)}"
                for seat, (name, entry) in enumerate(zip(names, opened.entries, strict=True))
            ),
            f"Rules version {replay.rules_version}, chassis version {literal(replay.edition)}",
            *(f"House rule: {rule}" for rule in house_rules_told(plan.options)),
        ]
    )


def _rematch(opened: OpenReplay) -> Iterator[str]:
    plan = opened.plan
    if plan.fixed_sides or any(entry.chassis == PERSON for entry in opened.entries):
        return
    again = rematch(opened)
    yield "To play it again:"
    yield block([again.command], "sh")
    if plan.edition not in editions_of(plan.game):
        yield "This release has another chassis version, so those games may go differently."
    for name, sheet in again.sheets.items():
        yield f"where `{name}` holds"
        yield block([sheet], "json")
    for name, index in again.maps.items():
        yield f"where `{name}` holds the replay's `maps[{index}]`."
    for name, seat in again.weights.items():
        yield f'where `{name}` holds `{{"weights": ...}}` with `seats[{seat}].weights`.'


def _origin(entry: Entry) -> str:
    author = entry.model and f"written by {literal(entry.model)}"
    return "".join(f", {part}" for part in (author, chassis_remark(entry, literal)) if part)


def _result(opened: OpenReplay, names: Sequence[str]) -> Iterator[str]:
    results = opened.replay.results
    yield "## Result"
    yield story.match_verdict(names, results)
    yield table(
        ["seat", "games won", f"score ({SCORE_PER_WIN} a win, plus mean points)"],
        zip(
            names,
            map(str, story.games_won(results)),
            (f"{score:,.1f}" for score in results.scores),
            strict=True,
        ),
    )


def _sheets(opened: OpenReplay, names: Sequence[str]) -> Iterator[str]:
    yield "## Sheets"
    yield table(
        ["knob", *names, "differs"],
        (
            [f"`{row.name}`", *(f"`{s.value}`" for s in row.seats), "yes" if row.differs else ""]
            for row in compare_sheets(opened)
        ),
    )
    for name, entry in zip(names, opened.entries, strict=True):
        remarks = [
            ("motto", entry.sheet.motto),
            ("notes", entry.sheet.notes),
            ("FALLBACK to the standard sheet", entry.fallback),
            *(("repair", repair) for repair in entry.repairs),
        ]
        if lines := [f"{name} {what}: {literal(text)}" for what, text in remarks if text]:
            yield bullets(lines)
        for count, reply in enumerate(entry.replies, start=1):
            yield f"Reply {count} of {name}:"
            # The margin keeps a reply from passing for a line of the transcript.
            yield block(f"> {line}" for line in inert_lines(reply).split("\n"))


def _game(
    opened: OpenReplay, number: int, names: Sequence[str], plain_names: Sequence[str]
) -> Iterator[str]:
    game, played = opened.plan.game, LoggedPlay(opened.plan, number)
    played_back = play_back(opened, played)
    result = played_back.result
    yield f"## Game {number + 1} on {literal(result.map)}"
    yield f"Map: {opened.plan.card_of(number)}."
    verdict = f"Result: {story.game_verdict(names, result)} ({story.ending(game, result)})."
    yield " ".join([verdict, *story.widest_lead(names, result)])
    if played_back.departure is not None:
        yield f"WARNING: {departure_warning(opened, played_back.departure)}"
    yield "### Scorecard"
    yield table(["", *names], _scorecard(opened, number, result))
    yield "### Events"
    remarks = _remarks(game.scene, played) if game.scene.remarks_on_turns else {}
    yield block(_event_lines(plain_names, played_back.events, result.faults, remarks))
    board = game.scene.text_board(played.play)
    yield f"### Board after round {played.play.round:,}"
    yield block([*_labelled(board), "", board.legend])


def _scorecard(opened: OpenReplay, number: int, result: GameResult) -> Iterator[list[str]]:
    game = opened.plan.game
    yield ["side", *(game.sides[side] for side in opened.plan.sides(number))]
    yield ["**points**", *(f"**{points}**" for points in result.points)]
    for part in result.shares:
        shares = zip(part.totals, part.shares, strict=True)
        yield [
            f"share of {part.name}, for {part.weight} points",
            *(f"{share:.0%} ({total:,})" for total, share in shares),
        ]
    for name, meaning in game.statistics.items():
        if all(name in stats for stats in result.stats):
            yield [meaning, *(f"{stats[name]:,}" for stats in result.stats)]


def _remarks(scene: Scene[Any], played: LoggedPlay) -> dict[int, str]:
    try:
        told = [scene.remark(step.notes) for step in played.steps]
    except ReplayError:  # notes are outside the hash, and the story holds without them
        return {}
    return {number: f" ({text})" for number, text in enumerate(told, start=1) if text}


def _event_lines(
    names: Sequence[str], events: Sequence[KeyEvent], faults: int, remarks: dict[int, str]
) -> list[str]:
    lines = [
        f"FAULT: round {event.round}: {event.told(names)}"
        if event.kind == FAULT
        else f"Round {event.round}: {event.told(names)}{remarks.get(event.round, '')}"
        for event in events
    ]
    untold = faults - sum(event.kind == FAULT for event in events)
    if untold > 0:
        lines.append(f"FAULT: {plural(untold, 'more illegal action')}, too many to list")
    return lines or ["Nothing of note happened."]


def _labelled(board: TextBoard) -> list[str]:
    columns = board.column_labels or [str(x) for x in range(len(board.rows[0]))]
    rows = board.row_labels or [str(y) for y in reversed(range(len(board.rows)))]
    margin, depth = max(map(len, rows)), max(map(len, columns))
    # A long column label reads downwards.
    ruler = [
        " " * (margin + 1) + "".join(label.rjust(depth)[place] for label in columns)
        for place in range(depth)
    ]
    body = [f"{label:>{margin}} {row}" for label, row in zip(rows, board.rows, strict=True)]
    return [*ruler, *body, *ruler]
