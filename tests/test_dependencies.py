"""pyproject.toml declares what the code imports, and a missing extra is named."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.helpers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS_OF = {
    "adapters/inspect_task.py": "inspect",
    "adapters/mcp/serving.py": "mcp",
    "adapters/training.py": "train",
    "adapters/verifiers_env.py": "verifiers",
    "batch/cluster.py": "cluster",
    "cli/benchmarks/browser.py": "bench",
    "games/reversi/speed.py": "bench",
    "seats/providers/bedrock.py": "bedrock",
    "seats/providers/vertex.py": "vertex",
}
NAMED_OTHERWISE = {"google": "google-auth", "pyspiel": "open-spiel"}


def names(requirements):
    return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_what_is_imported_is_declared_and_what_is_required_is_imported():
    package, required, used = ROOT / "src" / "doctrine", names(PROJECT["dependencies"]), set()
    distributions = packages_distributions()
    for path in package.rglob("*.py"):
        modules = set(imported(path)) - sys.stdlib_module_names - {"doctrine"}
        needed = names(NAMED_OTHERWISE.get(m) or distributions.get(m, [m])[0] for m in modules)
        extra = EXTRAS_OF.get(path.relative_to(package).as_posix())
        assert needed <= required | names(PROJECT["optional-dependencies"].get(extra, [])), path
        used |= needed
    assert required <= used


@pytest.mark.parametrize(
    ("missing", "command", "cure"),
    [
        ("mcp", "mcp", "pip install '.[mcp]'"),
        ("distributed", "compare bc21 turtle muckrush --cluster 127.0.0.1:1", "'.[cluster]'"),
        ("playwright", f"bench --viewer {ROOT}/replays/reversi.json", "pip install '.[bench]'"),
        ("boto3", "ask bc21 bedrock:some-model", "pip install '.[bedrock]'"),
        ("google", "ask bc21 vertex:some-model", "pip install '.[vertex]'"),
        ("numpy", "tune bc21", f"Run `make ready` in {ROOT}"),
    ],
)
def test_a_command_whose_package_is_missing_names_the_line_to_run(tmp_path, missing, command, cure):
    code = f"import sys; sys.modules[{missing!r}] = None; from doctrine.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, *command.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert cure in done.stderr
    assert "Traceback" not in done.stderr
