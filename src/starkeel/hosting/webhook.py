"""Sending one message to a Discord webhook, as Discord's documentation of webhooks describes."""

import contextlib
import json
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from starkeel.core.errors import Unusable

if TYPE_CHECKING:
    import httpx2

ADDRESS = re.compile(
    r"(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
    r"|(?P<stand_in>http://127\.0\.0\.1:[0-9]{1,5}))"
    r"/api(?:/v[0-9]{1,2})?/webhooks/(?P<webhook>[0-9]{1,20}/[\w-]{1,200})/?"
    r"(?:\?thread_id=(?P<thread>[0-9]{1,20}))?",
    re.ASCII | re.IGNORECASE,
)
DISCORD = "https://discord.com"
PICTURE_BYTES = 10 * 2**20
PICTURE_NAME = "board.png"
SUPPRESS_EMBEDS = 1 << 2  # so that an address in a ship's name brings no preview
WAIT_SECONDS = 15  # for each of connecting, sending and the answer
LONGEST_PAUSE = 24 * 3600
GATEWAY_TIMEOUTS = (504, 524)  # behind which the message may yet have been posted

# "failed" was not posted, and may be tried again. "refused" will fail until the referee acts.
Outcome = Literal["posted", "failed", "refused", "too large", "unknown"]


class Delivery(NamedTuple):
    outcome: Outcome
    problem: str = ""  # which never holds the address
    pause: float = 0  # the seconds that Discord wants before the next request


def read_address(typed: str) -> str:
    """A webhook's address in one spelling. Only Discord will do, or a stand-in on this computer."""
    found = ADDRESS.fullmatch(typed.strip().strip("<>\"'"))
    if not found:
        raise Unusable(
            "that is not a Discord webhook's address, which begins with "
            f"{DISCORD}/api/webhooks/. In Discord it is under Edit Channel, Integrations, Webhooks."
        )
    address = f"{found['stand_in'] or DISCORD}/api/v10/webhooks/{found['webhook']}"
    return f"{address}?thread_id={found['thread']}" if found["thread"] else address


def send(address: str, text: str, picture: bytes = b"") -> Delivery:
    """Post some text, with any PNG picture. Nobody is mentioned, whatever the text says."""
    from importlib.metadata import version

    import httpx2

    if len(picture) > PICTURE_BYTES:
        return Delivery("too large", "The picture is larger than Discord allows.")
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    body: dict[str, object] = {"json": message}
    if picture:
        message["attachments"] = [{"id": 0, "filename": PICTURE_NAME}]
        body = {
            "data": {"payload_json": json.dumps(message)},
            "files": {"files[0]": (PICTURE_NAME, picture, "image/png")},
        }

    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = httpx2.URL(read_address(address)).copy_add_param("wait", "true")
    try:
        response = httpx2.post(
            url,
            headers={"User-Agent": f"DiscordBot (starkeel, {version('starkeel')})"},
            timeout=WAIT_SECONDS,
            trust_env=url.scheme == "https",  # no proxy stands before a stand-in
            **body,  # type: ignore[arg-type]
        )
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
        return Delivery("failed", "Discord cannot be reached.")
    except httpx2.HTTPError:
        return Delivery("unknown", "Discord did not answer.")
    return _delivery(response)._replace(pause=_pause(response))


def _delivery(response: "httpx2.Response") -> Delivery:
    status = response.status_code
    if response.is_success:
        return Delivery("posted")
    if status == 429:
        return Delivery("failed", "Discord has asked Starkeel to slow down.")
    if status in GATEWAY_TIMEOUTS:
        return Delivery("unknown", "Discord did not answer.")
    if response.is_server_error:
        return Delivery("failed", f"Discord is having trouble (error {status}).")
    if status == 413:
        return Delivery("too large", "Discord found the post too large.")
    if status in (401, 403, 404):
        problem = (
            f"Discord does not accept this webhook (error {status}). It may have been deleted."
        )
        return Delivery("refused", problem)
    return Delivery(
        "refused",
        f"Discord refused the post (error {status}). For a forum channel, the address must end "
        "with ?thread_id= and the number of a thread.",
    )


def _pause(response: "httpx2.Response") -> float:
    """How long Discord's rate limit says to wait, after a refusal or before there is one."""
    waits = [response.headers.get("Retry-After", "")]
    if response.headers.get("X-RateLimit-Remaining") == "0":
        waits.append(response.headers.get("X-RateLimit-Reset-After", ""))
    if response.status_code == 429:
        with contextlib.suppress(ValueError, KeyError, TypeError):
            waits.append(response.json()["retry_after"])
    longest = 0.0
    for wait in waits:
        with contextlib.suppress(ValueError, TypeError):
            longest = max(longest, float(wait))
    return min(longest, LONGEST_PAUSE)
