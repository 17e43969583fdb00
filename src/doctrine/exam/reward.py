"""The reward for a reply to a fresh question: its win rate, and a little of its margin."""

from collections.abc import Iterable
from statistics import fmean

from doctrine.exam.challenge import SCORING_PAIRS, Challenge, play_groups
from doctrine.lab.search import margin_of
from doctrine.lab.trials import PlayPairs
from doctrine.match.pairs import BareEntry, PlayedPair
from doctrine.seats.interview import entry_of_reply

QUICK_PAIRS, FULL_PAIRS = 2, SCORING_PAIRS
MARGIN_WEIGHT = 0.1
NO_SHEET = -0.25  # the worst sheet earns more than -MARGIN_WEIGHT


def rewards(replies: Iterable[tuple[Challenge, str]], pairs: int, play: PlayPairs) -> list[float]:
    """All replies to one challenge play on the same seeds, so they differ by their sheets alone."""
    groups = []
    for challenge, reply in replies:
        entry = entry_of_reply(challenge.game, reply)
        groups.append(
            [] if entry.fallback else challenge.pairs(BareEntry.of(entry), "reward", pairs)
        )
    return list(map(_reward, play_groups(play, groups)))


def _reward(played: list[PlayedPair]) -> float:
    if not played:
        return NO_SHEET
    return round(fmean(pair.score + MARGIN_WEIGHT * margin_of(pair) for pair in played), 6)
