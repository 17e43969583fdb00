import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def doctrine(tmp_path):
    """Run the command as a user would, in a scratch folder."""

    def run(*arguments, expect=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "doctrine", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"COLUMNS": "100"} | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(autouse=True)
def _no_real_provider(monkeypatch, tmp_path):
    """No test may see a real key, server, proxy or cache."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "OPENROUTER_", "OLLAMA_", "LLAMACPP_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("DOCTRINE_CACHE", str(tmp_path / "cache"))
