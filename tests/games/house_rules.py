from doctrine.kit.knobs import describe
from doctrine.kit.sim.random import Random


def ranges(game):
    rules = [option for option in describe(game.options).values() if option.is_house_rule]
    return {rule.name: (rule.low, rule.high) for rule in rules}


def corner(game, seed):
    """Put each house rule at one end: all low for seed 0, all high for 1, and else at random."""
    random = Random(seed * 7919)
    return {n: ends[seed if seed < 2 else random.below(2)] for n, ends in ranges(game).items()}
