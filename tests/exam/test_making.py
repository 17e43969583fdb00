import subprocess
import sys
from contextlib import nullcontext

from doctrine.exam.challenge import SCORING_PAIRS
from doctrine.exam.drawing import draw_setting
from doctrine.exam.making import LEAST_GAP, make_suite, read_order
from doctrine.exam.suite import load_suite
from doctrine.games import load_game
from doctrine.kit.knobs import house_rules
from tests.exam.exams import sit
from tests.league.leagues import count, wait_until

MAKE = "exam make --seed 1 --game bc21 --questions 1 --games 40 -o ours.json"


def test_every_drawn_setting_is_legal_and_new():
    for game in map(load_game, ("bc26", "bc20", "bc21")):
        settings = [draw_setting(game, seed) for seed in range(12)]
        assert {len(house_rules(each.options)) for each in settings} == {3}
        assert len({each.map_texts[0] for each in settings}) == 12
        for name, values in game.question_options.items():
            assert [getattr(game.options(**{name: v}), name) for v in values] == list(values)


def test_a_suite_survives_a_kill_and_depends_on_its_seed_alone(doctrine, tmp_path, pool):
    command = [sys.executable, "-m", "doctrine", *MAKE.split(), "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as run:
        try:
            wait_until(lambda: count(tmp_path / "exam", "pairs") > 20)
        finally:
            run.kill()
    assert not (tmp_path / "ours.json").exists()
    assert "random sheets" in doctrine(*MAKE.split()).stdout
    suite, batches = load_suite(str(tmp_path / "ours.json")), []
    [question] = suite.questions
    assert question.ceiling - question.floor >= LEAST_GAP

    def play(pairs):
        batches.append(list(pairs))
        return pool.play(batches[-1])

    order = read_order("ours", suite.seed, ["bc21"], 1, 40)
    assert make_suite(order, play, lambda *_: nullcontext(lambda _: None), print) == suite
    *earlier, of_baselines = ({pair.seed for pair in batch} for batch in batches)
    assert of_baselines == {pair.seed for pair in question.scoring_pairs(None)}
    assert len(of_baselines - set().union(*earlier)) == SCORING_PAIRS

    shipped = suite.games["bc21"].best_shipped
    [answer] = sit(doctrine, shipped, "--suite", "ours.json")["answers"]
    assert answer["win_rate"] == question.baselines["shipped"]
