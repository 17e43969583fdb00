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
from doctrine.cli.tui.sitting import Sitting

_TURNS_SHOWN = 8


class PlayApp(App[None]):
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

    def __init__(self, sitting: Sitting, keep: Callable[[], None], pause: float = 0.3) -> None:
        """`pause` is the seconds before each of a bot's moves, so that they can be followed."""
        super().__init__()
        self._sitting = sitting
        self._keep = keep
        self._kept_round = 0
        self._pause = pause
        position = sitting.play.position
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
        if self._sitting.go_on():
            self._show()

    def _options(self) -> dict[Square, int | None]:
        """Give the squares that can be picked, each with its move or None if it begins one."""
        options: dict[Square, int | None] = {}
        for move in self._sitting.choices():
            *start, end = self._sitting.play.position.squares_of(move)
            if not start or start[0] == self._held:
                options[end] = move
            elif self._held is None:
                options[start[0]] = None
        return options

    def action_move(self, right: int, up: int) -> None:
        position, (x, y) = self._sitting.play.position, self.cursor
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
            self._sitting.choose(move)
            self._clock.reset()
        return self._show()

    def action_drop(self) -> None:
        self._held = None
        self._show()

    def action_take_back(self) -> None:
        self._held = None
        self._show("" if self._sitting.take_back() else "There is nothing to take back.")

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self.query_one("#board"))
        if place is not None and (square := self._board().square_at(*place)) is not None:
            self.cursor = square
            self.action_pick()

    def _board(self) -> BoardText:
        return BoardText(self._sitting.game.scene, self._sitting.play.position)

    def _show(self, notice: str = "") -> None:
        play = self._sitting.play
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
        sitting, scene = self._sitting, self._sitting.game.scene
        text = Text().append(f"{sitting.game.title}\n", "bold")
        for side, stats in enumerate(sitting.play.stats()):
            figures = "".join(
                f", {stats[g.statistic]} {g.label}" for g in scene.gauges if stats[g.statistic]
            )
            who = f"{scene.symbols[side]} {sitting.name_of(side)} ({sitting.game.sides[side]})"
            text.append(f"{inert(who + figures)}\n", SIDE_COLOURS[side])
        text.append(f"\n{inert(self._prompt())}\n", "bold")
        text.append(f"{notice}\n", "yellow")
        text.append(f"{inert(sitting.last_search())}\n\n")
        turns = sitting.turns_told()[-_TURNS_SHOWN:]
        return text.append("\n".join(map(inert, reversed(turns))), "dim")

    def _prompt(self) -> str:
        sitting = self._sitting
        if sitting.table.is_over():
            return f"Game over: {sitting.verdict()}."
        standing = sitting.game.scene.standing(sitting.play.position)
        mover = sitting.name_of(sitting.play.position.mover)
        whose = (
            "Where to?" if self._held else "Your move" if sitting.choices() else f"{mover} to move"
        )
        return f"{whose} ({standing})" if standing else whose
