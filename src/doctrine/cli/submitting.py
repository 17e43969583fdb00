"""The steps of `doctrine submit`: get the sheet, send it, and check that it was played."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import typer

from doctrine._util.files import write_atomically
from doctrine.cli.terminal import remark
from doctrine.errors import ProviderError, ServerError, UsageError
from doctrine.games import load_game
from doctrine.kit.game import AnyGame
from doctrine.match import story, verify
from doctrine.match.entry import Entry
from doctrine.match.opening import open_text
from doctrine.seats.brief import with_aim
from doctrine.seats.policy import Policy
from doctrine.seats.seating import Asking, access_problems, ask_at_once, read_seats
from doctrine.server.client import SeatClient, TooLateError, game_of
from doctrine.sheets.sheet import Sheet


def _read_seat(game: AnyGame, typed: str | None) -> Entry | Policy:
    if not (typed := typed or os.environ.get("PLAYER_SCRIPTED", "").strip()):
        raise UsageError(
            "Name a SEAT, or a shipped one in PLAYER_SCRIPTED. PLAYER_PROMPT needs a model as the "
            "seat, such as anthropic:MODEL."
        )
    [seat] = read_seats(game, [typed])
    if isinstance(seat, Entry) and (seat.weights or seat.options):
        raise UsageError(
            "The server takes only sheets, so no weights and no options of a seat's own."
        )
    return seat


def check_seat(typed: str | None, game_name: str) -> None:
    """Raise what can be known to be wrong without a call."""
    seat = _read_seat(load_game(game_name), typed)
    if isinstance(seat, Policy) and (problems := access_problems([seat])):
        raise ProviderError("\n".join(problems))


@dataclass(frozen=True)
class Submitter:
    """A seat as it was typed, and its link. `own` is always the answer of /api/seat."""

    client: SeatClient
    typed: str | None
    asking: Asking
    tell: Callable[[str], None]

    def enter_match(self, own: dict[str, Any], waits: bool, output: Path | None) -> dict[str, Any]:
        match, number = own["match"], own["seat"]
        receipt = match["seats"][number]["receipt"]
        if receipt and not waits:
            raise ServerError(
                f"This seat's sheet is in already, with the receipt {receipt}. --wait follows it."
            )
        if not receipt and match["state"] != "waiting":
            raise ServerError(
                "The deadline has passed, so this seat plays the standard sheet as a fallback."
            )
        entry = self._entry(own)
        if receipt and own["sealed"] != entry.sheet.model_dump():
            raise ServerError(
                f"Another sheet is in already for this seat, with the receipt {receipt}."
            )
        sealed = {"match": match["id"], "seat": number, "receipt": receipt}
        if not receipt:
            sealed = self.client.submit(entry)
        self.tell(f"Sealed as seat {number} of match {match['id']}. Receipt: {sealed['receipt']}")
        if waits:
            remark("Waiting for the other seats and the games.")
            replay = self.client.replay_when_finished(match["id"])
            sealed["results"] = _check_replay(replay, sealed["receipt"], entry, output, self.tell)
            self.tell(f"Watch it: {self.client.address}/matches/{match['id']}")
        return sealed

    def enter_round(self, own: dict[str, Any], waits: bool) -> dict[str, Any]:
        status = own["tournament"]
        if status["state"] != "open":  # before a model is paid for a sheet
            raise TooLateError(
                "The tournament is over."
                if status["state"] == "finished"
                else f"Round {status['round']} has closed. --follow waits for the next one."
            )
        sealed = self.client.submit(self._entry(own), status["round"])
        self.tell(
            f"Sealed for round {status['round']} of {status['round_count']}, as {own['name']}. "
            f"Receipt: {sealed['receipt']}"
        )
        if waits:
            sealed["row"], is_confirmed = self._await_round(own, sealed["receipt"])
            if not is_confirmed:
                raise typer.Exit(1)
        return sealed

    def follow(self, own: dict[str, Any]) -> dict[str, Any]:
        """Begun again, it leaves a sheet that is in for this round as it is."""
        rounds = []
        while (status := own["tournament"])["state"] != "finished":
            receipt = own["receipt"]
            if receipt:
                self.tell(f"A sheet is in already for round {status['round']}, and stays.")
            elif status["state"] == "open":
                try:
                    receipt = self.enter_round(own, waits=False)["receipt"]
                except TooLateError as error:  # a round with no sheet may yet get its time again
                    remark(str(error))
                    time.sleep(1)
                    own = self.client.seat(waits=True)
                    continue
                except ProviderError as error:
                    if own["standing"] is None:  # the round might wait for this sheet for ever
                        raise
                    remark(f"{error} Your last sheet plays this round.")
            row, is_confirmed = self._await_round(own, receipt)
            rounds.append(
                {
                    "round": status["round"],
                    "receipt": receipt,
                    "confirmed": is_confirmed,
                    "row": row,
                }
            )
            own = self.client.seat(waits=True)
        self.tell(f"The tournament is over: {self.client.address}/tournaments/{status['id']}")
        return {"tournament": status["id"], "rounds": rounds}

    def _await_round(
        self, own: dict[str, Any], receipt: str | None
    ) -> tuple[dict[str, Any] | None, bool]:
        """Give the entrant's row if it played, and whether that was the receipt's sheet."""
        name, number = own["name"], own["tournament"]["round"]
        remark(f"Waiting for round {number} to close and be played.")
        results = self.client.round_when_finished(own["tournament"]["id"], number)
        if results is None:
            self.tell(f"The host has ended the tournament, and round {number} does not count.")
            return None, False
        names = [row["name"] for row in results["rows"]]
        if name not in names:
            self.tell(f"Round {number} was played without {name}.")
            return None, False
        row: dict[str, Any] = results["rows"][names.index(name)]
        published = Sheet.model_validate(results["sheets"][name])
        is_confirmed = receipt == published.seal(results["seals"][name]["salt"])
        if receipt and not is_confirmed:
            self.tell(
                f"MISMATCH in round {number}: the sheet that played has another receipt. Unless "
                "you replaced it, tell the host."
            )
        self.tell(
            f"Round {number}: place {names.index(name) + 1} of {len(names)}, with a rating of "
            f"{row['rating']:.0f} and {row['win_rate']:.0%} of its games won."
        )
        return row, is_confirmed

    def _entry(self, own: dict[str, Any]) -> Entry:
        game, prompt = load_game(game_of(own)), os.environ.get("PLAYER_PROMPT", "").strip()
        seat = _read_seat(game, self.typed)
        if isinstance(seat, Policy):
            if prompt:
                remark("The model's aim is the one in PLAYER_PROMPT.")
            policy = replace(seat, prompt=prompt or seat.prompt)
            brief = with_aim(own["brief"], policy.prompt)
            inquiry = self.asking.inquiry(policy.name, game, policy, brief)
            seat = ask_at_once([inquiry], self.asking.deadline, remark)[0].entry
            if seat.fallback is not None:
                raise ProviderError(
                    f"{seat.name} gave no sheet, so nothing was sent: {seat.fallback}."
                )
        elif prompt:
            remark(f"PLAYER_PROMPT is not used, since {seat.name} is no model.")
        entry = seat.settled(game)
        for repair in entry.repairs:
            remark(f"repaired: {repair}")
        return entry


def _check_replay(
    text: str, receipt: str, entry: Entry, output: Path | None, tell: Callable[[str], None]
) -> dict[str, Any]:
    if output is not None:
        write_atomically(output, text)
    opened = open_text(text, "the server's replay")
    verdict = verify.verify(opened, verify.Claim(receipt, entry))
    if verdict.mismatch is not None:
        tell(f"MISMATCH in the server's replay: {verdict.mismatch}.")
        raise typer.Exit(1)
    if not verdict.confirmed:
        tell("CLAIM NOT CONFIRMED: nothing shows that your sheet was the one played.")
        for line in verdict.remarks:
            tell(line)
        raise typer.Exit(1)
    names, results = [each.name for each in opened.entries], opened.replay.results
    for line in (story.match_verdict(names, results), *story.fallbacks_told(names, results)):
        tell(line)
    tell("Your sheet was the one played.")
    return results.model_dump()
