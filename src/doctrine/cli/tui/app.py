"""The screen: the board, the standing, the rival's last search and the turns so far."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.geometry import Region
from textual.widgets import Footer, Static

from doctrine._util.text import inert
from doctrine.cli.tui.board import SIDE_COLOURS, BoardText, Square
from doctrine.cli.tui.hand_play import HandPlay

_TURNS_SHOWN = 8


class PlayApp(App[None]):
    """The terminal screen on which a person plays a board game."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    ScrollableContainer { layout: horizontal; }
    #board { width: auto; margin: 1 2 0 1; }
    #panel { width: 1fr; min-width: 24; margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "move(-1, 0)", "Move", key_display="←↑↓→", priority=True),
        Binding("right,l", "move(1, 0)", show=False, priority=True),
        Binding("up,k", "move(0, 1)", show=False, priority=True),
        Binding("down,j", "move(0, -1)", show=False, priority=True),
        Binding("tab", "next", "Next legal", priority=True),
        Binding("enter,space", "pick", "Play"),
        Binding("escape", "drop", show=False),
        Binding("u", "take_back", "Take back"),
        Binding("q,ctrl+c", "quit", "Quit", key_display="q", priority=True),
    ]

    def __init__(self, hand_play: HandPlay, keep: Callable[[], None], pause: float = 0.3) -> None:
        """`pause` is the seconds before each of a bot's moves, so that they can be followed."""
        super().__init__()
        self._hand_play = hand_play
        self._keep = keep
        self._kept_round = 0
        self._pause = pause
        position = hand_play.play.position
        self.cursor: Square = (position.width // 2, position.height // 2)
        self._held: Square | None = None

    def compose(self) -> ComposeResult:
        with ScrollableContainer(can_focus=False):
            yield Static(id="board")
            yield Static(id="panel")
        yield Footer()

    def on_mount(self) -> None:
        self._clock = self.set_interval(self._pause, self._go_on)
        self._show()

    def _go_on(self) -> None:
        if self._hand_play.go_on():
            self._show()

    def _options(self) -> dict[Square, int | None]:
        """Give the squares that can be picked, each with its move or None if it begins one."""
        options: dict[Square, int | None] = {}
        for move in self._hand_play.choices():
            *start, end = self._hand_play.play.position.squares_of(move)
            if not start or start[0] == self._held:
                options[end] = move
            elif self._held is None:
                options[start[0]] = None
        return options

    def action_move(self, right: int, up: int) -> None:
        position, (x, y) = self._hand_play.play.position, self.cursor
        self.cursor = (x + right) % position.width, (y + up) % position.height
        self._show()

    def action_next(self) -> None:
        if squares := sorted(self._options()):
            self.cursor = next((square for square in squares if square > self.cursor), squares[0])
        self._show()

    def action_pick(self) -> None:
        if self._held is not None and self.cursor not in self._options():
            was_held, self._held = self._held, None  # put it down, perhaps for another piece
            if self.cursor == was_held:
                return self._show()
        options = self._options()
        if self.cursor not in options:
            return self._show("That is no legal move; those are green." if options else "")
        if (move := options[self.cursor]) is None:
            self._held = self.cursor
        else:
            self._held = None
            self._hand_play.choose(move)
            self._clock.reset()
        return self._show()

    def action_drop(self) -> None:
        self._held = None
        self._show()

    def action_take_back(self) -> None:
        self._held = None
        self._show("" if self._hand_play.take_back() else "There is nothing to take back.")

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self.query_one("#board"))
        if place is not None and (square := self._board().square_at(*place)) is not None:
            self.cursor = square
            self.action_pick()

    def _board(self) -> BoardText:
        return BoardText(self._hand_play.game.scene, self._hand_play.play.position)

    def _show(self, notice: str = "") -> None:
        play = self._hand_play.play
        lit = play.position.squares_of(play.moves[-1]) if play.moves else []
        board = self._board().render(
            self._options(), [self._held] if self._held else lit, self.cursor
        )
        self.query_one("#board", Static).update(board)
        self.query_one("#panel", Static).update(self._panel(notice))
        column, line = self._board().place_of(self.cursor)
        self.query_one(ScrollableContainer).scroll_to_region(
            Region(column, line, 5, 3), animate=False
        )
        if play.round != self._kept_round:
            self._kept_round = play.round
            self._keep()

    def _panel(self, notice: str) -> Text:
        hand_play, scene = self._hand_play, self._hand_play.game.scene
        text = Text().append(f"{hand_play.game.title}\n", "bold")
        for side, stats in enumerate(hand_play.play.stats()):
            figures = "".join(
                f", {stats[g.statistic]} {g.label}" for g in scene.gauges if stats[g.statistic]
            )
            who = f"{scene.symbols[side]} {hand_play.name_of(side)} ({hand_play.game.sides[side]})"
            text.append(f"{inert(who + figures)}\n", SIDE_COLOURS[side])
        text.append(f"\n{inert(self._prompt())}\n", "bold")
        text.append(f"{notice}\n", "yellow")
        text.append(f"{inert(hand_play.last_search())}\n\n")
        turns = hand_play.turns_told()[-_TURNS_SHOWN:]
        return text.append("\n".join(map(inert, reversed(turns))), "dim")

    def _prompt(self) -> str:
        hand_play = self._hand_play
        if hand_play.logged.is_over():
            return f"Game over: {hand_play.verdict()}."
        standing = hand_play.game.scene.standing(hand_play.play.position)
        mover = hand_play.name_of(hand_play.play.position.mover)
        whose = (
            "Where to?"
            if self._held
            else "Your move"
            if hand_play.choices()
            else f"{mover} to move"
        )
        return f"{whose} ({standing})" if standing else whose
