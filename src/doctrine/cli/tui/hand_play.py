"""One game between a person and some bots, apart from how it is shown."""

from collections.abc import Sequence

from doctrine.kit.boards.game import BoardGame
from doctrine.kit.boards.play import BoardPlay, Note
from doctrine.kit.game import PERSON
from doctrine.kit.sim.position import PASS, Position
from doctrine.match import story
from doctrine.match.entry import Entry, distinct_names
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.plan import Plan
from doctrine.match.replay import Replay, Run, game_record, make_replay
from doctrine.match.results import game_result, key_events, match_results
from doctrine.sheets.sheet import make_sheet


class _Hand:
    """A mover whose choice is made already."""

    def __init__(self) -> None:
        self.move = PASS

    def choose(self, position: Position) -> tuple[int, Note]:
        return self.move, Note()


class HandPlay:
    """A game that a person plays by hand against bots, with moves that can be taken back."""

    def __init__(self, plan: Plan, rivals: Sequence[Entry], side: int, name: str) -> None:
        assert isinstance(plan.game, BoardGame)
        self.game, self.side = plan.game, side
        self.logged = LoggedPlay(plan, 0)
        self.entries = list(rivals)
        self.entries.insert(
            self.logged.sides.index(side), Entry(name, make_sheet(plan.game, {}), PERSON)
        )
        self.names = distinct_names([entry.name for entry in self.entries])
        self._hand = _Hand()
        self._movers: list[int] = []  # the side that made each move
        self._choices: list[int] = []  # the rounds before the person's own decisions
        self._seat_players()

    def _seat_players(self) -> None:
        self._players = self.logged.players(self.entries)
        self._players[self.side] = self._hand

    @property
    def play(self) -> BoardPlay:
        assert isinstance(self.logged.play, BoardPlay)
        return self.logged.play

    def name_of(self, side: int) -> str:
        return self.names[self.logged.sides.index(side)]

    def choices(self) -> list[int]:
        """Give the person's legal moves, or none if it is not for them to choose now."""
        play = self.play
        if self.logged.is_over() or play.is_in_opening() or play.position.mover != self.side:
            return []
        return play.position.legal_moves()

    def choose(self, move: int) -> None:
        self._choices.append(self.play.round)
        self._step(move)

    def go_on(self) -> bool:
        """Make a move that needs no choice: a bot's, a random opening's or a forced pass."""
        if self.logged.is_over() or self.choices():
            return False
        self._step(PASS)
        return True

    def _step(self, own_move: int) -> None:
        self._hand.move = own_move
        self._movers.append(self.play.position.mover)
        self.logged.step(self._players)

    def take_back(self) -> bool:
        if not self._choices:
            return False
        kept = self._choices.pop()
        self.logged.take_back(self.play.round - kept)
        del self._movers[kept:]
        self._seat_players()
        return True

    def last_search(self) -> str:
        for side, step in zip(self._movers[::-1], self.logged.steps[::-1], strict=True):
            if side != self.side and (remark := self.game.scene.remark(step.notes)):
                return f"{self.name_of(side)}: {remark}"
        return ""

    def turns_told(self) -> list[str]:
        return [f"{event.round}. {event.told(self.names)}" for event in key_events(self.logged)]

    def verdict(self) -> str:
        result = game_result(self.logged)
        told = story.game_verdict(self.names, result)
        return f"{told}: {story.ending(self.game, result)}" if self.logged.is_over() else told

    def replay(self) -> Replay:
        plan = self.logged.plan
        results = match_results(plan, self.entries, [game_result(self.logged)])
        return make_replay(
            plan,
            self.entries,
            results,
            [game_record(self.logged)],
            Run(calls=[[*entry.calls] for entry in self.entries]),
        )
