"""Finds the numbers in a game's rules, and the nearest values that would mean something else."""

import ast
import importlib
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from types import CodeType

from doctrine._util.native import PACKAGE

# Only some squared distances occur between tiles, and fewer from the middle of a cat (times four).
_BETWEEN_TILES = {x * x + y * y for x, y in product(range(9), repeat=2)}
_FROM_A_CAT = {x * x + y * y for x, y in product(range(1, 11, 2), repeat=2)}
_DISTANCES = {
    r"bc20 constants\.\w+_REACH": _BETWEEN_TILES,  # its sight is scaled, so any step counts
    r"bc21 constants\.(EXPOSE_REACH|SIGHT|DETECTION).*": _BETWEEN_TILES,
    r"bc26 constants\.\w+_(REACH|SIGHT)": _BETWEEN_TILES,
    r"bc26 cats\.\w+_X4": _FROM_A_CAT,
}


@dataclass(frozen=True)
class Mutant:
    game: str
    path: Path
    number: str  # such as "bc20 constants.COST[2]"
    node: ast.expr
    old: float
    new: float

    @property
    def name(self) -> str:
        return f"{self.number} {'up' if self.new > self.old else 'down'}"

    @property
    def module(self) -> str:
        return _module_name(self.path)

    def code(self) -> CodeType:
        """Compile the module with the new value."""
        source, node = self.path.read_bytes().splitlines(keepends=True), self.node
        assert node.end_lineno is not None
        before = b"".join(source[: node.lineno - 1]) + source[node.lineno - 1][: node.col_offset]
        after = b"".join(source[node.end_lineno - 1 :])[node.end_col_offset :]
        return compile(before + f"({self.new})".encode() + after, self.path, "exec")


def mutants_of(game: str) -> Iterator[Mutant]:
    for path in sorted((PACKAGE / "games" / game / "rules").glob("*.py")):
        names = vars(importlib.import_module(_module_name(path)))
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for label, node in [*_named_numbers(tree), *_figures_in_functions(tree)]:
            old = eval(ast.unparse(node), dict(names))
            if type(old) in (int, float):
                number = f"{game} {path.stem}.{label}"
                for new in _neighbours(number, old):
                    yield Mutant(game, path, number, node, old, new)


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def _named_numbers(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    for statement in tree.body:
        match statement:
            case ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value):
                yield from _elements(name, value)
            case ast.Assign(targets=[ast.Name(name)], value=value):
                yield from _elements(name, value)


def _elements(label: str, node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Call(args=[ast.List(items)]):
            for index, item in enumerate(items):
                yield from _elements(f"{label}[{index}]", item)
        case _:
            yield label, node


def _figures_in_functions(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    """Give the figures of formulas, such as the water's. Small integers are mostly arithmetic."""
    seen: Counter[str] = Counter()
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            for node in ast.walk(function):
                match node:
                    case ast.Constant(float(value) | int(value)) if _is_figure(value):
                        label = f"{function.name}({value})"
                        seen[label] += 1
                        yield label + "'" * (seen[label] - 1), node


def _is_figure(value: float) -> bool:
    return value not in (0, 1) if isinstance(value, float) else value >= 10


def _neighbours(number: str, value: float) -> tuple[float, float]:
    if isinstance(value, float):  # one in the third significant digit
        step = 10.0 ** (math.floor(math.log10(abs(value) or 1)) - 2)
        return value - step, value + step
    for pattern, distances in _DISTANCES.items():
        if re.fullmatch(pattern, number):
            farthest = max(each for each in distances if each <= value)
            return farthest - 1, min(each for each in distances if each > value)
    return value - 1, value + 1
