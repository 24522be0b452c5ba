"""A form that is sent twice acts once, and both senders get the answer to the first.

Each page gives its forms a new ticket. A request repeats another when the same browser sends the
same ticket and contents to the same address. To do a thing again on purpose, one uses the page
that came back, which has another ticket.

Only the referee gets tickets. A guest changes nothing, and all that a player can do is to set a
side's orders, which comes to the same however often it is done.
"""

import hashlib
import re
import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response

from starkeel.web.cache import Cache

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
class _Answer:
    """A response, packed for keeping."""

    status: int
    headers: list[tuple[bytes, bytes]]
    compressed_body: bytes

    @classmethod
    def pack(cls, response: Response) -> "_Answer":
        body = zlib.compress(response.body, level=1)
        return cls(response.status_code, response.raw_headers, body)

    def unpack(self) -> Response:
        response = Response(zlib.decompress(self.compressed_body), self.status)
        response.raw_headers = list(self.headers)
        return response

    def is_final(self) -> bool:
        """A request that failed may be tried again, and a download is always made afresh."""
        return self.status < 400 and b"content-disposition" not in dict(self.headers)


class Answers:
    """The latest answers, by the fingerprint of their request."""

    def __init__(self) -> None:
        self._cache = Cache(MOST_ANSWERS)

    def answer_once(
        self, request: Request, form: FormData, act: Callable[[], Response]
    ) -> Response:
        """Act on the first request of its kind. A repeat waits for the answer to that one."""
        if TICKET not in form:
            return act()
        fingerprint = _fingerprint(request, form)
        answer = self._cache.recall(fingerprint, lambda: _Answer.pack(act()), _Answer.is_final)
        return answer.unpack()


def _fingerprint(request: Request, form: FormData) -> bytes:
    parts: list[object] = [str(request.url), sorted(request.cookies.items())]
    for name, value in sorted(form.multi_items(), key=lambda item: item[0]):
        if isinstance(value, UploadFile):
            parts.append((name, value.filename, hashlib.sha256(value.file.read()).digest()))
            value.file.seek(0)
        elif name not in NOT_CONTENTS:
            parts.append((name, value))
    return hashlib.sha256(ascii(parts).encode()).digest()
