"""The ten choices of a bc21 sheet, and the settings of a match."""

from typing import Literal, Self

from pydantic import Field

from doctrine.games.bc21.rules.constants import ROUND_LIMIT
from doctrine.games.bc21.rules.house_rules import OFFICIAL, HouseRules
from doctrine.kit.knobs import Knobs, choice, house_rule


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
        "The size of politicians. Guards stay at home and kill muckrakers, and attackers go for "
        "Centers. A guard's power is its influence less the speech tax; new guards get more as the "
        "game goes on. A Center with over 2,000 to spare gives a guard a tenth of it. Under any "
        "value, it also keeps a few heavy guards against large muckrakers.",
        cheap="Guards of power 4 to 6; an attacker gets 15 % of its Center's funds.",
        ramp="Guards of power 6 to 20; an attacker gets 45 %.",
        fat="Guards of power 6 to 30; an attacker gets 75 %, and a Center will spend nearly all "
        "that it has to take a rival's.",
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
        "What muckrakers do once they have scouted. A rich Center is one with 160 to spare, and it "
        "gives a large muckraker 16 % of its funds.",
        screen_home="One in eight keeps watch ten tiles in front of its Center, and the rest hunt. "
        "A threatened Center builds more guards, and they come from twice as far. A rich Center "
        "makes all its muckrakers large.",
        hunt_slanderers="Go straight for the rival's base. A rich Center makes one in four large.",
        flank_wide="Go round the base to its back. A rich Center makes one in two large.",
    )
    empower_threshold: int = Field(
        60,
        ge=0,
        le=300,
        description="A politician speaks only if the harm that it does is worth this percent of "
        "its own conviction. Taking a Center is always worth it. An attacker that is held up "
        "settles for less.",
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
        description="The last round of full investment in slanderers. After it, Centers build only "
        "a third of their share of slanderers, and politicians in place of the others.",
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
    slanderer_pay_percent: int = house_rule(
        OFFICIAL.slanderer_pay_percent,
        50,
        200,
        "What a slanderer pays, in percent of the official amount.",
    )
    center_income_percent: int = house_rule(
        OFFICIAL.center_income_percent,
        50,
        1000,
        "What a Center earns by itself, in percent of the official amount.",
    )
    exposure_buff_percent: int = house_rule(
        OFFICIAL.exposure_buff_percent,
        0,
        1000,
        "How much an exposure strengthens speeches, in percent of the official amount.",
    )
    muckraker_conviction_percent: int = house_rule(
        OFFICIAL.muckraker_conviction_percent,
        10,
        300,
        "A new muckraker's conviction, in percent of its influence.",
    )
    neutral_influence_percent: int = house_rule(
        OFFICIAL.neutral_influence_percent,
        10,
        2000,
        "What a neutral Center starts with, in percent of the map's amount.",
    )
    speech_tax: int = house_rule(
        OFFICIAL.speech_tax, 0, 150, "The conviction that every speech loses."
    )
    camouflage_age: int = house_rule(
        OFFICIAL.camouflage_age,
        60,
        900,
        "The age in rounds at which a slanderer turns into a politician.",
    )

    def house_rules(self) -> HouseRules:
        return HouseRules(**self.model_dump(exclude={"round_limit"}))
