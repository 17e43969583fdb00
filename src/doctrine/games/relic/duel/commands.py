"""The admin's commands: one table says what each of them does in each state of the series."""

from collections.abc import Callable
from typing import Any, NamedTuple

from doctrine.games.relic.duel.duel import Duel, State
from doctrine.kit.live import SERIES_LENGTHS


class Step(NamedTuple):
    """The command is allowed. `loss` says what play it destroys, for the admin to confirm."""

    take: Callable[[Duel], None]
    loss: str | None = None


class Resize(NamedTuple):
    """The command is allowed, and takes a length."""

    take: Callable[[Duel, int], None]


class Ignored(NamedTuple):
    """The command has nothing to act on. The protocol answers that with the state."""

    reason: str


class Refused(NamedTuple):
    """The command is answered with an error."""

    reason: str


Cell = Step | Resize | Ignored | Refused

_NO_GAME = Ignored("No game has begun.")
_OVER = Ignored("The series is over.")
_RUNNING = Ignored("Nothing is paused.")
_STOPPED = Ignored("The duel is paused already.")
_WIPE = Step(Duel.restart_series, "This ends the series at {score}, and keeps no replay of it.")

_IN_A_GAME: dict[str, Cell] = {
    "restart_game": Step(Duel.restart_game, "This discards game {game}, and starts it again."),
    "next_game": Step(Duel.skip_game, "This discards game {game}, and nobody wins it."),
    "set_series_length": Refused("The length cannot change during a game."),
    "restart_series": _WIPE,
}
_BETWEEN_GAMES: dict[str, Cell] = {
    "restart_game": Step(
        Duel.take_back_game, "This takes back the result of game {game}, and plays it again."
    ),
    "next_game": Step(Duel.next_game),
    "set_series_length": Resize(Duel.resize),
    "restart_series": _WIPE,
}
TABLE: dict[State, dict[str, Cell]] = {
    State.LOBBY: {
        "pause": _NO_GAME,
        "resume": _RUNNING,
        "restart_game": _NO_GAME,
        "next_game": _NO_GAME,
        "set_series_length": Resize(Duel.resize),
        "restart_series": _WIPE,
    },
    State.PLAYING: {"pause": Step(Duel.pause_game), "resume": _RUNNING, **_IN_A_GAME},
    State.PAUSED: {"pause": _STOPPED, "resume": Step(Duel.resume_game), **_IN_A_GAME},
    State.BETWEEN: {"pause": Step(Duel.hold), "resume": _RUNNING, **_BETWEEN_GAMES},
    State.COUNTDOWN: {"pause": Step(Duel.hold), "resume": _RUNNING, **_BETWEEN_GAMES},
    State.HELD: {"pause": _STOPPED, "resume": Step(Duel.release), **_BETWEEN_GAMES},
    State.FINISHED: {
        "pause": _OVER,
        "resume": _OVER,
        "restart_game": Refused("The series is over, and its replay is stored."),
        "next_game": _OVER,
        "set_series_length": Resize(Duel.new_series),
        "restart_series": Step(Duel.restart_series),
    },
}


def _cell(duel: Duel, action: str) -> Cell:
    cell = TABLE[duel.state][action]
    # The original's recorded exchanges lock the length in this case.
    if isinstance(cell, Resize) and duel.was_ready_after_end and duel.all_ready:
        return Refused("Both players are ready at this length. Restart the series first.")
    return cell


def _loss(duel: Duel, cell: Cell) -> str | None:
    series = duel.series
    has_play = duel.state is not State.LOBBY or series.results
    if not (isinstance(cell, Step) and cell.loss and has_play):
        return None
    return cell.loss.format(game=series.number, score="{}-{}".format(*series.score))


def lengths(duel: Duel) -> list[int]:
    """Give the lengths that `set_series_length` would take now."""
    if not isinstance(_cell(duel, "set_series_length"), Resize):
        return []
    return list(SERIES_LENGTHS) if duel.state is State.FINISHED else duel.series.open_lengths


def offers(duel: Duel) -> dict[str, dict[str, Any]]:
    """Tell a page which commands apply now, and which to confirm, so that it needs no table."""
    cells = {action: _cell(duel, action) for action in TABLE[duel.state]}
    return {
        action: {
            "obstacle": cell.reason if isinstance(cell, Ignored | Refused) else None,
            "loss": _loss(duel, cell),
        }
        for action, cell in cells.items()
    }


def carry_out(duel: Duel, message: dict[str, Any]) -> None:
    """Carry out an admin's message, or raise ValueError."""
    action = message.get("action")
    if not isinstance(action, str) or action not in TABLE[duel.state]:
        raise ValueError("There is no such admin action.")
    cell = _cell(duel, action)
    if isinstance(cell, Refused):
        raise ValueError(cell.reason)
    loss = _loss(duel, cell)
    if message.get("loss", loss) != loss:  # the admin agreed to something else
        raise ValueError("The duel has moved on since you chose that, so nothing was done.")
    if isinstance(cell, Step):
        cell.take(duel)
    elif isinstance(cell, Resize):
        cell.take(duel, _checked_length(duel, message.get("bestOf")))
    duel.announce()


def _checked_length(duel: Duel, best_of: object) -> int:
    if type(best_of) is not int or best_of not in SERIES_LENGTHS:
        raise ValueError("bestOf must be 1, 3, 5 or 7.")
    if best_of not in lengths(duel):
        raise ValueError(f"At this score, a best of {best_of} would be over already.")
    return best_of
