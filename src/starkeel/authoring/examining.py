"""Running the conformance suite for an author."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from starkeel.conformance import CHECKS, Failure, Subject, battles
from starkeel.core.document import Document, Drawing, Paragraph
from starkeel.core.errors import StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.core.words import spoken
from starkeel.files.saving import write_file
from starkeel.rulesets import blame


class Result(NamedTuple):
    check: str
    failure: str | None

    @property
    def document(self) -> Document:
        if self.failure is None:
            return [Paragraph(f"ok      {self.check}", "good")]
        return [Paragraph(f"FAILED  {self.check}", "bad"), Drawing(textwrap.indent(self.failure, " " * 8))]


def examine(ruleset: Ruleset, *, record: bool = False) -> Iterator[Result]:
    """Each check's result. The others need sound data and examples, so the first check's failure ends it."""
    subject = Subject(ruleset)
    for check in CHECKS:
        failure = None
        try:
            if record and check is battles.the_playthrough_is_unchanged:
                write_file(battles.playthrough_file(subject), battles.playthrough(subject))
            check(subject)
        except (Failure, StarkeelError) as error:
            failure = str(error)
        except Exception as error:  # the author's code can raise anything
            failure = blame(error, ruleset.folder)
        yield Result(spoken(check.__name__), failure)
        if failure and check is CHECKS[0]:
            return
