"""Does a replay hold what the rules, the sheets and the seals say that it should?

There are two proofs. The first is that the logged actions, played through the rules, give the
recorded hashes and results. The second is that the sheets, played again, give those actions. Only
the second ties a sheet to the match, since whoever edits a sheet can also seal it again.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from doctrine._util.text import listed, quoted, spelt
from doctrine.kit.game import AGENT, NETWORK, PERSON, SCAFFOLD, SHIPPED_CHASSIS, STANDARD
from doctrine.match.editions import editions_of
from doctrine.match.entry import Entry
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import Divergence, OpenReplay
from doctrine.match.packing import unpack_chain
from doctrine.match.results import UNFINISHED, GameResult, game_result, key_events, match_results

_IGNORE_THE_SHEET = (SCAFFOLD, NETWORK)
_PLAYERS = {
    STANDARD: "the built-in bot",
    SCAFFOLD: "the weak example bot",
    NETWORK: "a trained network",
    PERSON: "a person",
    AGENT: "a live agent",
}


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. Without a mismatch, the replay follows the rules."""

    mismatch: str | None
    rederived: bool  # whether the sheets were played again, and not only the log
    remarks: list[str]
    confirmed: bool | None = None  # whether the claim was proved; None if there was no claim

    def passes(self, *, strict: bool = False) -> bool:
        """Was all proved that was asked for? Strictly, that includes the second proof."""
        proved = self.mismatch is None and self.confirmed is not False
        return proved and (self.rederived or not strict)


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
    obstacle = obstacle_to_rederiving(opened)
    if obstacle:
        remarks.append(f"The actions were not derived again from the sheets: {obstacle}.")
    try:
        check_seals(opened)
        claimed = None if claim is None else _claimed_seat(opened, claim)
        games = [_check_game(opened, n, rederive=not obstacle) for n in range(len(replay.games))]
        check_series(opened, games)
    except MismatchError as mismatch:
        return Verdict(str(mismatch), False, remarks, None if claim is None else False)
    if not obstacle:
        remarks += _unused_sheets(opened)
    if claim is None or claimed is None:
        return Verdict(None, not obstacle, remarks)
    confirmed, finding = _judge_claim(opened, claim, claimed, rederived=not obstacle)
    return Verdict(None, not obstacle, [*remarks, finding], confirmed)


def obstacle_to_rederiving(opened: OpenReplay) -> str | None:
    """Say why this release cannot play the sheets again. The cause is only the replay's word."""
    editions = editions_of(opened.plan.game)
    for seat, record in enumerate(opened.replay.seats):
        if record.chassis not in (*SHIPPED_CHASSIS, *editions):
            player = _player(record.chassis)
            return f"the replay says that seat {seat} was played by {player}, not a shipped chassis"
    if (theirs := opened.plan.edition) not in editions:
        ours = listed(editions)
        return f"the replay names the chassis version {quoted(theirs)}, and this release has {ours}"
    return None


def _player(chassis: str) -> str:
    return _PLAYERS.get(chassis) or quoted(chassis)


def _unused_sheets(opened: OpenReplay) -> list[str]:
    return [
        f"Seat {seat} was played by {_player(record.chassis)}, which ignores the seat's sheet."
        for seat, record in enumerate(opened.replay.seats)
        if record.chassis in _IGNORE_THE_SHEET
    ]


def check_seals(opened: OpenReplay) -> None:
    for seat, record in enumerate(opened.replay.seats):
        if record.applied.seal(record.salt) != record.seal:
            raise MismatchError(f"the sheet of seat {seat} is not the one that was sealed")


def _claimed_seat(opened: OpenReplay, claim: Claim) -> int:
    """Find the seat for which the replay lists what is claimed. That alone proves nothing."""
    seats = dict(enumerate(opened.replay.seats))
    if claim.receipt is not None:
        seats = {n: seat for n, seat in seats.items() if seat.seal == claim.receipt.strip().lower()}
        if not seats:
            raise MismatchError("no seat has that receipt")
    if (own := claim.entry) is None:
        return min(seats)
    differences = {n: _difference(opened, n, own) for n in seats if seats[n].applied == own.sheet}
    for number, difference in differences.items():
        if difference is None:
            return number
    if differences:
        raise MismatchError("; ".join(f"seat {n} {how}" for n, how in differences.items()))
    if claim.receipt is not None:
        raise MismatchError("the seat with that receipt has another sheet")
    raise MismatchError("no seat has that sheet")


def _difference(opened: OpenReplay, number: int, own: Entry) -> str | None:
    """Compare all but the sheet that decides a seat's play. An option counts if `own` sets it."""
    seat = opened.replay.seats[number]
    is_edition = seat.chassis in editions_of(opened.plan.game)
    if (STANDARD if is_edition else seat.chassis) != own.chassis_name:
        return f"lists {_player(seat.chassis)} as its player, not {_player(own.chassis_name)}"
    if seat.weights != list(own.weights):
        return "has other weights"
    options = opened.plan.options.model_dump() | seat.options
    for name, value in own.options.items():
        if options[name] != value:
            return f"has {name}={spelt(options[name])}, not {spelt(value)}"
    return None


def _judge_claim(
    opened: OpenReplay, claim: Claim, number: int, *, rederived: bool
) -> tuple[bool, str]:
    """Tell whether a claim is confirmed, and what was shown, once all the checks have passed."""
    seat = opened.replay.seats[number]
    which = f"seat {number}, {quoted(seat.name)}"
    if not rederived:
        return False, f"The replay only lists what you gave, for {which}. That proves nothing."
    if claim.entry is None and seat.chassis in _IGNORE_THE_SHEET:
        # A receipt seals the sheet alone, so it cannot show that its owner chose this player.
        own = SCAFFOLD if seat.chassis == SCAFFOLD else "WEIGHTS.json"
        return False, (
            f"The replay lists that receipt for {which}, but the sheet that it seals did not play. "
            f"If you chose that player, add --sheet {own}."
        )
    editions = editions_of(opened.plan.game)
    if claim.receipt is not None and any(each.chassis in editions for each in opened.replay.seats):
        return False, "A seat was given a chassis edition of its own, which no server does."
    options = ", ".join(f"{name}={spelt(value)}" for name, value in seat.options.items())
    player = f"edition {seat.chassis}" if seat.chassis in editions else _player(seat.chassis)
    player += f", with {options}" if options else ""
    return True, f"What you gave fits {which}. It was played by {player}."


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
    claimed = opened.replay.results.model_dump()
    found = match_results(plan, opened.entries, games).model_dump()
    for theirs, ours in zip(claimed["seats"], found["seats"], strict=True):
        # Release 0.1 named no seat's edition, and a later one may name an edition that we lack.
        if theirs["edition"] is None or ours["chassis"] not in (STANDARD, *editions_of(plan.game)):
            ours["edition"] = theirs["edition"]
    _compare("results", claimed, found)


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
