"""Ways to play and count placement games."""

from statistics import fmean

from doctrine.games import load_game
from doctrine.kit.sim.position import PASS
from doctrine.lab.trials import Trials, read_setting
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.pairs import BareEntry
from doctrine.seats.local import local_entry
from tests.helpers import entry, plan_for


def move_named(position, name):
    return next(m for m in position.legal_moves() or [PASS] if position.name_of(m) == name)


def play_names(position, names):
    for name in names.split() if isinstance(names, str) else names:
        position.play(move_named(position, name))
    return position


def perft(position, depth, ended):
    """`ended` is what a game that is over too early counts."""
    if position.ending():
        return ended
    moves = position.legal_moves() or [PASS]
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        position.play(move)
        total += perft(position, depth - 1, ended)
        position.undo()
    return total


def histories(name, knobs, side, games, rival=None, **options):
    """Yield each game's positions, with the knobs on one side and `rival` on the other."""
    game = load_game(name)
    for seed in range(games):
        logged = LoggedPlay(plan_for(game, seed=seed, **game.pair_options | options), 0)
        entries = [local_entry(game, rival or "standard")] * 2
        entries[logged.seat_of(side)] = entry(game, **knobs)
        players, positions = logged.players(entries), [logged.play.position.copy()]
        while not logged.is_over():
            logged.step(players)
            positions.append(logged.play.position.copy())
        yield positions


def mean_measure(name, knobs, side, measure, games=30, **settings):
    return fmean(map(measure, histories(name, knobs, side, games, **settings)))


def pairs_of(pool, name, first, second, count):
    setting = read_setting(name, [], [])
    one, other = (BareEntry.of(local_entry(setting.game, seat)) for seat in (first, second))
    return list(next(Trials(setting, 1, pool.play).run([one], [other], "test", count)))


def win_rate(pairs):
    return fmean(pair.score for pair in pairs)
