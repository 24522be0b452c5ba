"""From an address to its handler.

A handler is a plain function. It takes the request's context, and then any parameters of the
address, each of which is a `str`, `int`, `int | None`, `bool` or `Sequence` of the first two.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, get_args, get_origin

from starlette.concurrency import run_in_threadpool
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from starkeel.core.errors import Unusable
from starkeel.core.fields import Flag
from starkeel.tasks.executors import must_run_inline
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.guard import BODY_BYTES

Handler = Callable[..., Response]
Decorator = Callable[[Handler], Handler]
MOST_INPUTS = 50_000
INCOMPLETE = "This address is incomplete."

MultiPartParser.spool_max_size = 0  # never: an upload that went to disk would need a thread


class Router:
    """The routes of one module. Each is the referee's, unless it is `for_anyone`."""

    def __init__(self) -> None:
        self.routes: list[Route] = []

    def get(self, path: str, *, for_anyone: bool = False) -> Decorator:
        return self._decorator(path, {"GET"}, for_anyone)

    def post(self, path: str, *, for_anyone: bool = False) -> Decorator:
        return self._decorator(path, {"POST"}, for_anyone)

    def get_or_post(self, path: str, *, for_anyone: bool = False) -> Decorator:
        return self._decorator(path, {"GET", "POST"}, for_anyone)

    def _decorator(self, path: str, methods: set[str], for_anyone: bool) -> Decorator:
        def add_route(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                return await _receive(request, handler, for_anyone)

            self.routes.append(Route(path, endpoint, methods=methods))
            return handler

        return add_route


async def _receive(request: Request, handler: Handler, for_anyone: bool) -> Response:
    context = RequestContext(request)
    if not for_anyone:
        context.need_referee()
    context.form = await request.form(max_files=1, max_fields=MOST_INPUTS, max_part_size=BODY_BYTES)
    if must_run_inline():
        return _respond(context, handler)
    return await run_in_threadpool(_respond, context, handler)


def _respond(context: RequestContext, handler: Handler) -> Response:
    def act() -> Response:
        context.site.saved_rules.refresh()
        return handler(context, **_arguments(context.request, handler))

    if context.is_referee:
        return context.site.answers.answer_once(context.request, context.form, act)
    return act()


def _arguments(request: Request, handler: Handler) -> dict[str, Any]:
    """The handler's parameters, from the address."""
    _context, *parameters = inspect.signature(handler).parameters.values()
    arguments = {}
    for parameter in parameters:
        name = parameter.name
        texts = request.query_params.getlist(name)
        if name in request.path_params:
            texts = [request.path_params[name]]
        if texts:
            arguments[name] = _convert(texts, parameter.annotation)
        elif parameter.default is parameter.empty:
            raise Unusable(INCOMPLETE)
    return arguments


def _convert(texts: Sequence[str], annotation: Any) -> Any:
    if get_origin(annotation) is Sequence:
        (item_type,) = get_args(annotation)
        return [_convert([text], item_type) for text in texts]
    try:
        if annotation is bool:
            return Flag("").read(texts[-1])
        if annotation in (int, int | None):
            return int(texts[-1])
    except (ValueError, Unusable):
        raise Unusable(INCOMPLETE) from None
    return texts[-1]
