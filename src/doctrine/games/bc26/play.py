"""A bc26 game as the harness sees it: outcome, statistics and events."""

from enum import Enum

from doctrine.games.bc26.rules import scoring
from doctrine.games.bc26.rules.events import Ending, Happening
from doctrine.games.bc26.rules.world import World
from doctrine.kit.battlecode.play import FAULT_STATISTIC, BattlecodePlay

ENDINGS = {
    Ending.KINGS_DEAD.value: "the rival's last king died",
    Ending.MORE_POINTS.value: "more points",
    Ending.MORE_CHEESE.value: "level on points, more cheese in the bank",
    Ending.MORE_RATS.value: "level on points and cheese, more rats",
    Ending.COIN_FLIP.value: "level on everything, won the seeded draw",
    Ending.RESIGNATION.value: "the rival resigned",
}

DEFEATS = {
    Ending.KINGS_DEAD.value: "its own last king died",
    Ending.MORE_POINTS.value: "fewer points",
    Ending.MORE_CHEESE.value: "level on points, less cheese in the bank",
    Ending.MORE_RATS.value: "level on points and cheese, fewer rats",
    Ending.COIN_FLIP.value: "level on everything, lost the seeded draw",
    Ending.RESIGNATION.value: "it resigned",
}
STATISTICS = {
    "cheese_delivered": "cheese brought to kings or picked up by them",
    "cat_damage": "damage dealt to cats",
    "kings": "kings alive",
    "rats": "baby rats alive",
    "bank": "cheese in the bank",
    "backstab_round": "the round in which this clan broke the truce, or 0",
    "rats_built": "baby rats built",
    "rats_lost": "baby rats that died, not counting those that became a king",
    "kings_crowned": "kings formed from rats",
    "kings_lost": "kings that died",
    "starving_turns": "turns in which a king went hungry",
    "rival_bites": "bites on the rival's rats and kings",
    "rival_lifts": "rival rats picked up",
    "rival_collisions": "rivals hit by a rat that this clan threw, or crushed by its crowning",
    "throws": "rats thrown",
    "rats_fed_to_cats": "rats of either clan that this one threw into a cat",
    "rat_traps_laid": "rat traps laid",
    "cat_traps_laid": "cat traps laid",
    "dirt_dug": "tiles of dirt dug up",
    "dirt_placed": "tiles of dirt placed",
    **FAULT_STATISTIC,
}

_WORDING: dict[Enum, str] = {
    Happening.BACKSTAB: "broke the truce with {cause} at {place}",
    Happening.CROWNING: "crowned a king at {place}",
    Happening.KING_DEATH: "lost a king to {cause} at {place}",
    Happening.CAT_DEATH: "a cat died of {cause} at {place}",
    Happening.LAST_CAT_DEATH: "the last cat died of {cause} at {place}",
    Happening.STARVATION: "ran out of cheese, and its kings began to starve",
}


class Bc26Play(BattlecodePlay[World]):
    """One bc26 game in progress, with its score and statistics."""

    score_names = ("cat damage", "kings", "cheese")
    wording = _WORDING

    def weights(self) -> tuple[int, ...]:
        return scoring.weights(self.world)

    def totals(self) -> list[tuple[int, int]]:
        return scoring.totals(self.world)

    def stats_of(self, side: int) -> dict[str, int]:
        world, team = self.world, self.world.teams[side]
        standing = {
            "cheese_delivered": team.cheese_delivered,
            "cat_damage": team.cat_damage,
            "kings": team.king_counter,
            "rats": world.count_rats(side),
            "bank": team.bank,
            "backstab_round": world.backstab_round if world.traitor == side else 0,
        }
        tallied = (name for name in STATISTICS if name not in standing and name != "faults")
        return standing | {name: getattr(team.tally, name) for name in tallied}
