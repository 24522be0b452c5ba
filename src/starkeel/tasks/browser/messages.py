"""What the app, a job and its helpers tell each other. The app passes on what it cannot act on."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Prepare(NamedTuple):
    """To any web worker: import these modules, and answer Ready."""

    modules: tuple[str, ...]


class Ready(NamedTuple):
    helper: int = 0  # which one, as the app tells the job


class Start(NamedTuple):
    """To a job's worker."""

    work: bytes  # pickled, with its arguments


class StatusUpdate(NamedTuple):
    changes: Mapping[str, Any]


class Stop(NamedTuple):
    """To a job: hand in what you have."""


class Hire(NamedTuple):
    """From a job, which would like this many."""

    helpers: int


class Task(NamedTuple):
    helper: int
    number: int
    call: bytes  # pickled


class Done(NamedTuple):
    number: int
    outcome: bytes  # a pickled result, or exception


class Lost(NamedTuple):
    """The web worker has failed, as it may when memory runs out."""

    helper: int = 0
