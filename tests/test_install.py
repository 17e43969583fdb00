"""Installed afresh from a wheel or a git URL, the package plays every game alike."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from doctrine.games import load_game
from tests.helpers import GAMES, ROOT

pytestmark = pytest.mark.packaging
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


def install_and_play(requirement, scripts, folder, engine, **environment):
    install = [scripts / "pip", "install", "--no-compile", "-c", ROOT / "requirements.txt"]
    run(*install, requirement, cwd=folder, **environment)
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
    run(scripts / "pip", "wheel", "--no-deps", archive, cwd=tmp_path, MYPYC_OPT_LEVEL="0")
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as packed:
        tracked = run("git", "ls-files", cwd=tmp_path / "clone" / "src").split()
        assert set(tracked) <= set(packed.namelist())
    install_and_play(wheel, scripts, tmp_path, "compiled")


def test_from_a_git_url_without_a_compiler(tmp_path):
    url, scripts = f"git+{ROOT.as_uri()}", new_environment(tmp_path)
    install_and_play(url, scripts, tmp_path, "interpreted", DOCTRINE_PURE="1", CC="false")
