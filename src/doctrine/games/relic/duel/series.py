"""The score of a live series. A void game is played again."""

from doctrine.games.relic.play import RelicPlay
from doctrine.kit.live import LiveLog


class Series:
    """A best of 1, 3, 5 or 7 games between the two slots."""

    def __init__(self, log: LiveLog, best_of: int) -> None:
        self.log = log
        self.best_of = best_of
        self.number = 1
        self.score = [0, 0]

    @property
    def play(self) -> RelicPlay:
        play: RelicPlay = self.log.play
        return play

    @property
    def winner(self) -> int | None:
        return next((side for side in (0, 1) if 2 * self.score[side] > self.best_of), None)

    def count_game(self) -> int | None:
        """Give the side that won the game just ended, or None if it was void."""
        outcome = self.play.outcome()
        assert outcome is not None
        if outcome.winner is not None:
            self.score[outcome.winner] += 1
        self.log.keep_game()
        return outcome.winner
