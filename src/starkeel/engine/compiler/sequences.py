"""Lengths, items and loops of packed lists and tuples."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, register_model, type_callable

from starkeel.engine.compiler.objects import WORD, Cursor, Items, load, store


@register_model(Cursor)
def _cursor_model(manager: Any, kind: Cursor) -> Any:
    word = types.CPointer(types.int64)
    return models.StructModel(manager, kind, [("at", types.EphemeralPointer(word)), ("end", word)])


def _length(context: Any, builder: Any, items: Any) -> Any:
    length = load(context, builder, types.int64, items, "length")
    length.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(1 << 32)]))
    return length


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any, str]:
    """Where an item is, by Python's rules for negative and impossible indexes."""
    kind, items = signature.args[0], arguments[0]
    index, length = (
        context.cast(builder, arguments[1], signature.args[1], types.int64),
        _length(context, builder, items),
    )
    place = cgutils.alloca_once_value(builder, index)
    with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
        wrapped = builder.add(index, length)
        with builder.if_then(builder.icmp_unsigned(">=", wrapped, length), likely=True):
            context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))
        builder.store(wrapped, place)
    index = builder.load(place)
    return kind.item, builder.gep(items, [builder.add(index, WORD(1))], inbounds=True), kind.name


def _is_index(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.IntEnumMember)


type_callable(len)(lambda c: lambda items: types.int64 if isinstance(items, Items) else None)
lower_builtin(len, Items)(lambda context, builder, signature, a: _length(context, builder, a[0]))


@type_callable(operator.getitem)
def _type_item(context: Any) -> Any:
    return lambda items, index: items.item if isinstance(items, Items) and _is_index(index) else None


@type_callable(operator.setitem)
def _type_assignment(context: Any) -> Any:
    def typer(items: Any, index: Any, value: Any) -> Any:
        return types.none if isinstance(items, Items) and not items.frozen and _is_index(index) else None

    return typer


@lower_builtin(operator.getitem, Items, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return load(context, builder, *_place(context, builder, signature, arguments))


@lower_builtin(operator.setitem, Items, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    store(context, builder, *_place(context, builder, signature, arguments), signature.args[2], arguments[2])
    return context.get_dummy_value()


@lower_builtin("getiter", Items)
def _first_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cursor, first = context.make_helper(builder, signature.return_type), builder.gep(arguments[0], [WORD(1)])
    cursor.at = cgutils.alloca_once_value(builder, first)
    cursor.end = builder.gep(first, [_length(context, builder, arguments[0])], inbounds=True)
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    kind = signature.args[0]
    cursor = context.make_helper(builder, kind, arguments[0])
    at = builder.load(cursor.at)
    more = builder.icmp_unsigned("!=", at, cursor.end)
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(load(context, builder, kind.yield_type, at, kind.items.name))
        builder.store(builder.gep(at, [WORD(1)], inbounds=True), cursor.at)
