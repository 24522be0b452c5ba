"""What Python does with enums, flags and empty lists, and Numba does not."""

import enum
import functools
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import models, overload, register_model, typeof_impl

from starkeel.engine.compiler.functions import OPTIONS
from starkeel.engine.compiler.objects import Items


class _FlagClass(types.IntEnumClass):
    member_type = types.int64  # flags compile to plain ints


register_model(_FlagClass)(models.OpaqueModel)
_usual_enum_class = typeof_impl.dispatch(enum.EnumMeta)


@typeof_impl.register(enum.EnumMeta)
def _enum_class(cls: type, context: Any) -> Any:
    return _FlagClass(cls, types.int64) if issubclass(cls, enum.IntFlag) else _usual_enum_class(cls, context)


def _extend(function: Any, kinds: tuple[Any, ...], body: Callable[..., Any]) -> None:
    def choose(*given: Any) -> Any:
        return body if len(given) == len(kinds) and all(map(isinstance, given, kinds)) else None

    overload(function, strict=False, jit_options=OPTIONS)(functools.wraps(body)(choose))


_extend(bool, (Items,), lambda items: len(items) > 0)
_extend(operator.not_, (Items,), lambda items: len(items) == 0)
_extend(int, (types.IntEnumMember,), lambda member: member.value)
_extend(bool, (types.IntEnumMember,), lambda member: member.value != 0)
_extend(operator.not_, (types.IntEnumMember,), lambda member: member.value == 0)
_extend(operator.getitem, (types.BaseTuple, types.IntEnumMember), lambda table, member: table[member.value])
_extend(operator.contains, (types.Integer, types.Integer), lambda flags, flag: flags & flag == flag)
