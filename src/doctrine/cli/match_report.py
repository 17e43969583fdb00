"""A match in the terminal: its progress, then who won and why."""

from collections.abc import Sequence
from statistics import fmean
from types import TracebackType

from rich.status import Status
from rich.text import Text

from doctrine._util.text import inert, listed, plural
from doctrine.cli.terminal import err, out, print_table, remark, say
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knobs, house_rules_told
from doctrine.match import story
from doctrine.match.entry import Call, Entry, distinct_names, is_mock
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.results import SCORE_PER_WIN, GameResult, KeyEvent, Results, SeatResult

_GAMES_IN_FULL = 5  # a longer series gets a line a game


class MatchProgress:
    """A live line on a terminal; elsewhere, a line for each finished game."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._names = distinct_names([entry.name for entry in entries])
        self._status = Status("Starting", console=err)

    def __enter__(self) -> "MatchProgress":
        self._status.start()
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._status.stop()

    def show(self, logged: LoggedPlay) -> None:
        if err.is_terminal:
            place = logged.plan.map_of(logged.number).name
            line = f"Game {logged.number + 1} on {place}, round {logged.play.round:,}"
            self._status.update(Text(inert(line)))

    def finish(self, number: int, result: GameResult) -> None:
        if not err.is_terminal:
            verdict = story.game_verdict(self._names, result)
            remark(f"Played game {number + 1} on {result.map}: {verdict}")


def print_results(
    plan: Plan, entries: Sequence[Entry], results: Results, events: Sequence[Sequence[KeyEvent]]
) -> None:
    game, names = plan.game, distinct_names([entry.name for entry in entries])
    say(f"{game.title}: {' vs '.join(names)}, seed {results.seed}", "bold")
    print_terms(game, plan.options, names, results.seats)
    for name, entry in zip(names, entries, strict=True):
        _print_seat(name, entry)
    out.print()
    if len(results.games) <= _GAMES_IN_FULL:
        for number, result in enumerate(results.games):
            _print_game(game, names, number, result, events[number])
    else:
        _print_series(game, names, results)
    faults = sum(result.faults for result in results.games)
    if faults:
        say(f"{plural(faults, 'illegal action')} refused; the replay's events list them.", "red")
    _print_scores(names, results)


def print_terms(
    game: AnyGame, options: Knobs, names: Sequence[str], seats: Sequence[SeatResult]
) -> None:
    """Name the editions that played, if the game has several, and any house rules."""
    editions = {name: seat.edition for name, seat in zip(names, seats, strict=True) if seat.edition}
    if len(played := set(editions.values())) > 1:
        say(f"Chassis: {listed([f'{each} for {name}' for name, each in editions.items()])}.", "dim")
    elif played and game.editions():
        say(f"Chassis: {played.pop()}.", "dim")
    for rule in house_rules_told(options):
        say(f"House rule: {rule}", "yellow")


def _print_seat(name: str, entry: Entry) -> None:
    if entry.sheet.motto:
        say(f'  {name}: "{entry.sheet.motto}"', "italic")
    for call in entry.calls:
        say(f"  {name}: {call_told(call)}", "dim")
    if entry.fallback is not None:
        say(f"  {name} plays the standard sheet as a fallback: {entry.fallback}", "red")
    for repair in entry.repairs:
        say(f"  {name}'s sheet was repaired: {repair}", "yellow")


def call_told(call: Call) -> str:
    if is_mock(call.asked):
        return f"{call.model} answered: a mock, so no model, no tokens and no cost"

    def part(count: int, kind: str) -> str:
        return f" ({count:,} {kind})" if count else ""

    tokens = [
        f"{call.input_tokens:,} tokens in{part(call.cached_tokens, 'cached')}",
        f"{call.output_tokens:,} out{part(call.reasoning_tokens, 'thinking')}",
    ]
    figures = [
        *(tokens if call.input_tokens + call.output_tokens else ["no tokens counted"]),
        *([] if call.cost is None else [f"${call.cost:.4f}"]),
        *(["from the cache"] if call.cached else []),
    ]
    return f"{call.model} answered in {call.seconds:.1f} s: {', '.join(figures)}"


def _print_game(
    game: AnyGame, names: Sequence[str], number: int, result: GameResult, events: Sequence[KeyEvent]
) -> None:
    why = story.ending(game, result)
    say(f"Game {number + 1} on {result.map}: {story.game_verdict(names, result)} ({why})", "bold")
    for line in story.headlines(game, names, events):
        say(line)
    headers = ["seat", "side", *(f"{p.name} x{p.weight}" for p in result.shares)]
    headers += [*(name.replace("_", " ") for name in game.scorecard), "points"]
    rows = [
        [
            name,
            result.sides[seat],
            *(f"{part.totals[seat]:,} = {part.shares[seat]:4.0%}" for part in result.shares),
            *(f"{result.stats[seat][statistic]:,}" for statistic in game.scorecard),
            str(result.points[seat]),
        ]
        for seat, name in enumerate(names)
    ]
    print_table(headers, rows, figures=len(headers) - 2)
    out.print()


def _print_series(game: AnyGame, names: Sequence[str], results: Results) -> None:
    rows = [
        [
            str(number),
            result.map,
            "draw" if result.winner is None else names[result.winner],
            story.ending(game, result),
            f"{result.rounds:,}",
            "-".join(map(str, result.points)),
        ]
        for number, result in enumerate(results.games, start=1)
    ]
    print_table(("game", "map", "winner", "why", "rounds", "points"), rows, figures=2)
    out.print()


def _print_scores(names: Sequence[str], results: Results) -> None:
    wins = story.games_won(results)
    rows = [
        (
            name,
            str(wins[seat]),
            f"{fmean(game.points[seat] for game in results.games):.1f}",
            f"{results.scores[seat]:,.1f}",
        )
        for seat, name in enumerate(names)
    ]
    print_table(("seat", "games won", "mean points", f"score, at {SCORE_PER_WIN} a game"), rows, 3)
    out.print()
    say(story.match_verdict(names, results), "bold" if results.winner is None else "bold green")
