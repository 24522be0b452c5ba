"""A form that is sent twice acts once, and both senders get the answer to the first.

Each page gives its forms a new ticket. A request repeats another when the same browser sends the
same ticket and contents to the same address. To do a thing again on purpose, one uses the page
that came back, which has another ticket.

Only the referee gets tickets. A guest changes nothing, and all that a player can do is to set a
side's orders, which comes to the same however often it is done.
"""

import asyncio
import hashlib
import re
import secrets
import zlib
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from fastapi import Request, Response
from starlette.datastructures import FormData, UploadFile
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TICKET = "ticket"
MOST_ANSWERS = 1000
NOT_CONTENTS = ("opened",)  # inputs that only say how the page looks
# Users' text is escaped, so only a template can write this.
_POSTED_FORM = re.compile(r'<form\b(?![^>]*\sdata-repeatable)[^>]*\smethod="post"[^>]*>')


def with_tickets(html: str) -> str:
    """The page, with a ticket in each form that is posted and is not marked `data-repeatable`."""
    ticket = f'<input type="hidden" name="{TICKET}" value="{secrets.token_hex(16)}">'
    return _POSTED_FORM.sub(lambda form: form[0] + ticket, html)


@dataclass
class Answer:
    """A response as it was sent."""

    status: int
    headers: list[tuple[bytes, bytes]]
    compressed_body: bytes

    @property
    def lasts(self) -> bool:
        """A request that failed may be tried again, and a download is always made afresh."""
        return self.status < 400 and b"content-disposition" not in dict(self.headers)

    def response(self) -> Response:
        response = Response(zlib.decompress(self.compressed_body), self.status)
        response.raw_headers = list(self.headers)
        return response


@dataclass
class Repeated(Exception):
    """Raised in place of acting again."""

    answer: Answer


@dataclass
class Answers:
    """The latest answers, and those still to come, by the fingerprint of their request."""

    _known: dict[bytes, Future[Answer | None]] = field(default_factory=dict)
    _oldest_first: deque[bytes] = field(default_factory=deque)

    async def admit(self, request: Request, form: FormData) -> None:
        """Let the first of its kind through. A repeat waits for that one's answer."""
        if TICKET not in form:
            return
        fingerprint = await _fingerprint(request, form)
        own: Future[Answer | None] = Future()
        own.set_running_or_notify_cancel()  # so that a repeat which gives up cannot cancel it
        while (first := self._known.setdefault(fingerprint, own)) is not own:
            answer = await asyncio.wrap_future(first)
            if answer:
                raise Repeated(answer)
        request.state.fingerprint = fingerprint

    def settle(self, fingerprint: bytes, answer: Answer | None) -> None:
        """Pass on the answer to a request that was let through. It has none if it crashed."""
        awaited = self._known[fingerprint]
        if answer and answer.lasts:
            self._oldest_first.append(fingerprint)
        else:
            del self._known[fingerprint]
        if len(self._oldest_first) > MOST_ANSWERS:
            del self._known[self._oldest_first.popleft()]
        awaited.set_result(answer)


async def _fingerprint(request: Request, form: FormData) -> bytes:
    parts: list[object] = [str(request.url), sorted(request.cookies.items())]
    for name, value in sorted(form.multi_items(), key=lambda item: item[0]):
        if isinstance(value, UploadFile):
            parts.append((name, value.filename, hashlib.sha256(await value.read()).digest()))
            await value.seek(0)
        elif name not in NOT_CONTENTS:
            parts.append((name, value))
    return hashlib.sha256(ascii(parts).encode()).digest()


@dataclass
class AnswerRecorder:
    """Middleware that hands `answers` the response to each request that it let through."""

    app: ASGIApp
    answers: Answers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})
        held: list[Message] = []

        async def hold_or_send(message: Message) -> None:
            if "fingerprint" in state:
                held.append(message)
            else:
                await send(message)

        # The answer is recorded before it is sent, since the sender may have gone.
        try:
            await self.app(scope, receive, hold_or_send)
        finally:
            if "fingerprint" in state:
                self.answers.settle(state["fingerprint"], _answer_in(held))
        for message in held:
            await send(message)


def _answer_in(messages: list[Message]) -> Answer | None:
    if not messages:
        return None
    start, *pieces = messages
    body = b"".join(piece.get("body", b"") for piece in pieces)
    return Answer(start["status"], list(start["headers"]), zlib.compress(body, level=1))
