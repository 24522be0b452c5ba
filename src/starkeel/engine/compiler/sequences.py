"""Lengths, items, slices and loops of packed lists and tuples."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, register_model, type_callable

from starkeel.engine.compiler.objects import WORD, Cursor, Items, load, store


class Span(types.SimpleIterableType):
    """A slice, which can only be looped over. It is a view, where Python's is a copy."""

    def __init__(self, items: Items) -> None:
        super().__init__(f"slice({items})", items.iterator_type)


@register_model(Span)
def _span_model(manager: Any, kind: Span) -> Any:
    word = types.CPointer(types.int64)
    return models.StructModel(manager, kind, [("first", word), ("end", word)])


@register_model(Cursor)
def _cursor_model(manager: Any, kind: Cursor) -> Any:
    word = types.CPointer(types.int64)
    return models.StructModel(manager, kind, [("at", types.EphemeralPointer(word)), ("end", word)])


def _length(context: Any, builder: Any, items: Any) -> Any:
    length = load(context, builder, types.int64, items, "length")
    length.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(1 << 32)]))
    return length


def _word_of(builder: Any, items: Any, index: Any) -> Any:
    return builder.gep(items, [builder.add(index, WORD(1))], inbounds=True)


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any, str]:
    """Where an item is, by Python's rules for negative and impossible indexes."""
    kind = signature.args[0]
    items = arguments[0]
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    length = _length(context, builder, items)
    place = cgutils.alloca_once_value(builder, index)
    with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
        wrapped = builder.add(index, length)
        with builder.if_then(builder.icmp_unsigned(">=", wrapped, length), likely=True):
            context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))
        builder.store(wrapped, place)
    return kind.item, _word_of(builder, items, builder.load(place)), kind.name


def _is_index(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.IntEnumMember)


type_callable(len)(lambda c: lambda items: types.int64 if isinstance(items, Items) else None)
lower_builtin(len, Items)(lambda context, builder, signature, a: _length(context, builder, a[0]))


@type_callable(operator.getitem)
def _type_item(context: Any) -> Any:
    def typer(items: Any, index: Any) -> Any:
        if not isinstance(items, Items):
            return None
        if isinstance(index, types.SliceType) and not index.has_step:
            return Span(items)
        return items.item if _is_index(index) else None

    return typer


@type_callable(operator.setitem)
def _type_assignment(context: Any) -> Any:
    def typer(items: Any, index: Any, value: Any) -> Any:
        if isinstance(items, Items) and not items.frozen and _is_index(index):
            return types.none
        return None

    return typer


@lower_builtin(operator.getitem, Items, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return load(context, builder, *_place(context, builder, signature, arguments))


@lower_builtin(operator.setitem, Items, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    store(
        context,
        builder,
        *_place(context, builder, signature, arguments),
        signature.args[2],
        arguments[2],
    )
    return context.get_dummy_value()


@lower_builtin(operator.getitem, Items, types.SliceType)
def _get_slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = arguments[0]
    bounds = context.make_helper(builder, signature.args[1], arguments[1])
    length = _length(context, builder, items)
    span = context.make_helper(builder, signature.return_type)
    start = _bounded(builder, bounds.start, length)
    stop = _bounded(builder, bounds.stop, length)
    span.first = _word_of(builder, items, start)
    span.end = _word_of(
        builder, items, builder.select(builder.icmp_signed("<", stop, start), start, stop)
    )
    return span._getvalue()


def _bounded(builder: Any, bound: Any, length: Any) -> Any:
    """An end of a slice, by Python's rules for those that are negative or too large."""
    place = cgutils.alloca_once_value(builder, bound)
    with builder.if_then(builder.icmp_unsigned(">", bound, length), likely=False):
        wrapped = builder.add(bound, length)
        from_end = builder.select(builder.icmp_signed("<", wrapped, WORD(0)), WORD(0), wrapped)
        builder.store(
            builder.select(builder.icmp_signed("<", bound, WORD(0)), from_end, length), place
        )
    return builder.load(place)


@lower_builtin("getiter", Items)
def _loop_over_items(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = arguments[0]
    first = _word_of(builder, items, WORD(0))
    end = _word_of(builder, items, _length(context, builder, items))
    return _cursor(context, builder, signature.return_type, first, end)


@lower_builtin("getiter", Span)
def _loop_over_slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span = context.make_helper(builder, signature.args[0], arguments[0])
    return _cursor(context, builder, signature.return_type, span.first, span.end)


def _cursor(context: Any, builder: Any, kind: Cursor, first: Any, end: Any) -> Any:
    cursor = context.make_helper(builder, kind)
    cursor.at = cgutils.alloca_once_value(builder, first)
    cursor.end = end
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
