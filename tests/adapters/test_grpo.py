"""examples/grpo.py, with the real trainer and a real model."""

import json
import subprocess

import pytest

from doctrine.exam.reward import NO_SHEET
from tests.helpers import ROOT

pytestmark = pytest.mark.grpo


def test_rewards_reach_the_trainer_and_give_it_a_gradient(tmp_path):
    command = [ROOT / "build/grpo/bin/python", ROOT / "examples/grpo.py"]
    subprocess.run(command, cwd=tmp_path, check=True)
    steps = json.loads((tmp_path / "grpo/checkpoint-3/trainer_state.json").read_text())[
        "log_history"
    ]
    assert [step["step"] for step in steps] == [1, 2, 3]
    assert max(step["rewards/Reward/mean"] for step in steps) > NO_SHEET
    assert max(step["grad_norm"] for step in steps) > 0
