"""Where the games recorded on the original engines lie. They are not part of the project."""

import json
import lzma
import os
from pathlib import Path

import pytest

REFERENCE = Path(
    os.environ.get("DOCTRINE_REFERENCE", Path(__file__).parents[2] / "shared" / "reference")
)


def reference_files(game, pattern):
    """Give one test case for each file found, or a single skipped one that says why."""
    paths = sorted((REFERENCE / game).glob(pattern))
    cases = [pytest.param(path, id=f"{game}-{path.name.split('.')[0]}") for path in paths]
    return cases or [pytest.param(None, id=game, marks=needs_reference(game, pattern))]


def read_lines(path):
    with lzma.open(path, "rt") as file:
        yield from map(json.loads, file)


def needs_reference(game, pattern):
    return pytest.mark.skipif(
        not any((REFERENCE / game).glob(pattern)),
        reason=f"no {pattern} in {REFERENCE / game}; set DOCTRINE_REFERENCE to the recordings",
    )
