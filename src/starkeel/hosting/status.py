"""How a game runs by itself, and how that is going. It never holds the webhook's address."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Bullets, Document, Heading, Paragraph
from starkeel.core.text.words import count_of, join_words
from starkeel.hosting.discord import Channel, channel_of
from starkeel.hosting.hosted_game import HostedGame
from starkeel.hosting.schedule import (
    Schedule,
    clock_of,
    has_referee,
    hold_on,
    is_held_by_undo,
    schedule_of,
)

PREVIEW = 70  # characters of a post that is in doubt


@dataclass(frozen=True)
class HostingStatus:
    """`channel` is for the host alone. Every player may know the rest."""

    title: str
    period: str
    due: int
    over: bool
    schedule: Schedule
    has_referee: bool
    deadline: datetime | None
    is_near: bool  # the players have been reminded
    hold: str
    is_held_by_undo: bool
    awaited: list[str]
    channel: dict[str, Any] | None

    @classmethod
    def of(cls, game: HostedGame) -> "HostingStatus":
        schedule = schedule_of(game.saved)
        clock = clock_of(game)
        channel = channel_of(game.saved)
        deadline = None
        if clock and clock.deadline is not None:
            deadline = datetime.fromtimestamp(round(clock.deadline), UTC)
        return cls(
            title=game.title,
            period=game.PERIOD,
            due=game.due,
            over=game.over,
            schedule=schedule,
            has_referee=has_referee(game.saved),
            deadline=deadline,
            is_near=bool(clock and clock.reminded),
            hold=hold_on(game) if schedule.is_on and not game.over else "",
            is_held_by_undo=is_held_by_undo(game),
            awaited=[] if game.over else game.awaited,
            channel=_channel_data(channel) if channel else None,
        )

    @property
    def rule(self) -> str:
        """When a round is played, in a sentence or two."""
        schedule = self.schedule
        if not schedule.is_on:
            return f"The referee plays each {self.period}."
        times = []
        if schedule.when_ready:
            times.append("as soon as everybody has sent orders")
        if schedule.hours:
            times.append(f"after {_duration(schedule.hours)}")
        rule = f"Each {self.period} is played {', or else '.join(times)}."
        if schedule.run_on:
            rule += " Play runs on through rounds that need no decision."
        return rule

    def waiting_for(self, reader: str = "") -> str:
        """Who is awaited. The `reader` is marked, as they may not know their public name."""
        if not self.awaited:
            return f"All orders are in for {self.period} {self.due}."
        names = [f"{name} (you)" if name == reader else name for name in self.awaited]
        return f"{self.period.capitalize()} {self.due} is waiting for {join_words(names)}."

    def data(self) -> dict[str, Any]:
        return {
            "title": self.title,
            self.period: self.due,
            "over": self.over,
            **self.schedule._asdict(),
            "referee": self.has_referee,
            "deadline": self.deadline.isoformat() if self.deadline else None,
            "hold": self.hold,
            "awaited": self.awaited,
            "discord": self.channel,
        }

    def document(self) -> Document:
        blocks: list[Block] = [Heading(self.title, 1)]
        if self.over:
            blocks.append(Paragraph("The game is over."))
        else:
            blocks += [Paragraph(self.rule), Paragraph(self.hold, "warning"), self._orders()]
        return [*blocks, *self._discord()]

    def _orders(self) -> Paragraph:
        text = self.waiting_for()
        if self.deadline:
            text += f" The deadline is {self.deadline.astimezone():%A %d %B at %H:%M %Z}."
        return Paragraph(text)

    def _discord(self) -> Document:
        channel = self.channel
        if channel is None:
            return []
        blocks: list[Block] = [
            Paragraph(f"Discord has taken {count_of(channel['posted'], 'post')}."),
            Paragraph(channel["problem"], "bad"),
        ]
        if channel["problem"]:
            blocks.append(Remedy("To try again now", {"retry": True}, command="host discord"))
        if channel["in_doubt"]:
            blocks += [
                Paragraph("These posts may not have arrived. Look in the channel.", "warning"),
                Bullets(channel["in_doubt"]),
                Remedy("If they are missing", {"repost": True}, command="host discord"),
                Remedy("If they are there", {"arrived": True}, command="host discord"),
            ]
        return blocks


def _channel_data(channel: Channel) -> dict[str, Any]:
    problem = ""
    if channel.stopped:
        problem = f"{channel.problem} Posting has stopped, and the game goes on."
    elif channel.problem and channel.waiting:
        problem = f"{channel.problem} Starkeel will try again, and the game goes on."
    beginnings = [post["text"].lstrip("# ").replace("\n\n", " · ") for post in channel.in_doubt]
    return {
        "posted": channel.posted,
        "waiting": len(channel.waiting),
        "stopped": channel.stopped,
        "problem": problem,
        "in_doubt": [f"{beginning[:PREVIEW]}…" for beginning in beginnings],
    }


def _duration(hours: float) -> str:
    minutes = round(hours * 60)
    if minutes % 60:
        return count_of(minutes, "minute")
    if minutes > 24 * 60 and not minutes % (24 * 60):
        return count_of(minutes // (24 * 60), "day")
    return count_of(minutes // 60, "hour")
