"""The two ways in which Starkeel says no."""

from collections.abc import Iterator
from contextlib import contextmanager


class StarkeelError(Exception):
    """A refusal that is meant for the user's eyes."""


class Refused(StarkeelError):
    """The input is understood, and the answer is no: an illegal design, a failed verification."""


class Interrupted(Refused):
    """The user stopped some work before it had anything to show."""


class Unusable(StarkeelError):
    """The input cannot be used. `path` is the keys and positions that lead to the bad value."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.file = ""
        self.line = 0

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Note that whatever proves unusable in this block was found under these keys."""
    try:
        yield
    except Unusable as error:
        if not error.file:
            error.path = (*path, *error.path)
        raise
