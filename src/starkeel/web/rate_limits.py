"""Limits on how often and how much each visitor may ask, so that one cannot stall the rest.

A player is known by their link, and anybody else by their network address. The referee has no
limits. Whoever is a little over a limit is slowed down, and whoever is far over it is refused.
"""

import asyncio
import contextlib
import functools
import ipaddress
import math
import time
from collections.abc import Hashable
from dataclasses import dataclass

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import Message, Receive, Scope, Send

from starkeel.core.errors import Unusable
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.guard import BODY_BYTES
from starkeel.web.pages.games.solo import VISITORS_FOLDER

MOST_VISITORS = 10_000  # that are remembered
MOST_OPEN = 12  # requests of one visitor that wait or are being answered
MOST_AT_ONCE = 2  # of those that are being answered
STRANGERS_AT_ONCE = 4  # for all visitors who have no link, together
LONGEST_DELAY = 5  # seconds
SENDING_SECONDS = 60  # for a request to arrive whole


@dataclass
class Allowance:
    """An amount that is used up, and grows back at a steady rate."""

    most: float
    per_second: float
    full_at: float = -math.inf

    def use(self, amount: float, now: float) -> None:
        self.full_at = max(self.full_at, now) + amount / self.per_second

    def delay(self, now: float) -> float:
        """How long it will be overdrawn."""
        return max(0, self.full_at - now - self.most / self.per_second)


class Visitor:
    def __init__(self) -> None:
        self.requests = Allowance(most=100, per_second=10)
        self.bytes_sent = Allowance(most=3 * BODY_BYTES, per_second=100_000)
        self.work = Allowance(most=10, per_second=0.2)  # in seconds of the processor's time
        self.open = 0
        self.turns = asyncio.Semaphore(MOST_AT_ONCE)

    def delay(self, now: float) -> float:
        return max(each.delay(now) for each in (self.requests, self.bytes_sent, self.work))


class RateLimits:
    """The app, behind the limits."""

    def __init__(self, app: Starlette) -> None:
        self.app = app
        self._visitor = functools.lru_cache(MOST_VISITORS)(lambda key: Visitor())
        self._strangers = asyncio.Semaphore(STRANGERS_AT_ONCE)
        self._answering = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A static file is in memory, and costs no more than its refusal would.
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            await self.app(scope, receive, send)
            return
        request = Request({**scope, "app": self.app}, receive)
        length = int(request.headers.get("content-length", 0))
        if RequestContext(request).is_referee:
            await self._answer(scope, receive, send)
            return

        link_id = self._link_id(request)
        visitor = self._visitor(link_id or network_of(request))
        now = time.monotonic()
        delay = visitor.delay(now)
        if delay > LONGEST_DELAY or visitor.open >= MOST_OPEN:
            await _too_much(delay)(scope, receive, send)
            return
        visitor.requests.use(1, now)
        visitor.open += 1
        try:
            await asyncio.sleep(delay)
            # Read the request before it takes a turn, so that a slow sender holds up nobody.
            body = b""
            if length <= BODY_BYTES and "transfer-encoding" not in request.headers:
                visitor.bytes_sent.use(length, now)
                body = await asyncio.wait_for(request.body(), SENDING_SECONDS)
            answer = await self._in_turn(visitor, scope, body, is_stranger=not link_id)
            for message in answer:
                await send(message)
        except TimeoutError:
            await PlainTextResponse("The request took too long to arrive.", 408)(
                scope, receive, send
            )
        except ClientDisconnect:
            pass
        finally:
            visitor.open -= 1

    def _link_id(self, request: Request) -> str:
        """Anybody can get links to games against the computer, so those do not count."""
        try:
            link = RequestContext(request).site.links.presented(request)
        except Unusable:
            return ""
        if link is None or link.file.startswith(f"{VISITORS_FOLDER}/"):
            return ""
        return link.id

    async def _in_turn(
        self, visitor: Visitor, scope: Scope, body: bytes, *, is_stranger: bool
    ) -> list[Message]:
        """The app's answer, which is gathered here so that a slow reader holds no turn either."""
        answer: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            answer.append(message)

        async with visitor.turns:
            await asyncio.sleep(min(visitor.work.delay(time.monotonic()), LONGEST_DELAY))
            async with self._strangers if is_stranger else contextlib.nullcontext():
                work = await self._answer(scope, receive, send)
        visitor.work.use(work, time.monotonic())
        return answer

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> float:
        """Run the app, and return this request's even share of the processor's time meanwhile."""
        self._answering += 1
        sharing = self._answering
        started = time.process_time()
        try:
            await self.app(scope, receive, send)
            return (time.process_time() - started) / max(sharing, self._answering)
        finally:
            self._answering -= 1


def network_of(request: Request) -> Hashable:
    """Behind a proxy on this computer, Uvicorn has already put the visitor's address in place."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    # One household has a whole block of these.
    return address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False)


def _too_much(delay: float) -> PlainTextResponse:
    seconds = max(1, math.ceil(delay))
    return PlainTextResponse(
        f"You have asked for too much at once, so nothing was done. Try again in {seconds} s.",
        429,
        {"Retry-After": str(seconds), "Cache-Control": "no-store"},
    )
