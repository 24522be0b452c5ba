import json
import os
import secrets
import subprocess
import sys
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from starkeel.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="record the playthroughs again")


@pytest.fixture(autouse=True)
def seeded_secrets(request):
    """A test that gives no secret or seed still gets the same dice each time that it runs."""
    random = Random(request.node.nodeid)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_hex", lambda size=32: random.randbytes(size).hex())
        patch.setattr(secrets, "randbelow", random.randrange)
        yield


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def run_apart(run):
    """As `run`, in a process of its own."""

    def run_apart(*arguments, **environment):
        line = [sys.executable, "-P", "-B", "-m", "starkeel", *map(str, arguments)]
        done = subprocess.run(
            line, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=600
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    return run_apart


@pytest.fixture
def write(tmp_path):
    """Write a file in the folder that `run` runs in."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write
