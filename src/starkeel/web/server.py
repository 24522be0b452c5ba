"""Listening."""

import socket

import uvicorn
from starlette.applications import Starlette

from starkeel.core.errors import Unusable
from starkeel.web.handling.guard import LINK_LENGTH
from starkeel.web.rate_limits import RateLimits

USUAL_PORT = 8642
CONNECTIONS = 500


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one or else any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        if port is None:
            return listen(host, 0)
        reason = (getattr(error, "strerror", None) or "no such address").partition(
            " (while attempting"
        )[0]
        raise Unusable(
            f"cannot listen on {host}{f', port {port}' if port else ''}: {reason}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(app: Starlette) -> uvicorn.Server:
    """It keeps no log of requests."""
    return uvicorn.Server(
        uvicorn.Config(
            RateLimits(app),
            http="h11",
            ws="none",
            forwarded_allow_ips=["127.0.0.1", "::1"],
            log_level="warning",
            access_log=False,
            server_header=False,
            limit_concurrency=CONNECTIONS,
            h11_max_incomplete_event_size=2 * LINK_LENGTH,
            timeout_graceful_shutdown=2,
        )
    )
