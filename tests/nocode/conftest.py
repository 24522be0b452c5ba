import pytest


@pytest.fixture(autouse=True)
def no_games_known(monkeypatch):
    monkeypatch.setattr("starkeel.rulesets._without_code", {})
