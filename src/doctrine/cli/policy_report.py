"""What `check` says of a policy. No model is called, and no key or header's value is shown."""

import os
import textwrap
from typing import Any

from doctrine._util.text import plural, spelt
from doctrine.cli.terminal import say
from doctrine.errors import ProviderError
from doctrine.kit.game import AnyGame
from doctrine.seats.policy import Policy
from doctrine.seats.prompts import load_prompt, shipped_prompts
from doctrine.seats.rung import SAMPLING, Rung

_PROMPT_SHOWN = 200


def policy_facts(game: AnyGame, policy: Policy) -> dict[str, Any]:
    shipped = {load_prompt(game, name): name for name in shipped_prompts(game)}
    first, *ladder = models = [_rung_facts(rung) for rung in policy.rungs]
    return {
        "kind": "policy",
        "name": policy.name,
        "prompt": policy.prompt,
        "shipped_prompt": shipped.get(policy.prompt),
        **first,
        "ladder": ladder,
        "ready": not any(each["missing"] for each in models),
    }


def _rung_facts(rung: Rung) -> dict[str, Any]:
    missing, server = [], None
    try:
        rung.provider.check_setup()
        server = rung.url() or None
    except ProviderError as error:
        missing.append(str(error))
    for read in (rung.key, rung.filled_headers):
        try:
            read()
        except ProviderError as error:
            missing.append(str(error))
    variable = rung.key_variable
    settings = {"effort", "max_tokens", "prices", *SAMPLING}
    return {
        "model": rung.model,
        "server": server,
        "key_env": variable,
        "key_is_set": None if variable is None else bool(os.environ.get(variable, "").strip()),
        "settings": rung.model_dump(include=settings, exclude_none=True),
        "headers": list(rung.headers),
        "extra_body": list(rung.extra_body),
        "missing": missing,
    }


def print_policy(game: AnyGame, facts: dict[str, Any]) -> None:
    say(f"name: {facts['name']}")
    prompt = textwrap.shorten(facts["prompt"], _PROMPT_SHOWN, placeholder=" ...")
    source = facts["shipped_prompt"] or plural(len(facts["prompt"]), "character")
    say(f"prompt ({source}): {prompt}")
    _print_rung("model", facts)
    for number, rung in enumerate(facts["ladder"], start=1):
        _print_rung(f"ladder {number}", rung)
    say(f"This is a valid {game.name} policy. No model was called.", "green")
    missing = [line for rung in (facts, *facts["ladder"]) for line in rung["missing"]]
    if missing:
        say("Before it can play:", "yellow")
    for line in dict.fromkeys(missing):
        say(f"  - {line}", "yellow")


def _print_rung(label: str, rung: dict[str, Any]) -> None:
    key = f"{rung['key_env']} is {'set' if rung['key_is_set'] else 'not set'}"
    lines = {
        "server": rung["server"],
        "key": key if rung["key_env"] else "none, or the provider finds its own credentials",
        "settings": ", ".join(f"{name} {spelt(v)}" for name, v in rung["settings"].items()),
        "headers": ", ".join(rung["headers"]),
        "extra_body": ", ".join(rung["extra_body"]),
    }
    say(f"{label}: {rung['model']}", "bold")
    for name, text in lines.items():
        if text:
            say(f"  {name}: {text}")
