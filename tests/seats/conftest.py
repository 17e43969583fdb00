import threading

import pytest

from doctrine.seats.policy import PRESETS
from tests.seats.fake_provider import KEY, FakeProvider


@pytest.fixture
def server(monkeypatch):
    with FakeProvider() as fake:
        threading.Thread(target=fake.serve_forever, args=[0.01], daemon=True).start()
        for name, preset in PRESETS.items():
            monkeypatch.setenv(
                preset.url_variable, fake.url + ("" if name == "anthropic" else "/v1")
            )
            if preset.key_variable:
                monkeypatch.setenv(preset.key_variable, KEY)
        yield fake
        fake.closing.set()
        fake.shutdown()
    assert fake.breaches == []
