"""Teaching Numba the dataclasses and lists of `engine.layout`, as pointers into the packed
words.
"""

import enum
import functools
import inspect
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors, imputils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload_attribute,
    overload_method,
    register_model,
    typeof_impl,
)

from starkeel.engine.compiler.functions import OPTIONS, implementation
from starkeel.engine.memory_layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    without_none,
)

WORD = ir.IntType(64)


class Ref(types.Type):
    """A dataclass instance. Each dataclass gets a subclass, so that methods' names never clash."""

    hint: Any


class Cursor(types.SimpleIteratorType):
    items: "Items"


class Items(types.IterableType):
    """A list or tuple."""

    def __init__(self, item: Any, frozen: bool) -> None:
        self.item = item
        self.frozen = frozen
        super().__init__(f"{'tuple' if frozen else 'list'}[{item}]")

    @property
    def iterator_type(self) -> Cursor:
        cursor = Cursor(f"iter({self})", self.item)
        cursor.items = self
        return cursor


def _pointer_model(manager: Any, kind: Any) -> Any:
    return models.PrimitiveModel(manager, kind, WORD.as_pointer())


register_model(Items)(_pointer_model)


@functools.cache
def numba_type(hint: Any) -> Any:
    """Numba's type for one of ours."""
    if is_number(hint):
        if issubclass(hint, enum.IntEnum):
            return types.IntEnumMember(hint, types.int64)
        return types.boolean if hint is bool else types.int64
    if is_sequence(hint):
        return Items(numba_type(item_of(hint)), class_of(hint) is tuple)
    if without_none(hint) is not hint:
        return types.Optional(numba_type(without_none(hint)))
    cls = class_of(hint)
    own = type(cls.__name__, (Ref,), {"hint": hint})
    register_model(own)(_pointer_model)
    for name in dir(cls):
        member = inspect.getattr_static(cls, name)
        if isinstance(member, property) and member.fget:
            overload_attribute(own, name, strict=False, jit_options=OPTIONS)(
                implementation(member.fget)
            )
        elif inspect.isfunction(member) and not name.startswith("__"):
            overload_method(own, name, strict=False, jit_options=OPTIONS)(implementation(member))
    kind = own(f"{cls.__module__}.{cls.__qualname__}" if cls is hint else str(hint))
    if layout_of(hint).frozen and not layout_of(hint).links:
        typeof_impl.register(cls)(lambda value, context: kind)
    return kind


@imputils.lower_constant(Ref)
def _constant(context: Any, builder: Any, kind: Ref, value: object) -> Any:
    """Frozen dataclasses of numbers, such as Dice(2, 6), may be module-level constants."""
    words = [int(getattr(value, name)) for name in layout_of(kind.hint).numbers]
    data = cgutils.global_constant(builder, "constant", ir.ArrayType(WORD, len(words))(words))
    return builder.bitcast(data, WORD.as_pointer())


def _mark(builder: Any, access: Any, family: str) -> Any:
    """Tell LLVM that words of different families are never the same word, so that it can keep them
    in registers.
    """
    module = builder.module
    root = module.add_metadata([ir.MetaDataString(module, "starkeel")])
    node = module.add_metadata([ir.MetaDataString(module, family), root, WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, WORD(0)]))
    return access


def load(context: Any, builder: Any, kind: Any, place: Any, family: str) -> Any:
    if isinstance(kind, types.Optional):
        box = context.make_helper(builder, kind)
        box.data = load(context, builder, kind.type, place, family)
        box.valid = cgutils.is_not_null(builder, box.data)
        return box._getvalue()
    stored = WORD if kind == types.boolean else context.get_value_type(kind)
    word = _mark(builder, builder.load(builder.bitcast(place, stored.as_pointer())), family)
    return builder.icmp_unsigned("!=", word, WORD(0)) if kind == types.boolean else word


def store(
    context: Any, builder: Any, kind: Any, place: Any, family: str, given: Any, value: Any
) -> None:
    value = _bare(context, builder, kind, context.cast(builder, value, given, kind))
    value = builder.zext(value, WORD) if kind == types.boolean else value
    _mark(builder, builder.store(value, builder.bitcast(place, value.type.as_pointer())), family)


def _bare(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Optional):
        box = context.make_helper(builder, kind, value)
        return builder.select(
            cgutils.as_bool_bit(builder, box.valid), box.data, box.data.type(None)
        )
    return value


def _field(builder: Any, owner: Ref, value: Any, name: str) -> tuple[Any, Any, str]:
    hints = layout_of(owner.hint).hints
    place = builder.gep(value, [WORD(list(hints).index(name))], inbounds=True)
    return numba_type(hints[name]), place, f"{owner}.{name}"


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = Ref

    def generic_resolve(self, owner: Ref, name: str) -> Any:
        hints = layout_of(owner.hint).hints
        return numba_type(hints[name]) if name in hints else None


@lower_getattr_generic(Ref)
def _get_field(context: Any, builder: Any, owner: Ref, value: Any, name: str) -> Any:
    if name in layout_of(owner.hint).ordered:
        return context.make_optional_none(
            builder, numba_type(layout_of(owner.hint).hints[name]).type
        )
    return load(context, builder, *_field(builder, owner, value, name))


@lower_setattr_generic(Ref)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    owner, given = signature.args
    if layout_of(owner.hint).frozen or name in layout_of(owner.hint).ordered:
        raise errors.TypingError(f"{owner}.{name} cannot be changed by rule code")
    store(context, builder, *_field(builder, owner, arguments[0], name), given, arguments[1])


def _same(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Numba's own `is` says False whenever the two types differ, as Ship and Ship | None do."""
    if not all(isinstance(getattr(kind, "type", kind), Ref | Items) for kind in signature.args):
        raise errors.TypingError(f"`is` cannot compare {signature.args}: use ==")
    pointers = (
        _bare(context, builder, *pair) for pair in zip(signature.args, arguments, strict=True)
    )
    return builder.icmp_unsigned("==", *pointers)


for _kind in (Ref, Items, types.EnumMember, types.Boolean, types.Integer):
    lower_builtin(operator.is_, _kind, types.Optional)(_same)
    lower_builtin(operator.is_, types.Optional, _kind)(_same)
for _kind in (Ref, Items, types.Optional):
    lower_builtin(operator.is_, _kind, _kind)(_same)


def object_at(hint: Any) -> Any:
    """A compiled function that takes an address to be an object of this type."""

    def view(typing_context: Any, at: Any) -> Any:
        return numba_type(hint)(types.int64), lambda c, builder, s, a: builder.inttoptr(
            a[0], WORD.as_pointer()
        )

    return intrinsic(view)
