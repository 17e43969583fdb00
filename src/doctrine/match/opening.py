"""A replay file becomes a match that the rules can play again, or a clear refusal."""

import json
from collections.abc import Iterator, Sized
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from doctrine._util.files import MB, decode, read_bytes, validation_problems
from doctrine._util.text import quoted
from doctrine.errors import DoctrineError, ReplayError
from doctrine.games import load_game
from doctrine.kit.game import NETWORK, AnyGame, Step
from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.packing import short_link, unpack_chain, unpack_rounds
from doctrine.match.plan import Plan, make_plan
from doctrine.match.replay import REPLAY_FORMAT, REPLAY_KIND, Replay

SIZE_LIMIT = 256 * MB
CURE = "Get a fresh copy, or play the match again."


@dataclass(frozen=True)
class Divergence:
    """The first round at which the rules and the record part ways."""

    round: int
    cause: str
    playable: bool = True  # False if the round could not be played at all


@dataclass(frozen=True)
class OpenReplay:
    """A replay that has been checked for form, with its plan and entries made again."""

    source: str
    replay: Replay
    plan: Plan
    entries: list[Entry]

    def rerun(self, logged: LoggedPlay) -> Iterator[Divergence | None]:
        """Play a game's log again, yielding at the start and after each round.

        The item is None while the hash chain agrees. Play goes on for as long as the log fits.
        """
        record = self.replay.games[logged.number]
        try:
            chain = unpack_chain(record.chain)
            actions = unpack_rounds(record.actions)
            notes = unpack_rounds(record.notes)
            for round_, link in enumerate(chain):
                if round_ > 0:
                    step = Step(_next_round(actions), _next_round(notes))
                    if misfit := _replay_step(logged, step):
                        yield Divergence(round_, misfit, playable=False)
                        return
                agrees = short_link(logged.chain[-1]) == link
                yield None if agrees else Divergence(round_, "the state differs from its hash")
            if next(actions, None) is not None or next(notes, None) is not None:
                raise ReplayError("it has more rounds than its hash chain")
        except ReplayError as error:
            raise ReplayError(
                f"{self.source}: the record of game {logged.number + 1} is damaged: {error}. {CURE}"
            ) from error


def _next_round(rounds: Iterator[bytes]) -> bytes:
    part = next(rounds, None)
    if part is None:
        raise ReplayError("it has fewer rounds than its hash chain")
    return part


def _replay_step(logged: LoggedPlay, step: Step) -> str | None:
    if logged.is_over():
        return "the log goes on after the game has ended"
    try:
        logged.replay(step)
    except ReplayError as error:
        return str(error)
    return None


def open_replay(path: Path) -> OpenReplay:
    return open_text(decode(read_bytes(path, SIZE_LIMIT, "replay"), str(path)), str(path))


def open_text(text: str, source: str) -> OpenReplay:
    return open_document(_parse(text, source), source)


def open_document(replay: Replay, source: str) -> OpenReplay:
    try:
        game = load_game(replay.game)
        _check_shape(game, replay)
        maps = [game.parse_map(doc, f"maps[{index}]") for index, doc in enumerate(replay.maps)]
        options = game.options.model_validate(replay.options)
        plan = make_plan(game, len(replay.seats), replay.seed, maps, replay.series.games, options)
    except ValidationError as error:
        raise ReplayError(f"{source} is damaged. {CURE}", validation_problems(error)) from error
    except DoctrineError as error:
        raise ReplayError(f"{source} cannot be opened: {error}") from error
    entries = [
        Entry(
            name=seat.name,
            sheet=seat.applied,
            chassis=seat.chassis,  # a name and never a class: a replay does not load code
            repairs=result.repairs,
            fallback=result.fallback,
            salt=seat.salt,
            brief=seat.brief,
            replies=seat.replies,
            model=result.model,
            options=seat.options,
            weights=seat.weights,
        )
        for seat, result in zip(replay.seats, replay.results.seats, strict=True)
    ]
    plan = replace(plan, edition=replay.edition, **replay.series.model_dump())
    return OpenReplay(source, replay, plan, entries)


def _parse(text: str, source: str) -> Replay:
    if text.lstrip().lower().startswith("<!doctype html"):
        raise ReplayError(f"{source} is a web page, not a replay. Open it in a browser.")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"{source} is cut short or is not JSON ({error}). {CURE}") from error
    if not isinstance(document, dict) or document.get("kind") != REPLAY_KIND:
        raise ReplayError(f"{source} is not a replay. `doctrine match ... -o FILE` writes one.")
    version = document.get("format")
    if isinstance(version, int) and version > REPLAY_FORMAT:
        raise ReplayError(
            f"{source} has the newer replay format {quoted(version)}, and this release reads up to "
            f"{REPLAY_FORMAT}. Upgrade doctrine-arena."
        )
    try:
        return Replay.model_validate(document)
    except ValidationError as error:
        raise ReplayError(f"{source} is damaged. {CURE}", validation_problems(error)) from error


def _check_shape(game: AnyGame, replay: Replay) -> None:
    if len(replay.results.seats) != len(replay.seats):
        raise ReplayError("its results have another number of seats than the match.")
    if not len(replay.results.games) == len(replay.games) <= replay.series.games:
        raise ReplayError("its results, its logs and its series disagree on the number of games.")
    seats = len(replay.seats)
    for number, (result, record) in enumerate(zip(replay.results.games, replay.games, strict=True)):
        lists: list[Sized] = [result.sides, result.points, result.stats]
        lists += [figures for part in result.shares for figures in (part.totals, part.shares)]
        named = {result.winner, replay.results.winner, *(event.seat for event in record.events)}
        if any(len(each) != seats for each in lists) or not named <= {None, *range(seats)}:
            raise ReplayError(f"the record of game {number + 1} does not fit {seats} seats.")
        if any(event.round > result.rounds for event in record.events):
            raise ReplayError(f"game {number + 1} has an event after its last round.")
    for seat in replay.seats:
        seat.applied.knobs(game)
        game.options.model_validate(seat.options)
        if seat.chassis == NETWORK and not (game.learner and game.learner.fits(seat.weights)):
            raise ReplayError("a seat's weights do not fit the game's network.")
