import pytest
from discord_stand_in import stand_in

import starkeel
from starkeel.commands.hosting import open_hosted


@pytest.fixture
def path(tmp_path):
    """A duel that lasts for many rounds."""
    starkeel.Game.create(tmp_path / "duel.game", ["proposed:picket", "proposed:raider"])
    return tmp_path / "duel.game"


@pytest.fixture
def channel():
    with stand_in() as channel:
        yield channel


@pytest.fixture
def work():
    """Take every step of a job that is due at a moment, and return when the next one is."""

    def work(job, path, now):
        for _ in range(100):
            next_look = job(open_hosted(path), now)
            if next_look > now:
                return next_look
        raise AssertionError("the job never rests")

    return work
