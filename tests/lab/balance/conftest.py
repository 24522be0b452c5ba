import pytest

from starkeel.tasks.executors import processes
from starkeel.tasks.runner import TaskRunner


@pytest.fixture(scope="module")
def runner():
    with processes(1) as executor:
        yield TaskRunner(executor)
