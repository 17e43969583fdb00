"""Who won and why, in the words that the terminal, the page and the transcript share."""

from collections.abc import Sequence

from doctrine._util.text import plural
from doctrine.kit.game import AnyGame
from doctrine.match.results import UNFINISHED, GameResult, KeyEvent, Results


def game_verdict(names: Sequence[str], result: GameResult) -> str:
    if result.end_reason == UNFINISHED:
        return f"left unfinished in round {result.rounds:,}"
    who = "drawn" if result.winner is None else f"{names[result.winner]} won"
    return f"{who} in round {result.rounds:,}"


def ending(game: AnyGame, result: GameResult) -> str:
    return game.endings.get(result.end_reason, "no result")


def headlines(game: AnyGame, names: Sequence[str], events: Sequence[KeyEvent]) -> list[str]:
    lines = []
    for kind, if_absent in game.headlines.items():
        latest = next((event for event in reversed(events) if event.kind == kind), None)
        if latest is not None:
            lines.append(f"Round {latest.round:,}: {latest.told(names)}.")
        elif if_absent:
            lines.append(if_absent)
    return lines


def widest_lead(names: Sequence[str], result: GameResult) -> list[str]:
    """Name the term of the points in which the winner most outdid its best rival, if any."""
    winner = result.winner
    if winner is None or not result.shares:
        return []
    rival = max((s for s in range(len(names)) if s != winner), key=result.points.__getitem__)
    leads = [p.weight * (p.shares[winner] - p.shares[rival]) for p in result.shares]
    part, lead = result.shares[leads.index(max(leads))], round(max(leads))
    if lead < 1:
        return []
    return [
        f"{names[winner]} led most in {part.name}, {part.totals[winner]:,} to "
        f"{part.totals[rival]:,}: a gap of {plural(lead, 'point')}."
    ]


def games_won(results: Results) -> list[int]:
    return [sum(g.winner == seat for g in results.games) for seat in range(len(results.seats))]


def fallbacks_told(names: Sequence[str], results: Results) -> list[str]:
    return [
        f"{name} sent no sheet, so the standard one played for it as a fallback."
        for name, seat in zip(names, results.seats, strict=True)
        if seat.fallback
    ]


def match_verdict(names: Sequence[str], results: Results) -> str:
    wins = games_won(results)
    tally = "-".join(map(str, sorted(wins, reverse=True)))
    if results.games[-1].end_reason == UNFINISHED:
        return f"The match is unfinished, at {tally}."
    if results.winner is None:
        return f"The match is drawn, {tally}."
    level = " on mean points" if wins.count(wins[results.winner]) > 1 else ""
    return f"{names[results.winner]} wins the match {tally}{level}."
