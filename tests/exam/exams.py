"""A suite whose games are quick, and ways to run commands on it."""

import json

from doctrine.exam.suite import load_suite

QUICK = ["--suite", "quick.json", "--workers", 1]
ONE_GAME = [*QUICK, "--game", "bc26", "--concurrent-calls", 1]


def write_quick_suite(folder, name="quick", rounds=60):
    """Five questions of core-1, cut short. Its floors and ceilings are therefore not true ones."""
    core = load_suite("core-1")
    questions = [
        each.model_copy(
            update={"setting": each.setting.model_copy(update={"options": {"round_limit": rounds}})}
        )
        for each in core.questions[:5]
    ]
    suite = core.model_copy(update={"name": name, "questions": questions}).digested()
    (folder / f"{name}.json").write_text(suite.text())
    return suite


def sit(doctrine, seat, *more, expect=0):
    return json.loads(doctrine("exam", "run", seat, *more, "--json", expect=expect).stdout)


def rankings(doctrine, *more):
    return json.loads(doctrine("exam", "table", *more, "--json").stdout)["rankings"]


def run_names(ranking):
    return {row["name"] for row in ranking["rows"] if row["kind"] != "baseline"}


def prompt_of(request):
    return request["messages"][-1]["content"]
