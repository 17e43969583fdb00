"""Installed afresh from a wheel or a git URL, the package plays every game alike."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from doctrine.games import load_game
from tests.helpers import GAMES, ROOT
from tools.lowest import lowest_requirements

pytestmark = pytest.mark.packaging
LEAGUE = """
games = ["reversi"]
entrants = ["mason", "strangler", "mock:random"]
samples = 2
pairs = 1
options = { level = 1 }
"""
PYTHON = os.environ.get("PYTHON", sys.executable)


def run(*command, cwd, **environment):
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # or each command would compile all that it imports
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder):
    run(PYTHON, "-m", "venv", "clean", cwd=folder)
    return folder / "clean" / "bin"


def hashes(command, name, folder, engine):
    short = engine == "interpreted" and "round_limit" in load_game(name).options.model_fields
    options = ["--option", "round_limit=60"] if short else []
    match = ["match", name, "standard", "standard", "--games", "1", "--json", "-o", f"{name}.json"]
    return [g["hash"] for g in json.loads(run(*command, *match, *options, cwd=folder))["games"]]


def play(scripts, folder, engine):
    doctrine = scripts / "doctrine"
    assert f"({engine} engine)" in run(doctrine, "--version", cwd=folder)
    for name in GAMES:
        in_checkout = hashes([sys.executable, "-m", "doctrine"], name, folder, engine)
        assert hashes([doctrine], name, folder, engine) == in_checkout, name
    assert run(doctrine, "verify", "bc26.json", cwd=folder).startswith("OK")
    run(doctrine, "view", "bc26.json", "-o", "m.html", cwd=folder)
    assert "painter/main.js" in (folder / "m.html").read_text()
    assert "$schema" in run(doctrine, "new", "bc26", cwd=folder)
    assert "hunt" in run(doctrine, "check", "bc26", "loyalist", cwd=folder)
    lacking = subprocess.run([doctrine, "mcp"], cwd=folder, capture_output=True, text=True)
    assert "pip install '.[mcp]'" in lacking.stderr
    assert "index.html" in run(doctrine, "exam", "report", "--limit", "1", cwd=folder)


def test_from_a_wheel_built_from_the_source_archive(tmp_path):
    scripts = new_environment(tmp_path)
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, "clone", cwd=tmp_path)
    [archive] = tmp_path.glob("*.tar.gz")
    run(scripts / "pip", "wheel", "--no-deps", archive, cwd=tmp_path, DOCTRINE_BUILD="quick")
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as packed:
        tracked = run("git", "ls-files", cwd=tmp_path / "clone" / "src").split()
        assert set(tracked) <= set(packed.namelist())
    install = [scripts / "pip", "install", "--no-compile", "-c", ROOT / "requirements.txt"]
    run(*install, wheel, cwd=tmp_path, PATH=str(scripts))  # with no compiler
    run(scripts / "python", ROOT / "tools" / "check_wheel.py", cwd=tmp_path, PATH=str(scripts))
    play(scripts, tmp_path, "compiled")


def test_from_a_git_url_without_a_compiler_and_with_the_lowest_versions_allowed(tmp_path):
    url, scripts = f"git+{ROOT.as_uri()}", new_environment(tmp_path)
    install = [scripts / "pip", "install", "--no-compile", url, *lowest_requirements()]
    run(*install, cwd=tmp_path, DOCTRINE_PURE="1", CC="false")
    play(scripts, tmp_path, "interpreted")
    (tmp_path / "league.toml").write_text(LEAGUE)
    for command in ("league run league.toml", "league report league.toml"):
        run(scripts / "doctrine", *command.split(), cwd=tmp_path)
    assert list(tmp_path.glob("league-report/**/*.svg"))
