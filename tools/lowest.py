"""Prints each required package at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path


def lowest_requirements() -> list[str]:
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    required = tomllib.loads(text)["project"]["dependencies"]
    return [re.sub(r">=([\d.]+).*", r"==\1", each) for each in required]


if __name__ == "__main__":
    print(*lowest_requirements(), sep="\n")
