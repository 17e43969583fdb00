"""The numbers of the rules that a match may change."""

from typing import final

from mypy_extensions import i64

from doctrine.games.bc26.rules import constants as c


@final
class HouseRules:
    """The numbers in force in one game. The defaults are the official ones."""

    def __init__(
        self,
        *,
        cat_health: i64 = c.CAT_HEALTH,
        cat_trap_damage: i64 = c.CAT_TRAP_DAMAGE,
        rat_trap_price: i64 = c.RAT_TRAP_PRICE,
        rat_price_step: i64 = c.RAT_PRICE_STEP,
        mine_yield: i64 = c.MINE_YIELD,
        king_upkeep: i64 = c.KING_UPKEEP,
        cheese_weight: i64 = c.COOPERATION_WEIGHTS[2],
    ) -> None:
        self.cat_health = cat_health
        self.cat_trap_damage = cat_trap_damage
        self.rat_trap_price = rat_trap_price
        self.rat_price_step = rat_price_step
        self.mine_yield = mine_yield
        self.king_upkeep = king_upkeep
        self.cheese_weight = cheese_weight

    def weights(self, truce: bool) -> tuple[int, int, int]:
        """Give the points for cat damage, kings and cheese. The first two keep their proportion."""
        cats, kings, cheese = c.COOPERATION_WEIGHTS if truce else c.BACKSTAB_WEIGHTS
        change: int = self.cheese_weight - c.COOPERATION_WEIGHTS[2]
        from_cats = round(change * cats / (cats + kings))
        return cats - from_cats, kings - (change - from_cats), cheese + change
