"""Rows as CSV on standard output."""

import csv
import sys
from collections.abc import Iterable

from pydantic import BaseModel

from doctrine._util.text import inert


def print_csv(kind: type[BaseModel], rows: Iterable[BaseModel]) -> None:
    write_csv(kind.model_fields, ([value for _, value in row] for row in rows))


def write_csv(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    """Keep a spreadsheet from reading a name as a formula."""
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + inert(value)
