"""`check_game` names each way in which a copy of the toy is broken."""

import ast
import importlib
import random
from pathlib import Path
from typing import Literal

import pytest
import toy_game
from pydantic import Field
from toy_game import Heap, Toy, ToyKnobs, ToyPlay

from doctrine import kit
from doctrine.kit.testing import check_game


def test_the_toy_imports_only_public_names():
    tree = ast.parse(Path(toy_game.__file__).read_text())
    ours = [
        (getattr(node, "module", None), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom) and "doctrine" in ast.unparse(node)
        for alias in node.names
    ]
    assert set() < set(ours) <= {("doctrine.kit", name) for name in kit.__all__}


class Unbounded(kit.Knobs):
    greed: int = Field(2, ge=1, description="The most that it takes.")


class Undescribed(kit.Knobs):
    greed: int = 2


class Misspelt(kit.Knobs):
    pace: Literal["fast", "slow"] = kit.choice("fast", "Pace.", slow="Waits.", fsat="Runs.")


class Even(kit.Knobs):
    greed: int = Field(2, ge=1, le=3, multiple_of=2, description="The most that it takes.")


class Aliased(kit.Knobs):
    greed: int = Field(2, ge=1, le=3, alias="hunger", description="The most that it takes.")


def unseeded(*_):
    return lambda left: min(left, random.randint(1, 3))


def step_without_its_log(play, players):
    play.replay(bytes([players[0](play.left)]))
    return kit.Step(b"\1", b"")


@pytest.mark.parametrize(
    ("target", "member", "broken", "complaint"),
    [
        (Toy, "knobs", Unbounded, "Unbounded.greed needs a lower bound"),
        (Toy, "knobs", Undescribed, r"Undescribed.greed must be .*description="),
        (Toy, "knobs", Misspelt, "Misspelt.pace needs the keyword fast="),
        (Toy, "knobs", Even, "every value in a knob's range must be accepted"),
        (Toy, "knobs", Aliased, "no aliases"),
        (ToyKnobs, "settled", lambda own: (own.model_copy(update={"greed": 9}), []), "settled"),
        (Toy, "pair_options", {"round_limit": 0}, "`pair_options` must be legal"),
        (Toy, "read_map", lambda _, path: int(path.read_text()), r"read_map\(\) must raise"),
        (Toy, "endings", {"level": "level"}, "`endings` must list 'most'"),
        (Toy, "statistics", {"stones": "stones"}, "`scene.gauges` names"),
        (Toy, "parse_map", lambda _, document, source: Heap(**document), "must raise MapError"),
        (Toy, "player", unseeded, "the same seeds must give the same game"),
        (Toy, "player", lambda *_: lambda left: 9, "no illegal action: .*tried to take 9"),
        (ToyPlay, "step", step_without_its_log, r"replay\(\) must do what step\(\) did"),
        (ToyPlay, "digest", lambda play: -1, "from 0 to 2"),
        (ToyPlay, "digest", lambda play: 7, "must change"),
        (ToyPlay, "points", lambda play: [0.5] * len(play.held), "a whole number from 0 to 100"),
        (toy_game, "ReplayError", IndexError, "must play or raise ReplayError"),
    ],
)
def test_a_broken_game_is_told_what_is_wrong(monkeypatch, target, member, broken, complaint):
    monkeypatch.setattr(target, member, broken)
    with pytest.raises(AssertionError, match=complaint):
        check_game(Toy())


def test_a_game_without_an_end_is_stopped(monkeypatch):
    monkeypatch.setattr(ToyPlay, "outcome", lambda play: None)
    monkeypatch.setattr(Toy, "player", lambda *_: lambda left: 1)
    with pytest.raises(AssertionError, match="must end"):
        check_game(Toy())


def test_a_digest_that_differs_between_processes_is_found(tmp_path, monkeypatch):
    source = Path(toy_game.__file__).read_text().replace("zlib.crc32(", "2**62 - 1 & hash(")
    (tmp_path / "salted_toy.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(AssertionError, match="the same in another process"):
        check_game(importlib.import_module("salted_toy").GAME)
