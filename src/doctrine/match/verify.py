"""Does a replay hold what the rules, the sheets and the seals say that it should?"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from doctrine._util.text import quoted
from doctrine.kit.game import SHIPPED_CHASSIS, STANDARD
from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import Divergence, OpenReplay
from doctrine.match.packing import unpack_chain
from doctrine.match.results import UNFINISHED, GameResult, game_result, key_events, match_results


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. The mismatch is None if the replay is sound."""

    mismatch: str | None
    rederived: bool  # whether the sheets were played again, and not only the log
    remarks: list[str]


class Claim(NamedTuple):
    """What a seat says that it submitted."""

    receipt: str | None
    entry: Entry | None


class MismatchError(Exception):
    @classmethod
    def at(cls, number: int, divergence: Divergence) -> "MismatchError":
        return cls(f"game {number + 1}, round {divergence.round}: {divergence.cause}")


def verify(opened: OpenReplay, claim: Claim | None = None) -> Verdict:
    replay, game = opened.replay, opened.plan.game
    remarks = []
    if replay.rules_version != game.rules_version:
        remarks.append(
            f"It was played under rules version {replay.rules_version}, "
            f"and this release has version {game.rules_version}."
        )
    obstacle = _obstacle_to_rederiving(opened)
    if obstacle:
        remarks.append(f"The actions were not derived again from the sheets: {obstacle}.")
    try:
        check_seals(opened)
        if claim is not None:
            remarks.append(_check_claim(opened, claim))
        games = [_check_game(opened, n, rederive=not obstacle) for n in range(len(replay.games))]
        check_series(opened, games)
    except MismatchError as mismatch:
        return Verdict(str(mismatch), False, remarks)
    return Verdict(None, not obstacle, remarks)


def _obstacle_to_rederiving(opened: OpenReplay) -> str | None:
    for seat, record in enumerate(opened.replay.seats):
        if record.chassis not in SHIPPED_CHASSIS:
            return f"seat {seat} was played by {quoted(record.chassis)}, not a shipped chassis"
    ours = opened.plan.game.chassis_version()
    if opened.replay.edition != ours:
        return f"the chassis version was {quoted(opened.replay.edition)} and is now {ours}"
    return None


def check_seals(opened: OpenReplay) -> None:
    for seat, record in enumerate(opened.replay.seats):
        if record.applied.seal(record.salt) != record.seal:
            raise MismatchError(f"the sheet of seat {seat} is not the one that was sealed")


def _check_claim(opened: OpenReplay, claim: Claim) -> str:
    seats = dict(enumerate(opened.replay.seats))
    if claim.receipt is not None:
        seats = {n: seat for n, seat in seats.items() if seat.seal == claim.receipt.strip().lower()}
        if not seats:
            raise MismatchError("no seat played a sheet with that receipt")
    for number, seat in seats.items():
        own = claim.entry
        if own is None or (own.sheet, own.chassis_name) == (seat.applied, seat.chassis):
            return (
                f"What you gave fits seat {number}, {quoted(seat.name)}. "
                f"The bot that played its sheet was {_bot(seat.chassis)}."
            )
    raise MismatchError("that sheet is not the one that was played, or another chassis played it")


def _bot(chassis: str) -> str:
    return "the built-in one" if chassis == STANDARD else quoted(chassis)


def _check_game(opened: OpenReplay, number: int, *, rederive: bool) -> GameResult:
    logged = LoggedPlay(opened.plan, number)
    for divergence in opened.rerun(logged):
        if divergence is not None:
            raise MismatchError.at(number, divergence)
    result = check_claims(opened, logged)
    if rederive:
        _check_chassis(opened, logged)
    return result


def check_claims(opened: OpenReplay, logged: LoggedPlay) -> GameResult:
    """Compare a game's recorded result and events with those of its log, played to the end."""
    number, result = logged.number, game_result(logged)
    claimed = opened.replay.results.games[number]
    _compare(f"results.games[{number}]", claimed.model_dump(), result.model_dump())
    # Wording may improve between releases, so only the facts of an event are compared.
    _compare(
        f"games[{number}].events",
        [event.model_dump(exclude={"text"}) for event in opened.replay.games[number].events],
        [event.model_dump(exclude={"text"}) for event in key_events(logged)],
    )
    return result


def check_outline(opened: OpenReplay, number: int) -> None:
    """Check the parts of a game's result that hold under any rules."""
    claimed = opened.replay.results.games[number]
    rounds = len(unpack_chain(opened.replay.games[number].chain)) - 1
    _compare(f"results.games[{number}].map", claimed.map, opened.plan.map_of(number).name)
    _compare(f"results.games[{number}].rounds", claimed.rounds, rounds)


def _check_chassis(opened: OpenReplay, recorded: LoggedPlay) -> None:
    logged = LoggedPlay(opened.plan, recorded.number)
    players = logged.players(opened.entries)
    for round_, step in enumerate(recorded.steps, start=1):
        if logged.step(players) != step:
            raise MismatchError(
                f"game {logged.number + 1}, round {round_}: "
                "the logged actions are not the ones that these sheets play"
            )


def check_series(opened: OpenReplay, games: list[GameResult]) -> None:
    plan = opened.plan
    winners = [game.winner for game in games]
    if plan.is_over(winners[:-1]) or any(game.end_reason == UNFINISHED for game in games[:-1]):
        raise MismatchError("the series goes on after it should have stopped")
    if not plan.is_over(winners) and games[-1].end_reason != UNFINISHED:
        raise MismatchError(f"the series stops after game {len(games)}, before it was over")
    results = match_results(plan, opened.entries, games)
    _compare("results", opened.replay.results.model_dump(), results.model_dump())


def _compare(place: str, claimed: Any, found: Any) -> None:
    """Name the first place at which a claim differs."""
    if isinstance(claimed, dict) and isinstance(found, dict):
        for key in claimed | found:
            _compare(f"{place}.{key}", claimed.get(key), found.get(key))
    elif isinstance(claimed, list) and isinstance(found, list):
        for index, pair in enumerate(zip(claimed, found, strict=False)):
            _compare(f"{place}[{index}]", *pair)
        if len(claimed) != len(found):
            raise MismatchError(f"{place} has {len(claimed)} entries, but play gives {len(found)}")
    elif claimed != found:
        raise MismatchError(f"{place} says {quoted(claimed)}, but play gives {quoted(found)}")
