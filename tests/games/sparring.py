"""Games between an edition, as side A, and a sparring bot that has one trick of a strong player."""

from doctrine.games import load_map
from doctrine.kit.battlecode.rules.players import Mind, Player

EDITIONS = ("v1", "v2")


class SparringBot(Player):
    """Each robot plays the trick if it can, and otherwise as its chassis would, if it has one."""

    def __init__(self, trick, chassis=None):
        self.trick, self.chassis = trick, chassis

    def new_mind(self, rc):
        return _Trickster(self.trick, self.chassis and self.chassis.new_mind(rc))


class _Trickster(Mind):
    def __init__(self, trick, mind):
        self.trick, self.mind = trick, mind

    def take_turn(self, rc):
        if not self.trick(rc) and self.mind:
            self.mind.take_turn(rc)


def chassis(game, edition, seed=1, rules=(), **knobs):
    return game.player(edition, game.knobs(**knobs), seed, game.options(**dict(rules)))


def rival(game, **knobs):
    """Give a side played by v1. Its seed differs, so that the sides' messages do."""
    return chassis(game, "v1", 2, **knobs)


def rounds_of(game, map_name, players, last_round, seed=1, **rules):
    """Yield the play after each round."""
    play = game.start(load_map(game, map_name), seed, 2, game.options(**rules))
    while play.round < last_round and play.outcome() is None:
        play.step(players)
        yield play


def under_each_edition(measure, maps):
    """Sum a figure over some maps, under v1 and under v2."""
    return [sum(measure(edition, name) for name in maps) for edition in EDITIONS]
