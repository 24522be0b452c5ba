"""Keeping a Discord channel up with a game: what is posted next, and what came of it.

Playing never waits for this. The `Channel` remembers how much of the log it has told, and catches
up when it can. A webhook cannot be asked whether a post arrived, so a post is marked before it is
sent. One whose answer never comes is set aside for the referee, and is not sent again unasked.
"""

import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import TypedDict

from starkeel.core.text.document import Heading, Paragraph
from starkeel.core.text.words import join_first
from starkeel.hosting import webhook
from starkeel.hosting.hosted_game import HostedGame
from starkeel.hosting.schedule import Clock, clock_of
from starkeel.reports.formats import posts
from starkeel.storage.saved_game import SavedGame
from starkeel.storage.store import Overtaken

NOTE = "discord"
FIRST_RETRY = 5  # seconds, doubled after each failure
LONGEST_RETRY = 15 * 60
SENDING_SECONDS = 120  # after which whoever marked a post must have been stopped
MOST_IN_DOUBT = 5
MOST_POSTS = 8  # for one piece of news
MOST_NAMES = 6
ROOM_FOR_MORE = 900  # characters, each of which Discord may count as two of its 2,000
CUT_SHORT = "The rest is too long to post here. Each player’s page has all of it."


class DiscordMessage(TypedDict):
    text: str
    picture: str  # as SVG


@dataclass
class Channel:
    address: str
    told: int  # the last log entry whose news has been taken up
    announced: str = ""  # stands for the last call for orders
    waiting: list[DiscordMessage] = field(default_factory=list)
    in_doubt: list[DiscordMessage] = field(default_factory=list)
    posted: int = 0
    sending_since: float | None = None
    quiet_until: float = 0  # as Discord has asked
    retry_at: float = 0
    failures: int = 0  # in a row
    problem: str = ""
    stopped: bool = False  # until the referee acts


def channel_of(saved: SavedGame) -> Channel | None:
    """A copy of the game's channel, if it has one."""
    stored = saved.notes.get(NOTE)
    if not stored:
        return None
    channel = Channel(**stored)
    channel.waiting = list(channel.waiting)
    channel.in_doubt = list(channel.in_doubt)
    return channel


# What the referee does


def connect(game: HostedGame, address: str) -> None:
    """Post to this webhook from now on, starting with the latest round or with what is unsent."""
    address = webhook.read_address(address)

    def change(channel: Channel | None) -> Channel:
        if channel is None:
            return Channel(address, told=game.turn - 1)
        channel.address = address
        return _ready_to_retry(channel)

    _change(game.saved, change)


def disconnect(game: HostedGame) -> None:
    """Forget the address, and whatever has not been posted."""
    _change(game.saved, lambda channel: None)


def retry(game: HostedGame) -> None:
    """Try again at once after a failure."""
    _change(game.saved, lambda channel: channel and _ready_to_retry(channel))


def settle_doubts(game: HostedGame, *, repost: bool) -> None:
    """Send the posts that are in doubt again, or else take them as posted."""
    seen = channel_of(game.saved)
    doubts = seen.in_doubt if seen else []

    def change(channel: Channel | None) -> Channel | None:
        if channel is None or channel.in_doubt[: len(doubts)] != doubts:
            return channel
        del channel.in_doubt[: len(doubts)]
        if repost:
            channel.waiting += doubts
        return _ready_to_retry(channel)

    _change(game.saved, change)


def _ready_to_retry(channel: Channel) -> Channel:
    """A pause that Discord itself has asked for still holds."""
    channel.stopped = False
    channel.failures = 0
    channel.problem = ""
    channel.retry_at = 0
    return channel


def _change(saved: SavedGame, change: Callable[[Channel | None], Channel | None]) -> None:
    """Apply a change to the channel as it now is, even if another has just been saved."""
    while True:
        channel = change(channel_of(saved))
        if saved.swap_note(NOTE, asdict(channel) if channel else None):
            return
        saved.notes[NOTE] = SavedGame(saved.store).notes.get(NOTE)


# Posting


