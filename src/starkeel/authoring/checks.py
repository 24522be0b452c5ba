"""Running the conformance suite for an author."""

import contextlib
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from starkeel.authoring.mistakes import blame, own_frames
from starkeel.conformance import CHECKS, GROUNDWORK, Failure, Subject, battles
from starkeel.core.errors import Remedy, StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.document import Document, Drawing, Paragraph
from starkeel.core.text.words import as_words
from starkeel.rulesets import from_folders, is_no_code


class CheckResult(NamedTuple):
    check: str
    failure: str | None = None
    remedy: Remedy | None = None
    crashed: bool = False  # the rules raised an exception
    stops_the_rest: bool = False

    def data(self) -> dict[str, str | None]:
        return {"check": self.check, "failure": self.failure}

    @property
    def document(self) -> Document:
        if self.failure is None:
            return [Paragraph(f"ok      {self.check}", "good")]
        return [
            Paragraph(f"FAILED  {self.check}", "bad"),
            Drawing(textwrap.indent(self.failure, " " * 8)),
            *([self.remedy] if self.remedy else []),
        ]


def run_checks(system: Ruleset, *, record: bool = False) -> Iterator[CheckResult]:
    """Each check's result, up to one whose failure would spoil the rest."""
    subject = Subject(system)
    for check in CHECKS:
        is_playthrough = check is battles.the_playthrough_is_unchanged
        if is_playthrough and is_no_code(system):
            continue  # it guards code against slips, and every change of a figure would fail it
        result = _run_check(battles.record if record and is_playthrough else check, subject)
        is_fatal = result.crashed or (result.failure is not None and check in GROUNDWORK)
        stops = is_fatal and check is not CHECKS[-1]
        yield result._replace(check=as_words(check.__name__), stops_the_rest=stops)
        if stops:
            return


def _run_check(check: Callable[[Subject], None], subject: Subject) -> CheckResult:
    name = as_words(check.__name__)
    try:
        # A `print` in the rules would speak in each of thousands of battles
        with contextlib.redirect_stdout(None):
            check(subject)
    except Failure as failure:
        return CheckResult(name, str(failure), failure.remedy)
    except StarkeelError as error:
        return CheckResult(name, error.problem, error.remedy)
    except Exception as error:  # the author's code can raise anything
        return CheckResult(name, blame(error, subject.ruleset.folder), crashed=True)
    return CheckResult(name)


def authors_mistake(error: Exception) -> str | None:
    """What in a rule system from a folder led to an exception in some command, if anything did."""
    systems = from_folders()
    for system in systems:
        if own_frames(error, system.folder):
            return blame(error, system.folder)
    for system in reversed(systems):
        for check in GROUNDWORK:
            if failure := _run_check(check, Subject(system)).failure:
                return f"in the {system.id} rules, {failure}"
    return None
