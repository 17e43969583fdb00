"""The ten choices of a bc26 sheet, and the settings of a match."""

from typing import Literal

from pydantic import Field

from doctrine.games.bc26.rules import constants as c
from doctrine.kit.knobs import Knobs, choice, house_rule


class Bc26Knobs(Knobs):
    """How a rat clan plays."""

    backstab_policy: Literal[
        "never", "retaliate_only", "when_ahead", "at_round_N", "on_first_contact"
    ] = choice(
        "retaliate_only",
        "When the clan opens hostilities. Until then it never bites, lifts or traps a rival.",
        never="Not even once betrayed; its rats and kings run instead.",
        retaliate_only="Once the rival has broken the truce.",
        when_ahead="From round 200, when it reckons from the rivals that its rats have seen that "
        "it outnumbers them; or once betrayed.",
        at_round_N="At backstab_round, or once betrayed.",
        on_first_contact="From the start: the first rival that it meets is attacked.",
    )
    backstab_round: int = Field(
        600,
        ge=1,
        le=c.ROUND_LIMIT,
        description="When the policy at_round_N strikes; the others ignore it.",
    )
    cat_engagement: Literal["avoid", "opportunistic", "hunt", "feed"] = choice(
        "opportunistic",
        "How rats treat cats. Cat damage scores, and cats kill rats.",
        avoid="Keep clear. Only a king that a cat threatens lays traps or bites.",
        opportunistic="Fighters trap and bite a cat that they meet, for a few turns; gatherers "
        "only strike in passing, and so do fighters at war until the last 900 rounds.",
        hunt="Fighters seek cats out and stay with them.",
        feed="As hunt, and hunters throw wounded comrades into the cat's mouth to make it sleep.",
    )
    cat_trap_budget: int = Field(
        40,
        ge=0,
        le=200,
        description="The most cat traps laid in a game. Kings hand them out to rats a few at a "
        "time, and those of a rat that dies are lost.",
    )
    rat_trap_budget: int = Field(
        60,
        ge=0,
        le=200,
        description="The most rat traps laid in a game, and only once hostilities are open. A trap "
        "hurts and stuns a rival that steps beside it. Kings hand them out as they do cat traps.",
    )
    spawn_curve: Literal["lean", "steady", "swarm"] = choice(
        "steady",
        "How many rats the kings keep. Every fourth living rat makes the next ones dearer.",
        lean="Few rats and a deep reserve of cheese.",
        steady="A middling clan that grows with the bank.",
        swarm="Many rats at once, on a thin reserve.",
    )
    cheese_ferry_ratio: float = Field(
        0.5,
        ge=0.0,
        le=1.0,
        description="The share of rats that gather cheese. The rest are fighters, who scout, "
        "guard, raid and fight cats. Fighters gather only when the kings are about to starve, "
        "though at war they pick up cheese that lies near their path.",
    )
    king_count_target: int = Field(
        3,
        ge=1,
        le=5,
        description="How many kings the clan wants. Kings score and shorten cheese runs, but each "
        "takes 7 rats and 50 cheese, and eats every round. One is crowned only if it can be fed, "
        "and none beyond the second after round 1200.",
    )
    dirt_wall_policy: Literal["none", "king_shell", "choke"] = choice(
        "king_shell",
        "What the clan builds with dirt, which it must first dig up.",
        none="Nothing.",
        king_shell="A threatened king walls itself in on the side of the danger.",
        choke="At war, fighters plug gaps of one or two tiles between walls, on the way from "
        "their king to the rival; open maps have few.",
    )
    throw_rats_to_feed_cats: bool = Field(
        False,
        description="A cat eats a rat that is thrown to it, and sleeps for two turns. If true, the "
        "clan throws captured rivals whenever a cat is near, and comrades when a cat is at a king. "
        "cat_engagement feed throws the wounded either way.",
    )


class Bc26Options(Knobs):
    round_limit: int = Field(
        c.ROUND_LIMIT, ge=1, le=c.ROUND_LIMIT, description="The round after which points decide."
    )
    cat_health: int = house_rule(c.CAT_HEALTH, 500, 20000, "The health of a cat.")
    cat_trap_damage: int = house_rule(c.CAT_TRAP_DAMAGE, 5, 300, "The damage of a cat trap.")
    rat_trap_price: int = house_rule(c.RAT_TRAP_PRICE, 2, 100, "The cheese that a rat trap costs.")
    rat_price_step: int = house_rule(
        c.RAT_PRICE_STEP,
        3,
        30,
        "The cheese that the first rat costs, and that every fourth living rat adds to the price.",
    )
    mine_yield: int = house_rule(c.MINE_YIELD, 8, 60, "The cheese that a mine drops at a time.")
    king_upkeep: int = house_rule(c.KING_UPKEEP, 1, 6, "The cheese that a king eats each round.")
    cheese_weight: int = house_rule(
        c.COOPERATION_WEIGHTS[2],
        0,
        80,
        "The points, of 100, for cheese delivered. Cat damage and kings share the rest in their "
        "usual proportion.",
    )
