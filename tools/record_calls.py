"""Records the logs in tests/games/call_logs/. `make call-logs` runs it.

Run it only when the rules are meant to change, and then run `make mutants`: new games may miss a
rare event that the old ones had, and need other seeds.
"""

from random import Random

from doctrine._util.files import write_atomically
from doctrine.match.packing import pack_chain, pack_rounds
from tools.call_logs import bc20, bc21, bc26, small_games
from tools.call_logs.callers import Recipe
from tools.call_logs.log import FOLDER, CallLog, round_hash

RECIPES = [*bc20.RECIPES, *bc21.RECIPES, *bc26.RECIPES, *small_games.RECIPES]


def record(recipe: Recipe) -> CallLog:
    setting = recipe.setting
    play = setting.start()
    players = [recipe.player(play, Random(setting.seed))] * setting.sides
    statistics = list(play.stats()[0])
    rounds, hashes = [], []
    while play.outcome() is None:
        rounds.append(play.step(players).actions)
        hashes.append(round_hash(setting.game, play, statistics))
    return CallLog(setting, statistics, pack_rounds(rounds), pack_chain(hashes))


if __name__ == "__main__":
    texts = {each.file_name: record(each).text() for each in RECIPES}
    for stale in FOLDER.glob("*.json"):
        stale.unlink()
    for name, text in texts.items():
        write_atomically(FOLDER / name, text)
