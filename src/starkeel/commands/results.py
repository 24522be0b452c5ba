"""What a face may ask of a command's result."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from starkeel.core.text.document import Document


class Reportable(Protocol):
    """Every result, whether of a command, a game or a campaign."""

    def data(self) -> Any:
        """Plain data, which can be written as JSON."""

    def document(self) -> Document:
        """The report for people to read, in any format."""


class Rematch(NamedTuple):
    """The two sides of a battle that can be fought again, as codes that keep their orders."""

    enemy_name: str
    side: str
    enemy: str


class MadeFile(NamedTuple):
    """A design, a fleet or house rules that a command has made, as the text of a file."""

    title: str
    text: str
    battles: Sequence[Rematch] = ()  # those in which it was measured


class CommandResult(Reportable):
    """A result that may have more to give than its report."""

    def illustrated(self) -> Document:
        """The report with its charts, for a face that shows pictures."""
        return self.document()

    def files(self) -> list[MadeFile]:
        """What the user may want to keep, the likeliest first."""
        return []
