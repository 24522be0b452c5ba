"""The ways in which Starkeel says no.

An error is data: what is wrong, where, and which input would mend it. Each face words that last
part for its own controls.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple


class Remedy(NamedTuple):
    """What the user can do next. It goes with an error, or stands in a document.

    `inputs` are named as the commands' parameters are. True asks for one to be switched on, False
    for it to be left out, and None for a value of the user's choice. `command` is given if they
    belong to another command than the one in hand:

        Remedy("To fight with it anyway", {"allow_illegal": True})
        Remedy("To open them again", {"step": True}, command="battle undo")
        Remedy("See", command="rules", arguments=("proposed",))
    """

    purpose: str
    inputs: Mapping[str, object] = {}
    command: str = ""
    arguments: tuple[str, ...] = ()


# Inputs that are a call of their own in Python
PYTHON_CALLS = {"ruleset_folder": "load_ruleset(folder)", "fight": "fight(number)"}


def in_python(remedy: Remedy) -> str:
    """A remedy as a script would apply it."""
    for name in remedy.inputs.keys() & PYTHON_CALLS.keys():
        return f"{remedy.purpose}, call {PYTHON_CALLS[name]}."
    wanted = [repr(argument) for argument in remedy.arguments]
    unwanted = []
    for name, value in remedy.inputs.items():
        if value is False:
            unwanted.append(name)
        else:
            wanted.append(f"{name}={'...' if value is None else repr(value)}")
    steps = []
    if remedy.command:
        steps.append(f"call {remedy.command.split()[-1]}({', '.join(wanted)})")
    elif wanted:
        steps.append(f"pass {', '.join(wanted)}")
    if unwanted:
        steps.append(f"leave out {', '.join(unwanted)}")
    return f"{remedy.purpose}, {' and '.join(steps)}."


class StarkeelError(Exception):
    """A refusal that is meant for the user's eyes. `str` of one is worded for a script."""

    def __init__(self, message: str, *, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy

    @property
    def problem(self) -> str:
        """What is wrong and where, without the remedy."""
        return self.message

    def with_remedy(self, advice: str) -> str:
        """The problem, followed by a face's words for the remedy."""
        if not advice:
            return self.problem
        if "\n" in self.problem:
            return f"{self.problem}\n{advice}"
        stop = "" if self.problem.endswith((".", "?", "!")) else "."
        return f"{self.problem}{stop} {advice}"

    def __str__(self) -> str:
        return self.with_remedy(in_python(self.remedy) if self.remedy else "")


class Refused(StarkeelError):
    """The input is understood, and the answer is no: an illegal design, a failed verification."""


class Interrupted(Refused):
    """The user stopped some work before it had anything to show."""


class Unusable(StarkeelError):
    """The input cannot be used. `path` is the keys and positions that lead to the bad value."""

    def __init__(self, message: str, *path: str | int, remedy: Remedy | None = None) -> None:
        super().__init__(message, remedy=remedy)
        self.path = path
        self.file = ""
        self.line = 0

    @property
    def problem(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


@contextmanager
def under_key(*path: str | int) -> Iterator[None]:
    """Note that whatever proves unusable in this block was found under these keys."""
    try:
        yield
    except Unusable as error:
        if not error.file:
            error.path = (*path, *error.path)
        raise
