"""What a page or a transcript tells its reader about the checks that were made on the replay."""

from typing import NamedTuple

from doctrine.match.opening import OpenReplay
from doctrine.match.verify import obstacle_to_rederiving


class Check(NamedTuple):
    """One statement. Its text has a command in backticks, and nothing that a user wrote."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def checks_made(opened: OpenReplay, games_shown: int) -> list[Check]:
    """Say what playing back that many of the games has proved, and what it has not."""
    checked = "the logged actions, replayed by the rules, give the results of the games shown."
    unchecked = ["that the sheets shown produced those actions"]
    if opened.replay.rules_version != opened.plan.game.rules_version:
        checked = "only the map and length of each game shown, since the replay names other rules."
        unchecked = ["the results and events", "that the sheets shown produced the logged actions"]
    if games_shown < len(opened.replay.games):
        unchecked.insert(0, "the match's other games")
    cure = "For that, run `doctrine verify --strict` on the replay."
    if obstacle_to_rederiving(opened):
        cure = "`doctrine verify --strict` checks that, but fails on this replay and says why."
    return [Check("Checked", checked), Check("Not checked", f"{', and '.join(unchecked)}. {cure}")]
