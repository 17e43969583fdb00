"""What is kept and told of a tournament."""

from typing import Literal

from pydantic import BaseModel, Field

from doctrine.kit.knobs import Value
from doctrine.league.games import GameRow
from doctrine.league.roster import StoredEntry
from doctrine.league.standings import Row
from doctrine.match.pairs import StoredSetting
from doctrine.sheets.sheet import Sheet

ROUND_LIMIT = 50
ENTRANT_LIMIT = 200
PAIRS_TOLD = 4  # of each entrant's, which are played again for its report

State = Literal["open", "playing", "finished"]


class Outline(BaseModel):
    """What the host chose."""

    name: str
    game: str
    maps: list[str]
    options: dict[str, Value]
    round_count: int
    pairs: int = Field(description="Mirrored pairs that each two entrants play in a round.")
    round_seconds: float | None = Field(description="Null if only the host closes a round.")

    def games_for(self, entrants: int) -> int:
        """Count a round's games. The anchor plays too."""
        return entrants * (entrants + 1) * self.pairs

    def seconds_for(self, entrants: int, game_seconds: float) -> int:
        told = 2 * min(PAIRS_TOLD, entrants * self.pairs) * entrants
        return round(3 + (self.games_for(entrants) + told) * game_seconds)


class Plan(BaseModel):
    """All that its rounds are played with, as it was when the tournament was created."""

    setting: StoredSetting
    map_texts: list[str]
    brief: str


class EntrantStatus(BaseModel):
    id: int
    name: str
    receipt: str | None = Field(description="Of its sheet for this round, once that is in.")


class Status(Outline):
    """All that anyone may know of the round under way. It holds nothing of any sheet."""

    id: int
    created: float = Field(description="Seconds since 1970.")
    state: State
    round: int = Field(description="The one that is open or being played, or else the last.")
    deadline: float | None = Field(description="When the open round closes by itself.")
    played: int = Field(description="Games of the round that is being played.")
    games: int
    expected_seconds: int = Field(description="Of play: what is left, or a round of all entrants.")
    error: str | None
    entrants: list[EntrantStatus]

    @property
    def finished_rounds(self) -> int:
        return self.round - (self.state != "finished")


class Submission(BaseModel):
    """An entrant's sealed sheet."""

    entrant: int
    name: str
    sent_for: int
    receipt: str
    salt: str
    entry: StoredEntry


class Lineup(BaseModel):
    """All that decides a round's games. It is fixed at the moment that the round closes."""

    seed: int
    submissions: list[Submission]
    absent: list[str]


class Seal(BaseModel):
    receipt: str
    salt: str
    sent_for: int = Field(description="The round for which the sheet was sent.")
    chassis: str


class Round(BaseModel):
    """The results of a finished round."""

    number: int
    rows: list[Row] = Field(description="As a league's, from the best to the worst.")
    sheets: dict[str, Sheet]
    seals: dict[str, Seal]
    kept: list[str] = Field(description="Those who sent no sheet, and played their last one.")
    absent: list[str] = Field(description="Those who have never sent one, and did not play.")
    win_rates: list[list[float | None]] = Field(description="Of each row against each row.")
    highlights: list[GameRow] = Field(description="Each leader's win over its strongest rival.")
    notes: list[str]
