"""The score of a live series. A void game is played again."""

from collections.abc import Sequence

from doctrine.games.relic.play import RelicPlay
from doctrine.kit.live import SERIES_LENGTHS, LiveLog


class Series:
    """A best of 1, 3, 5 or 7 games between the two slots."""

    def __init__(self, log: LiveLog, best_of: int) -> None:
        self.log = log
        self.best_of = best_of
        self.results: list[int | None] = []  # each finished game's winner, or None if it was void
        self.players: list[list[str]] = [[], []]  # by side, all who have played a turn
        self._begun = 1
        self._is_counted = False  # whether the game on the board is the last of `results`

    @property
    def play(self) -> RelicPlay:
        play: RelicPlay = self.log.play
        return play

    @property
    def score(self) -> list[int]:
        return [self.results.count(side) for side in (0, 1)]

    @property
    def winner(self) -> int | None:
        return next((side for side in (0, 1) if 2 * self.score[side] > self.best_of), None)

    @property
    def open_lengths(self) -> list[int]:
        """The lengths at which the score so far would not have decided the series."""
        return [length for length in SERIES_LENGTHS if 2 * max(self.score) < length]

    @property
    def number(self) -> int:
        """If games were skipped, the last number is played again until the series is decided."""
        return min(self._begun, self.best_of)

    @property
    def protocol_number(self) -> int:
        """The original's recorded exchanges skip to game 2 in a best of 1."""
        return min(self._begun, max(self.best_of, 2))

    def note_players(self, names: Sequence[str | None]) -> None:
        for known, name in zip(self.players, names, strict=True):
            if name and name not in known:
                known.append(name)

    def count_game(self) -> None:
        """Score the game just ended. The log keeps it only later, so that it can be taken back."""
        outcome = self.play.outcome()
        assert outcome is not None
        self.results.append(outcome.winner)
        self._is_counted = True

    def restart_game(self) -> None:
        """Drop the game on the board, and its result if it has one."""
        if self._is_counted:
            self.results.pop()
        self._clear_board()

    def next_game(self) -> None:
        """Keep the game on the board if it is finished, and skip it if it is not."""
        is_void = self._is_counted and self.results[-1] is None
        self._begun = self.number + (not is_void)
        if self._is_counted:
            self.log.keep_game()
        self._clear_board()

    def _clear_board(self) -> None:
        self._is_counted = False
        self.log.start_game()

    def save(self, names: Sequence[str]) -> None:
        self.log.keep_game()
        self.log.save(names)
