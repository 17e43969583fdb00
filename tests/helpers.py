from pathlib import Path

from hypothesis import strategies

from doctrine.games import load_map
from doctrine.kit.game import STANDARD
from doctrine.kit.knobs import describe
from doctrine.match.entry import Entry
from doctrine.match.plan import make_plan
from doctrine.match.play import play_series
from doctrine.match.replay import Run, game_record, make_replay
from doctrine.match.results import game_result, match_results
from doctrine.sheets.sheet import make_sheet

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("src/doctrine/games/*/game.py"))
HANG_SECONDS = 300  # the limit on a wait; a busy machine does not reach it


def entry(game, chassis=STANDARD, **knobs):
    return Entry("tester", make_sheet(game, knobs), chassis)


def plan_for(game, seed=1, maps=(), games=None, seats=None, **options):
    chosen = [load_map(game, str(name)) for name in maps]
    return make_plan(game, seats or game.fewest_seats, seed, chosen, games, game.options(**options))


def short_plan(game, **settings):
    limit = {"round_limit": 100} if "round_limit" in describe(game.options) else {}
    return plan_for(game, **settings, **limit)


def replay_of(plan, entries, logged_plays=None):
    logged_plays = logged_plays or list(play_series(plan, entries))
    results = match_results(plan, entries, [game_result(logged) for logged in logged_plays])
    return make_replay(
        plan, entries, results, [game_record(logged) for logged in logged_plays], Run()
    )


def legal_knobs(game):
    def values(knob):
        if knob.kind == "string":
            return strategies.sampled_from(list(knob.choices))
        if knob.kind == "boolean":
            return strategies.booleans()
        numbers = strategies.integers if knob.kind == "integer" else strategies.floats
        return numbers(knob.low, knob.high)

    knobs = describe(game.knobs)
    return strategies.fixed_dictionaries({name: values(knob) for name, knob in knobs.items()})


def code_block(page, language, number=1):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"```{language}\n")[number].partition("```")[0]
