"""What Python does with enums, flags, empty lists and sums, and Numba does not."""

import enum
import functools
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, overload, register_model, typeof_impl

from starkeel.core.battle.state import Refereed
from starkeel.engine.compiler.functions import OPTIONS
from starkeel.engine.compiler.objects import WORD, Items


class _FlagClass(types.IntEnumClass):
    member_type = types.int64  # flags compile to plain ints


register_model(_FlagClass)(models.OpaqueModel)
_usual_enum_class = typeof_impl.dispatch(enum.EnumMeta)


@typeof_impl.register(enum.EnumMeta)
def _enum_class(cls: type, context: Any) -> Any:
    if issubclass(cls, enum.IntFlag):
        return _FlagClass(cls, types.int64)
    return _usual_enum_class(cls, context)


def _extend(function: Any, kinds: tuple[Any, ...], body: Callable[..., Any]) -> None:
    def choose(*given: Any) -> Any:
        return body if len(given) == len(kinds) and all(map(isinstance, given, kinds)) else None

    overload(function, strict=False, jit_options=OPTIONS)(functools.wraps(body)(choose))


_extend(bool, (Items,), lambda items: len(items) > 0)
_extend(operator.not_, (Items,), lambda items: len(items) == 0)
_extend(int, (types.IntEnumMember,), lambda member: member.value)
_extend(bool, (types.IntEnumMember,), lambda member: member.value != 0)
_extend(operator.not_, (types.IntEnumMember,), lambda member: member.value == 0)
_extend(
    operator.getitem,
    (types.BaseTuple, types.IntEnumMember),
    lambda table, member: table[member.value],
)
_extend(operator.contains, (types.Integer, types.Integer), lambda flags, flag: flags & flag == flag)


@intrinsic
def _added(typing_context: Any, terms: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = cgutils.unpack_tuple(builder, arguments[0])
        words = (
            context.cast(builder, value, kind, types.int64)
            for value, kind in zip(values, terms, strict=True)
        )
        return functools.reduce(builder.add, words, WORD(0))

    return types.int64(terms), build


# The narrower target puts it before Numba's own, which loops
@overload(sum, target="cpu", jit_options=OPTIONS)
def _sum(terms: Any) -> Any:
    if isinstance(terms, types.BaseTuple) and all(
        isinstance(term, types.Integer) for term in terms
    ):
        return _sum_of
    return None


def _sum_of(terms: Any) -> Any:
    return _added(terms)


class _Skipped(templates.AbstractTemplate):
    key = Refereed

    def generic(self, kinds: Any, keyword_kinds: Any) -> Any:
        return types.none(*kinds)


typeof_impl.register(Refereed)(lambda value, context: types.Function(_Skipped))
lower_builtin(Refereed, types.VarArg(types.Any))(
    lambda context, builder, signature, a: context.get_dummy_value()
)
