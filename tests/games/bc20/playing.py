from doctrine.games import load_game, load_map
from doctrine.kit.battlecode.rules.players import Mind, Player
from doctrine.match.play import play_game
from doctrine.match.results import game_result
from tests.helpers import entry, plan_for

GAME = load_game("bc20")


class Idle(Mind):
    def take_turn(self, rc):
        pass


class IdlePlayer(Player):
    def new_mind(self, rc):
        return Idle()


def team(**knobs):
    return entry(GAME, **knobs)


def play(first, second, map_name, seed=1, rounds=1499, **house_rules):
    plan = plan_for(GAME, seed, [map_name], 1, round_limit=rounds + 1, **house_rules)
    return game_result(play_game(plan, 0, [first, second]))


def play_alone(seat, map_name, rounds=1499, until_lost=(0,)):
    """Play side A against a rival that does nothing, for as long as some sides' HQs stand."""
    options = GAME.options()
    game = GAME.start(load_map(GAME, str(map_name)), 1, 2, options)
    players = [GAME.player(seat.chassis, seat.sheet.knobs(GAME), 1, options), IdlePlayer()]
    teams = game.world.teams
    while game.round < rounds and all(teams[side].alive[0] for side in until_lost):
        game.step(players)
    return game
