"""A digest of all that goes into a rule system's machine code, so that stale code is never run.

The compiler freezes each constant that rule code reads, wherever its value came from: a data file,
another package or the environment. So the digest is taken from the live functions and values, and
not from files.
"""

import contextlib
import dataclasses
import enum
import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from starkeel.core.battle.state import advance_round
from starkeel.core.dice import Table
from starkeel.core.ruleset import Ruleset
from starkeel.engine.memory_layout import class_of, layout_of, reachable
from starkeel.engine.tally import Tally

LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy"}
ABSENT = object()


def is_rule_code(function: Any) -> bool:
    """Numba has its own versions of a library's functions, and compiles any others."""
    return str(function.__module__).partition(".")[0] not in LIBRARIES


class Fingerprint:
    """It follows every name that the compiled hooks can reach, and notes what the name holds."""

    def __init__(self, ruleset: Ruleset, battle_type: type) -> None:
        self._notes: list[object] = []
        self._seen: set[object] = set()
        self._names: set[str] = set()  # the globals and attributes that the code mentions
        self._classes: list[type] = []
        self._lookups: list[tuple[Callable[[], object], object]] = []
        self._buffers: list[tuple[memoryview, bytes]] = []

        self._note_class(Table)
        for hint in (*reachable(battle_type), Tally):
            layout = layout_of(hint)
            self._notes.append((hint, layout.hints, layout.frozen, sorted(layout.ordered)))
            self._note_class(class_of(hint))
            for kind in layout.hints.values():
                self._note_enums_in(kind)
        self._note(
            (ruleset.begin, ruleset.play_round, ruleset.can_hurt, advance_round, Tally.record)
        )
        self._note_methods()
        self.digest = hashlib.sha256(repr(self._notes).encode()).hexdigest()

    def is_current(self) -> bool:
        """Does every name still hold what it held? A script may have changed one since."""
        for look_up, value in self._lookups:
            if look_up() is not value:
                return False
        return all(view.tobytes() == held for view, held in self._buffers)

    def _follow(self, name: str, look_up: Callable[[], object]) -> object:
        value = look_up()
        if value is not ABSENT:
            self._lookups.append((look_up, value))
            self._notes.append(name)
            self._note(value)
        return value

    def _note(self, value: object) -> None:
        if value is None or isinstance(value, int | float | complex | str | range):
            self._notes.append(value)
        elif isinstance(value, tuple):
            self._notes.append((type(value).__name__, getattr(value, "_fields", len(value))))
            for item in value:
                self._note(item)
        elif isinstance(value, type):
            self._note_class(value)
        elif isinstance(value, enum.Enum):
            self._note((type(value), value.name))
        elif isinstance(value, ModuleType):
            self._notes.append(value.__name__)
        elif isinstance(value, property):
            self._note(value.fget)
        elif isinstance(value, FunctionType):
            self._note_function(value)
        elif inspect.isbuiltin(value):
            self._notes.append(value.__qualname__)
        elif dataclasses.is_dataclass(value):
            self._note_class(type(value))
            figures = [getattr(value, field.name, None) for field in dataclasses.fields(value)]
            self._notes.append([figure for figure in figures if isinstance(figure, int)])
        else:
            self._note_other(value)

    def _note_other(self, value: Any) -> None:
        """An array or a wrapped function. Anything else, such as a list, does not compile."""
        self._notes.append((type(value).__name__, getattr(value, "__name__", "")))
        self._note(getattr(value, "__wrapped__", None))
        with contextlib.suppress(TypeError):
            view = memoryview(value)
            self._buffers.append((view, view.tobytes()))
            self._notes.append((view.format, view.shape, view.tobytes()))

    def _note_enums_in(self, hint: Any) -> None:
        if isinstance(hint, enum.EnumMeta):
            self._note_class(hint)
        for argument in getattr(hint, "__args__", ()):
            self._note_enums_in(argument)

    def _note_class(self, cls: type) -> None:
        self._notes.append(cls.__qualname__)
        if cls in self._seen:
            return
        self._seen.add(cls)
        if issubclass(cls, enum.Enum):
            self._note(tuple((name, each.value) for name, each in cls.__members__.items()))
        elif issubclass(cls, tuple):
            self._note(getattr(cls, "_fields", ()))
            self._note(tuple(getattr(cls, "_field_defaults", {}).items()))
        elif cls is Table or dataclasses.is_dataclass(cls):
            self._classes.append(cls)

    def _note_function(self, function: FunctionType) -> None:
        self._notes.append((function.__module__, function.__qualname__))
        if function in self._seen or not is_rule_code(function):
            return
        self._seen.add(function)
        names = self._note_code(function.__code__)
        self._names.update(names)
        self._note(function.__defaults__)
        self._note(tuple((function.__kwdefaults__ or {}).items()))

        # What it reads from around it
        values = []
        for cell in function.__closure__ or ():
            values.append(self._follow("", partial(getattr, cell, "cell_contents")))
        for name in names:
            if name in function.__globals__:
                values.append(self._follow(name, partial(function.__globals__.get, name)))

        # What it reads through modules, as in `figures.DAMAGE`. The list grows.
        modules = [value for value in values if isinstance(value, ModuleType)]
        for module in modules:
            if module.__name__.partition(".")[0] in LIBRARIES:
                continue
            for name in names:
                value = self._follow(name, partial(getattr, module, name, ABSENT))
                if isinstance(value, ModuleType) and value not in modules:
                    modules.append(value)

    def _note_code(self, code: CodeType) -> list[str]:
        """Returns the names that it mentions, those in its inner functions too."""
        names = list(code.co_names)
        self._notes.append((code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames))
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names += self._note_code(constant)
            elif isinstance(constant, frozenset):
                self._notes.append(sorted(map(repr, constant)))
            else:
                self._notes.append(constant)
        return names

    def _note_methods(self) -> None:
        """Each method or property whose name is mentioned. One may mention more."""
        noted: set[tuple[type, str]] = set()
        while members := [each for each in self._mentioned_members() if each not in noted]:
            noted.update(members)
            for cls, name in members:
                self._follow(name, partial(getattr, cls, name, None))

    def _mentioned_members(self) -> list[tuple[type, str]]:
        members = []
        for cls in self._classes:
            for name in dir(cls):
                if name in self._names and isinstance(getattr(cls, name), FunctionType | property):
                    members.append((cls, name))
        return members
