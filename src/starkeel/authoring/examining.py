"""Running the conformance suite for an author."""

import contextlib
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from starkeel.authoring.mistakes import blame, own_frames
from starkeel.conformance import CHECKS, GROUNDWORK, Failure, Subject, battles
from starkeel.core.errors import StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.document import Document, Drawing, Paragraph
from starkeel.core.text.words import as_words
from starkeel.rulesets import from_folders


class Result(NamedTuple):
    check: str
    failure: str | None

    @property
    def document(self) -> Document:
        if self.failure is None:
            return [Paragraph(f"ok      {self.check}", "good")]
        return [
            Paragraph(f"FAILED  {self.check}", "bad"),
            Drawing(textwrap.indent(self.failure, " " * 8)),
        ]


def examine(system: Ruleset, *, record: bool = False) -> Iterator[Result]:
    """Each check's result, up to one whose failure would spoil the rest."""
    subject = Subject(system)
    for check in CHECKS:
        recording = record and check is battles.the_playthrough_is_unchanged
        failure, crashed = _tried(battles.record if recording else check, subject)
        yield Result(as_words(check.__name__), failure)
        if crashed or (failure and check in GROUNDWORK):
            return


def _tried(check: Callable[[Subject], None], subject: Subject) -> tuple[str | None, bool]:
    """What is wrong, if anything, and whether it is an exception."""
    try:
        # A `print` in the rules would speak in each of thousands of battles
        with contextlib.redirect_stdout(None):
            check(subject)
    except (Failure, StarkeelError) as error:
        return str(error), False
    except Exception as error:  # the author's code can raise anything
        return blame(error, subject.ruleset.folder), True
    return None, False


def authors_mistake(error: Exception) -> str | None:
    """What in a rule system from a folder led to an exception in some command, if anything did."""
    systems = from_folders()
    for system in systems:
        if own_frames(error, system.folder):
            return blame(error, system.folder)
    for system in reversed(systems):
        for check in GROUNDWORK:
            if failure := _tried(check, Subject(system))[0]:
                return f"in the {system.id} rules, {failure}"
    return None
