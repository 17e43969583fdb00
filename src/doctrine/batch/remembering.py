"""Keeps pairs as they are played, so that work that was stopped runs again without playing them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from pydantic import TypeAdapter

from doctrine.batch.pool import Pool
from doctrine.match.pairs import Pair, PlayedPair
from doctrine.match.record import key_of

_PLAYED = TypeAdapter(PlayedPair)


class PairStore(Protocol):
    """Where played pairs are kept, each under a digest of all that decides it."""

    def kept_pair(self, key: str, /) -> str | None: ...
    def keep_pairs(self, rows: Sequence[tuple[str, str]], /) -> None: ...


def remembering(pool: Pool, store: PairStore) -> Callable[[Iterable[Pair]], Iterator[PlayedPair]]:
    """Give a way to play pairs. Only a watched pair comes with its games' statistics."""

    def play(pairs: Iterable[Pair]) -> Iterator[PlayedPair]:
        asked: deque[str] = deque()
        under_way: dict[str, None] = {}  # in the order sent

        def new_pairs() -> Iterator[Pair]:
            for pair in pairs:
                asked.append(key := _key(pair))
                if key not in under_way and store.kept_pair(key) is None:
                    under_way[key] = None
                    yield pair

        def ready() -> Iterator[PlayedPair]:
            while asked and asked[0] not in under_way:
                yield _PLAYED.validate_json(store.kept_pair(asked.popleft()) or "")

        for lot in pool.play_in_lots(new_pairs()):
            rows = list(zip(under_way, map(_document, lot), strict=False))
            store.keep_pairs(rows)
            for key, _ in rows:
                del under_way[key]
            yield from ready()
        yield from ready()

    return play


def _key(pair: Pair) -> str:
    return key_of(pair.setting.in_keys(), *pair[1:5], *["watched"] * pair.is_watched)


def _document(played: PlayedPair) -> str:
    if played.courses is None:  # the statistics are four fifths of its size
        there, back = (g.model_copy(update={"stats": [], "shares": []}) for g in played.games)
        played = played._replace(games=(there, back))
    return _PLAYED.dump_json(played).decode()
