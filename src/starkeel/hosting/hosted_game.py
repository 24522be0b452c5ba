"""What a battle or a campaign must tell, and do, to run by itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from starkeel.core.text.document import Heading, Paragraph
from starkeel.reports.formats import posts
from starkeel.storage.log import Entry
from starkeel.storage.saved_game import SavedGame


class News(NamedTuple):
    """What everybody may know of one step of a game, such as a run of rounds."""

    last_entry: int  # the number of the last log entry that it tells of
    posts: Sequence[str]  # each in Discord's markup, and short enough for one message
    picture: str = ""  # as SVG


class HostedGame(ABC):
    """A game as it was when opened. Nothing that it tells may depend on a player's secrets."""

    PERIOD: ClassVar[str]  # what is played at a time, such as "round"

    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved

    @abstractmethod
    def reopened(self) -> "HostedGame":
        """The same game, as its store holds it now."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What the public calls it."""

    @property
    @abstractmethod
    def due(self) -> int:
        """The number of the round that orders are for."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """The number of the log entry with which that round began. An edit does not change it."""

    @property
    @abstractmethod
    def awaited(self) -> list[str]:
        """The players who have sent no orders, by their public names."""

    @property
    def over(self) -> bool:
        return False

    @property
    def hold(self) -> str:
        """A sentence for everybody, if the round cannot be played until the referee has acted."""
        return ""

    def work_on_hold(self, now: float) -> float:
        """Take any step that helps to end the `hold`, and return when to look again."""
        return math.inf

    @abstractmethod
    def play(self, *, run_on: bool) -> None:
        """Play the round that is due and, to `run_on`, those after it that need no decision.

        It is Refused, and nothing is played, if the log or the orders have changed since opening.
        """

    @abstractmethod
    def news(self, after: int) -> News | None:
        """The first news that comes after the log entry with this number, if there is any."""

    def _notice(self, entry: Entry, text: str) -> News:
        """News of one entry, in a sentence or two under the game's title."""
        return News(entry.number, posts([Heading(self.title, 3), Paragraph(text)], "discord"))
