"""Share codes: plain data, compressed into one word that survives being posted on a forum.

A code is a prefix such as `SK1:`, the base32 of zlib-compressed JSON, and a full stop. Base32 has no character
that any forum's markup touches, and zlib's checksum catches a damaged copy.
"""

import base64
import binascii
import json
import re
import zlib
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable

DESIGN = "SK1"


def encode(data: dict[str, Any], prefix: str = DESIGN) -> str:
    packed = zlib.compress(json.dumps(data, separators=(",", ":"), sort_keys=True).encode(), 9)
    return f"{prefix}:{base64.b32encode(packed).decode().rstrip('=')}."


def holds_code(text: str, prefix: str = DESIGN) -> bool:
    return re.search(rf"\b{prefix}:", text, re.IGNORECASE) is not None


def decode_all(post: str, prefix: str = DESIGN) -> list[dict[str, Any]]:
    """The data of each different code in a post, however the forum has wrapped or quoted its lines."""
    bare = re.sub(r"<br\s*/?>|&gt;|[\s>\u200b\u00ad]+", "", post, flags=re.IGNORECASE)
    bodies = re.findall(rf"{prefix}:([A-Z2-7]*)", bare, re.IGNORECASE | re.ASCII)
    limits.at_most(limits.POSTED, len(bodies), "codes in a post")
    return [_decode(body) for body in dict.fromkeys(body.upper() for body in bodies)]


def _decode(body: str) -> dict[str, Any]:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.b32decode(body + "A" * (-len(body) % 8)), limits.FILE_BYTES + 1)
        if len(text) > limits.FILE_BYTES:
            raise Unusable("the code expands to over the limit of 1 MB")
        data = json.loads(text)
        if inflater.eof and isinstance(data, dict) and json.dumps(data, ensure_ascii=False).encode():
            return data
    except (binascii.Error, zlib.error, ValueError, RecursionError):
        pass
    raise Unusable("the code is damaged or cut short: copy all of it, up to its full stop")
