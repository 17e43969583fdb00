"""Says, once, that a game is about to run interpreted."""

import logging

from doctrine._util import native

_log = logging.getLogger("doctrine")
_told: set[str] = set()


def warn_if_uncompiled(game: str) -> None:
    """Someone who sets DOCTRINE_PURE knows, and a game from another package is never compiled."""
    if game in _told:
        return
    _told.add(game)
    if native.wants_source() or game not in native.library_names() or native.is_compiled(game):
        return
    state = "has changed since it was compiled" if native.read_stamp(game) else "is not compiled"
    cure = (
        f"Run `make compile GAME={game}` in {native.CLONE}."
        if native.CLONE
        else "Install the package again, with a C compiler and without DOCTRINE_PURE."
    )
    _log.warning("note: %s %s, so it plays 30 to 120 times slower. %s", game, state, cure)


def leave_warnings_to_the_parent() -> None:
    _told.update(native.library_names())
