"""Share codes: plain data, compressed into one word that survives being posted on a forum.

A code is a prefix such as `SK1:`, the base32 of zlib-compressed JSON, and a full stop. Base32 has
no character that any forum's markup touches, and zlib's checksum catches a damaged copy.
"""

import base64
import binascii
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable

DESIGN = "SK1"

_LONG_LINE = re.compile(r"([A-Z2-7]{33,})(\.?)")  # a name on Discord has up to 32 letters
_LAST_LINE = re.compile(r"\b([A-Z2-7]++)\.")
_ENDINGS_TRIED = 10


def encode(data: dict[str, Any], prefix: str = DESIGN) -> str:
    packed = zlib.compress(json.dumps(data, separators=(",", ":"), sort_keys=True).encode(), 9)
    return f"{prefix}:{base64.b32encode(packed).decode().rstrip('=')}."


def holds_code(text: str, prefix: str = DESIGN) -> bool:
    return re.search(rf"\b{prefix}:", text, re.IGNORECASE) is not None


def is_piece(line: str, prefix: str = DESIGN) -> bool:
    """Is this line a code, or a part of one?"""
    return (
        holds_code(line, prefix)
        or re.fullmatch(r"[\s>]*([A-Z2-7]{16,}\.?|[A-Z2-7]*\.)\s*", line) is not None
    )


def decode_all(post: str, prefix: str = DESIGN) -> list[dict[str, Any]]:
    """The data of each different code in a post, however it has been wrapped, quoted or split."""
    plain = re.sub(r"<br\s*/?>|&gt;", " ", post, flags=re.IGNORECASE)
    plain = re.sub(r"[\u200b\u00ad]", "", plain)
    _, *tails = re.split(r"[\s>]*+".join(f"{prefix}:"), plain, flags=re.IGNORECASE)
    limits.at_most(limits.POSTED, len(tails), "codes in a post")
    different = {json.dumps(data): data for data in map(_first_code, tails)}
    return list(different.values())


def _first_code(tail: str) -> dict[str, Any]:
    """The data of the code that a text begins with. The checksum tells which reading is right."""
    for body in _readings(tail):
        data = _decode(body)
        if data is not None:
            return data
    raise Unusable("the code is damaged or cut short: copy all of it, up to its full stop")


def _readings(tail: str) -> Iterator[str]:
    # In one post, only spaces and quote marks come between its letters.
    unbroken = re.match(r"[A-Za-z2-7\s>]*", tail)
    yield re.sub(r"[\s>]", "", unbroken[0] if unbroken else "").upper()

    # Over several, so do fences, names and times. Its own lines are longer than any of those,
    # but for the last, which ends in a full stop.
    body = ""
    end = 0
    for line in _LONG_LINE.finditer(tail):
        body += line[1]
        end = line.end()
        if line[2]:
            break
    for ending in ["", *_LAST_LINE.findall(tail, end)[:_ENDINGS_TRIED]]:
        yield body + ending


def _decode(body: str) -> dict[str, Any] | None:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(
            base64.b32decode(body + "A" * (-len(body) % 8)), limits.FILE_BYTES + 1
        )
        if len(text) > limits.FILE_BYTES:
            raise Unusable("the code expands to over the limit of 1 MB")
        data = json.loads(text)
        if (
            inflater.eof
            and isinstance(data, dict)
            and json.dumps(data, ensure_ascii=False).encode()
        ):
            return data
    except (binascii.Error, zlib.error, ValueError, RecursionError):
        pass
    return None
