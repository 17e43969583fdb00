"""Plays a replay's games again for an audience, who must not be shown an edited one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from doctrine._util.text import plural
from doctrine.errors import ReplayError, UsageError
from doctrine.match import verify
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import CURE, Divergence, OpenReplay
from doctrine.match.results import GameResult, KeyEvent, key_events


@dataclass(frozen=True)
class PlayedBack:
    """A game of a replay that has been played back from its log."""

    result: GameResult  # as recorded
    events: list[KeyEvent]
    departure: Divergence | None  # where today's rules leave a game played under others


def choose_games(opened: OpenReplay, wanted: Sequence[int]) -> list[int]:
    """Turn game numbers as people count them into indexes. None means all."""
    count = len(opened.replay.games)
    for number in wanted:
        if not 1 <= number <= count:
            holds = plural(count, "game")
            raise UsageError(f"{opened.source} has no game {number}: it holds {holds}.")
    return sorted({number - 1 for number in wanted}) or list(range(count))


def check_match(opened: OpenReplay) -> None:
    """Check what needs no play: the seals, and that the games add up to the results."""
    with _refusing_edits(opened):
        verify.check_seals(opened)
        verify.check_series(opened, opened.replay.results.games)


def play_back(
    opened: OpenReplay, logged: LoggedPlay, watch: Callable[[], None] | None = None
) -> PlayedBack:
    """Play a game's log from the start, calling `watch` at the start and after each round."""
    result = opened.replay.results.games[logged.number]
    same_rules = opened.replay.rules_version == opened.plan.game.rules_version
    departure = None
    with _refusing_edits(opened):
        for divergence in opened.rerun(logged):
            if divergence is not None and departure is None:
                if same_rules:
                    raise verify.MismatchError.at(logged.number, divergence)
                departure = divergence
            if watch is not None and (divergence is None or divergence.playable):
                watch()
        if same_rules:
            verify.check_claims(opened, logged)
        else:
            verify.check_outline(opened, logged.number)
    events = key_events(logged) if same_rules else opened.replay.games[logged.number].events
    return PlayedBack(result, events, departure)


def departure_warning(opened: OpenReplay, departure: Divergence) -> str:
    return (
        f"This game was played under rules version {opened.replay.rules_version}, and this release "
        f"has version {opened.plan.game.rules_version}. From round {departure.round:,} the board "
        "differs from what happened; the result and the events are the recorded ones."
    )


@contextmanager
def _refusing_edits(opened: OpenReplay) -> Iterator[None]:
    try:
        yield
    except verify.MismatchError as mismatch:
        raise ReplayError(
            f"{opened.source} was changed after it was written: {mismatch}. {CURE}"
        ) from mismatch
