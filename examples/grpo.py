"""A few steps of GRPO on fresh questions, with a model that is small enough for a CPU.

It shows how the parts fit together, and is far too short to teach the model anything.
"""

import json
from typing import Any

from trl import GRPOConfig, GRPOTrainer

import doctrine
from doctrine.adapters import training

EXAMPLE = json.dumps({"sheet": doctrine.read_reply("bc26", '{"spawn_curve": "lean"}')["sheet"]})


def made_easy(row: dict[str, Any]) -> dict[str, Any]:
    """Keep only the knobs, since a CPU needs over 20 minutes for a step on whole briefs.

    So small a model also writes no sheet unless it has just seen one. A real run needs neither.
    """
    knobs = row["prompt"][0]["content"].partition("## The knobs")[2].partition("##")[0]
    turns = [
        ("user", f"Set these knobs, in JSON:{knobs}"),
        ("assistant", EXAMPLE),
        ("user", "Reply with that JSON object again, with other values."),
    ]
    return {"prompt": [{"role": role, "content": text} for role, text in turns]}


trainer = GRPOTrainer(
    model="HuggingFaceTB/SmolLM2-135M-Instruct",
    train_dataset=training.dataset(seed=1, game="bc26").map(made_easy),
    reward_funcs=training.Reward(quick=True),
    args=GRPOConfig(
        output_dir="grpo",
        max_steps=3,
        shuffle_dataset=False,
        num_generations=4,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=4,
        max_completion_length=160,
        logging_steps=1,
        log_completions=True,
        gradient_checkpointing=False,
        use_cpu=True,
        bf16=False,
        report_to="none",
    ),
)
trainer.train()
