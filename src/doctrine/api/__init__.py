"""The public functions. Each gives plain data: what its command prints with `--json`."""

from doctrine.api.exam import questions, score, score_all
from doctrine.api.leagues import league_games, league_table
from doctrine.api.matches import brief, compare, play_match, read_reply

__all__ = [
    "brief",
    "compare",
    "league_games",
    "league_table",
    "play_match",
    "questions",
    "read_reply",
    "score",
    "score_all",
]
