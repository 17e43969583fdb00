"""Runs the task with a scripted model, and lets no game begin until Inspect's loop has turned."""

import asyncio

import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from doctrine.batch.pool import Pool

loops, turns, play = [], [], Pool.play


def reply(*_):
    loops.append(asyncio.get_running_loop())
    output = ModelOutput.from_content("mockllm", '{"spawn_curve": "lean"}')
    output.usage = ModelUsage()  # or Inspect would fetch a tokenizer
    return output


def play_after_a_turn(pool, pairs):
    turns.append(asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loops[0]).result(60))
    return play(pool, pairs)


if __name__ == "__main__":
    Pool.play = play_after_a_turn
    [log] = inspect_ai.eval(
        "doctrine/exam",
        model=get_model("mockllm/model", custom_outputs=reply),
        task_args={"suite": "quick.json", "practice": 2, "workers": 1},
        limit=1,
        display="none",
    )
    print(log.status, len(turns))
