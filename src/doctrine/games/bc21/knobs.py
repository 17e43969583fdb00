"""The ten choices of a bc21 sheet, and the settings of a match."""

from typing import Literal, Self

from pydantic import Field

from doctrine.games.bc21.rules.constants import ROUND_LIMIT
from doctrine.kit.knobs import Knobs, choice


class Bc21Knobs(Knobs):
    """How a party campaigns."""

    opening: Literal["muck_spam", "slanderer_turtle", "balanced"] = choice(
        "balanced",
        "What Centers build in the first 150 rounds. Politicians take the rest.",
        muck_spam="46 % muckrakers and 35 % slanderers.",
        slanderer_turtle="55 % slanderers and 22 % muckrakers.",
        balanced="45 % slanderers and 35 % muckrakers.",
    )
    slanderer_ratio: int = Field(
        45,
        ge=0,
        le=100,
        description="The percent of later builds that are slanderers, while no rival muckraker is "
        "near. Defence and the taking of Centers come before these shares.",
    )
    muck_ratio: int = Field(
        25,
        ge=0,
        le=100,
        description="The percent of later builds that are muckrakers. Politicians take the rest. "
        "If the two ratios add up to over 100, both are scaled down.",
    )
    politician_size_curve: Literal["cheap", "ramp", "fat"] = choice(
        "ramp",
        "The influence of guards, which grows with the rounds, and of attackers. A Center with "
        "over 2,000 to spare gives a guard a tenth of it.",
        cheap="Guards of 14 to 16; an attacker gets 15 % of its Center's funds.",
        ramp="Guards of 16 to 30; an attacker gets 45 %.",
        fat="Guards of 16 to 40; an attacker gets 75 %, and a Center will spend nearly all that it "
        "has to take a rival's.",
    )
    bid_policy: Literal["never", "fixed", "proportional", "escalate_when_ahead"] = choice(
        "proportional",
        "How Centers bid for votes, from round 40 (sooner in a short game) until a majority.",
        never="Not at all, so the party must wipe the rival out or meet one that never bids.",
        fixed="3 every round.",
        proportional="Follow the price, up to a share of the funds that grows from 2 to 20 %.",
        escalate_when_ahead="Wait until round 300. Then follow the price, up to 20 % of the funds, "
        "while the party has half the votes so far or the Center holds 1,500; otherwise bid 1.",
    )
    expansion: Literal["neutral_centers_first", "defend_home"] = choice(
        "neutral_centers_first",
        "Whether to pay for neutral Centers. Each adds builds and income, and must be held.",
        neutral_centers_first="Take any that is known, as soon as a Center can afford it.",
        defend_home="Seek only those within 10 tiles of a Center; a politician that happens on "
        "another still takes it.",
    )
    flank_policy: Literal["screen_home", "hunt_slanderers", "flank_wide"] = choice(
        "hunt_slanderers",
        "What muckrakers do once they have scouted.",
        screen_home="One in eight keeps watch ten tiles before its Center, whose guards are more "
        "and answer a call from twice as far. The rest hunt. A rich Center makes them all large.",
        hunt_slanderers="Go straight for the rival's base. A rich Center makes one in four large.",
        flank_wide="Go round the base to its back. A rich Center makes one in two large.",
    )
    empower_threshold: int = Field(
        60,
        ge=0,
        le=300,
        description="The percent of its conviction that a politician's speech must bring back. "
        "Taking a Center always does; one that is held up at its target settles for less.",
    )
    convert_over_kill: bool = Field(
        True,
        description="If true, speeches are valued for the rival politicians that they win over. "
        "If false, dead muckrakers count double instead.",
    )
    eco_exponential_round: int = Field(
        700,
        ge=1,
        le=ROUND_LIMIT,
        description="When compounding stops: from then on slanderers get a third of their share, "
        "and politicians the rest.",
    )

    def settled(self) -> tuple[Self, list[str]]:
        total = self.slanderer_ratio + self.muck_ratio
        if total <= 100:
            return self, []
        slanderers = round(100 * self.slanderer_ratio / total)
        remark = (
            f"slanderer_ratio {self.slanderer_ratio} and muck_ratio {self.muck_ratio} add up to "
            f"{total}, so they were scaled down to {slanderers} and {100 - slanderers}"
        )
        scaled = {"slanderer_ratio": slanderers, "muck_ratio": 100 - slanderers}
        return self.model_copy(update=scaled), [remark]


class Bc21Options(Knobs):
    round_limit: int = Field(
        ROUND_LIMIT, ge=1, le=ROUND_LIMIT, description="The round after which votes decide."
    )
