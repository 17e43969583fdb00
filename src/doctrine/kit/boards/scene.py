"""How a placement game is filmed and put into text."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from doctrine._util.text import plural
from doctrine.kit.boards.play import OPENING_INTENT, BoardPlay, Note
from doctrine.kit.game import FAULT
from doctrine.kit.scene import Camera, Place, Scene, TextBoard
from doctrine.kit.sim.film import Film
from doctrine.kit.sim.position import NOBODY, PASS, Position
from doctrine.kit.sim.search import WIN

_TURNED, _TAKEN = range(2)


class BoardScene(Scene[BoardPlay]):
    """Shows any board game from its position."""

    layers = ("legal", "mark")
    figures: tuple[str, ...] = ("mover", "lastMover", "passed", "lastX", "lastY", *Note._fields)
    painter: Traversable | None = files("doctrine.kit.boards.painter")
    symbols = "XO+*"  # by side
    legend = "X the first side, O the second"
    intents: Sequence[str] = ()  # words for a strategy's `intent`, from 1

    def facts(self) -> Mapping[str, Any]:
        return {"intents": self._intent_words(), "win": WIN, "rowsCountDown": False}

    def _intent_words(self) -> dict[int, str]:
        return {OPENING_INTENT: "a random opening move", **dict(enumerate(self.intents, start=1))}

    def remark(self, notes: bytes) -> str:
        note = Note.read(notes)
        if not note.depth:
            return self._intent_words().get(note.intent, "")
        value = f"value {note.value:+,}"
        if abs(note.value) >= WIN:
            value = "sees a win" if note.value > 0 else "sees a loss"
        return f"depth {note.depth}, {plural(note.nodes, 'node')}, {value}"

    def own_figures(self, position: Position) -> Sequence[int]:
        """Give those that a game has added to `figures`."""
        return ()

    def standing(self, position: Position) -> str:
        """Say what a player must know and the board does not show."""
        return ""

    def size(self, play: BoardPlay) -> tuple[int, int]:
        return play.position.width, play.position.height

    def camera(self, play: BoardPlay, film: Film) -> Camera:
        return _BoardCamera(self, play, film).shoot

    def event_places(self, play: BoardPlay) -> Sequence[Place | None]:
        """An event is where its turn's last move went. A turn may end with a pass."""
        places: list[Place | None] = []
        turn_start = 0
        for event in play.events():
            moves = play.moves[min(turn_start, event.round - 1) : event.round]
            squares = [square for move in moves for square in play.position.squares_of(move)]
            places.append(squares[-1] if squares else None)
            if event.kind != FAULT:
                turn_start = event.round
        return places

    def symbol_at(self, position: Position, x: int, y: int) -> str:
        owner = position.owner_at(x, y)
        return "." if owner == NOBODY else self.symbols[owner]

    def diagonal_at(self, position: Position, x: int, y: int) -> str | None:
        """For a board of points, give the diagonal in the square below and right of one."""
        return None

    def text_board(self, play: BoardPlay) -> TextBoard:
        position = play.position
        xs, ys = range(position.width), range(position.height)[::-1]
        rows = ["".join(self.symbol_at(position, x, y) for x in xs) for y in ys]
        labels = [position.row_name(y) for y in ys]
        return TextBoard(rows, self.legend, list(ascii_lowercase[: position.width]), labels)


class _BoardCamera:
    """Follows each piece, so that one that moves is seen to move."""

    def __init__(self, scene: BoardScene, play: BoardPlay, film: Film) -> None:
        self._scene, self._play, self._film = scene, play, film
        self._pieces: dict[tuple[int, int], tuple[int, int]] = {}  # by square: key and side
        self._keys = count()
        self._last_mover = NOBODY

    def shoot(self, notes: bytes) -> None:
        position, moves = self._play.position, self._play.moves
        squares = position.squares_of(moves[-1]) if moves else []
        if len(squares) == 2 and squares[0] in self._pieces:
            self._pieces[squares[1]] = self._pieces.pop(squares[0])
        is_over = bool(position.ending())
        legal = {position.squares_of(m)[-1] for m in ([] if is_over else position.legal_moves())}
        for x, y in product(range(position.width), range(position.height)):
            self._film.tile(0, x, y, (x, y) in legal)
            self._film.tile(1, x, y, position.mark_at(x, y))
            self._follow(x, y, position.owner_at(x, y))
        sides = NOBODY if is_over else position.mover, self._last_mover
        last = squares[-1] if squares else (-1, -1)
        own = self._scene.own_figures(position)
        for figure in (*sides, moves[-1:] == [PASS], *last, *Note.read(notes), *own):
            self._film.figure(figure)
        self._last_mover = position.mover

    def _follow(self, x: int, y: int, owner: int) -> None:
        key, was = self._pieces.pop((x, y), (NOBODY, NOBODY))
        if was not in (owner, NOBODY):
            kind = _TAKEN if owner == NOBODY else _TURNED
            self._film.effect(kind, was if kind == _TAKEN else owner, x, y, x, y, 0)
        if owner != NOBODY:
            key = next(self._keys) if was == NOBODY else key
            self._pieces[x, y] = key, owner
            self._film.unit(key, 0, owner, x, y)
