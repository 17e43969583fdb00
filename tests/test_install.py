"""Installed from a wheel or a git URL into a clean environment, the package plays a match."""

import json
import os
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.packaging


def run(*command, cwd, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_play(requirement, folder, engine, **environment):
    venv.create(folder / "clean", with_pip=True)
    scripts = folder / "clean" / "bin"
    pins = ROOT / "requirements.txt"
    run(
        scripts / "pip",
        "install",
        "--no-compile",
        "-c",
        pins,
        requirement,
        cwd=folder,
        **environment,
    )
    assert f"({engine} engine)" in run(scripts / "doctrine", "--version", cwd=folder)
    short = ["--option", "round_limit=50"] if engine == "interpreted" else []
    match = ["match", "bc26", "loyalist", "opportunist", "--json", "-o", "m.json", *short]
    assert len(json.loads(run(scripts / "doctrine", *match, cwd=folder))["games"]) >= 2
    assert run(scripts / "doctrine", "verify", "m.json", cwd=folder).startswith("OK")
    run(scripts / "doctrine", "view", "m.json", "-o", "m.html", cwd=folder)
    assert "painter/main.js" in (folder / "m.html").read_text()
    assert "$schema" in run(scripts / "doctrine", "new", "bc26", cwd=folder)


def test_from_a_wheel_built_from_the_source_archive(tmp_path):
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    run(
        sys.executable,
        "-m",
        "build",
        "--outdir",
        tmp_path,
        "clone",
        cwd=tmp_path,
        MYPYC_OPT_LEVEL="0",
    )
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert set(run("git", "ls-files", cwd=tmp_path / "clone" / "src").split()) <= packed
    install_and_play(wheel, tmp_path, "compiled")


def test_from_a_git_url_without_a_compiler(tmp_path):
    install_and_play(f"git+{ROOT.as_uri()}", tmp_path, "interpreted", DOCTRINE_PURE="1", CC="false")
