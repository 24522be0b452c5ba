"""`functools.cache` for functions of classes, which mypy does not take to be hashable."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached(function: F) -> F:
    return cast(F, functools.cache(function))