def take_step(game: HostedGame, now: float) -> float:
    """Send the next post, if one is due, and return when to look again."""
    channel = channel_of(game.saved)
    if channel is None or channel.stopped:
        return math.inf
    if channel.sending_since is not None:
        if now < channel.sending_since + SENDING_SECONDS:
            return channel.sending_since + SENDING_SECONDS
        _record(channel, webhook.Delivery("unknown", "Starkeel was stopped as it posted."), now)
        _claim(game, channel)
        return now
    if now < (resume := max(channel.quiet_until, channel.retry_at)):
        return resume

    if not channel.waiting:
        _take_up_news(game, channel)
    if not channel.waiting:
        return math.inf
    _send_first(game, channel, now)
    return now


def _send_first(game: HostedGame, channel: Channel, now: float) -> None:
    from starkeel.reports.pictures import png_of  # slow to import

    post = channel.waiting[0]
    picture = png_of(post["picture"]) if post["picture"] else b""
    channel.sending_since = now
    _claim(game, channel)

    started = time.monotonic()
    delivery = webhook.send(channel.address, post["text"], picture)
    answered = now + time.monotonic() - started

    def record(latest: Channel | None) -> Channel | None:
        if latest and latest.sending_since == now:
            _record(latest, delivery, answered)
        return latest

    _change(game.saved, record)


def _claim(game: HostedGame, channel: Channel) -> None:
    if not game.saved.swap_note(NOTE, asdict(channel)):
        raise Overtaken("another command is posting to Discord, so this one has done nothing")


def _record(channel: Channel, delivery: webhook.Delivery, now: float) -> None:
    """Note what came of sending the first post that waits."""
    channel.sending_since = None
    channel.quiet_until = now + delivery.pause
    channel.problem = delivery.problem
    post = channel.waiting[0]
    match delivery.outcome:
        case "posted":
            del channel.waiting[0]
            channel.posted += 1
            channel.failures = 0
        case "too large" if post["picture"]:
            channel.waiting[0] = DiscordMessage(text=post["text"], picture="")
        case "refused" | "too large":
            channel.stopped = True
        case "failed":
            _back_off(channel, now)
        case "unknown":
            channel.in_doubt.append(channel.waiting.pop(0))
            channel.stopped = len(channel.in_doubt) >= MOST_IN_DOUBT
            _back_off(channel, now)


def _back_off(channel: Channel, now: float) -> None:
    doublings = min(channel.failures, 10)
    channel.retry_at = now + min(FIRST_RETRY * 2**doublings, LONGEST_RETRY)
    channel.failures += 1


# What is posted


def _take_up_news(game: HostedGame, channel: Channel) -> None:
    """Make posts of the first news that is untold or, with none, of a call for orders."""
    while not channel.waiting and (news := game.news(channel.told)):
        channel.told = news.last_entry
        texts = list(news.posts)
        if len(texts) > MOST_POSTS:  # the last holds the seal
            texts = [*texts[: MOST_POSTS - 2], CUT_SHORT, texts[-1]]
        channel.waiting = [DiscordMessage(text=text, picture="") for text in texts]
        if texts:
            channel.waiting[-1]["picture"] = news.picture

    clock = clock_of(game)
    if not channel.waiting and clock and game.awaited and channel.announced != clock.key:
        channel.announced = clock.key
        channel.waiting = [
            DiscordMessage(text=text, picture="") for text in _call_for_orders(game, clock)
        ]


def _call_for_orders(game: HostedGame, clock: Clock) -> list[str]:
    names = join_first(game.awaited, MOST_NAMES)
    period = f"{game.PERIOD} {game.due}"
    sentence = f"Orders for {period} are awaited from {names}."
    if clock.reminded:
        sentence = f"A reminder: there are no orders yet for {period} from {names}."
    texts = posts([Heading(game.title, 3), Paragraph(sentence)], "discord")
    if clock.deadline is not None:
        moment = round(clock.deadline)  # Discord shows it in each reader's own time zone
        deadline = f"The deadline is <t:{moment}:F>, <t:{moment}:R>."
        if len(texts[-1]) < ROOM_FOR_MORE:
            texts[-1] += f"\n{deadline}"
        else:
            texts.append(deadline)
    return texts
