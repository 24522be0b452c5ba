"""Offering plain functions to Numba as it comes to need them, so that rule code needs no
decorators.
"""

import dis
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import errors
from numba.extending import overload

from starkeel.engine.backends.fingerprint import is_rule_code

OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
# Numba's sort is unstable, and its random numbers are its own
UNFAITHFUL = {"sorted", "sort", "random"}

_offered: set[Any] = set()
compiling: list[Any] = []  # each function that Numba has asked for, to say where a failure lies


def implementation(function: Any) -> Callable[..., Any]:
    """What Numba's `overload` wants: a function from argument types to the code to compile."""

    @functools.wraps(function)
    def choose(*kinds: Any, **keyword_kinds: Any) -> Any:
        compiling.append(function)
        for step in dis.get_instructions(function):
            if step.opcode in dis.hasname and step.argval in UNFAITHFUL and step.positions:
                place = f'File "{function.__code__.co_filename}", line {step.positions.lineno}'
                raise errors.TypingError(
                    f"`{step.argval}` gives other results when compiled\n{place}"
                )
        offer_all_used_by(function)
        return function

    return choose


def offer_all_used_by(function: Any) -> None:
    for value in _values_used_by(function):
        if inspect.isfunction(value) and value not in _offered and is_rule_code(value):
            _offered.add(value)
            overload(value, strict=False, jit_options=OPTIONS)(implementation(value))


def _values_used_by(function: Any) -> Iterator[Any]:
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    scopes = [function.__globals__]
    for scope in scopes:  # it grows, to follow module.function
        for value in (scope[name] for name in function.__code__.co_names if name in scope):
            if not inspect.ismodule(value):
                yield value
            elif all(vars(value) is not known for known in scopes):
                scopes.append(vars(value))
