"""The rules in force at one table: a rule system's catalogue and rulings, as its house rules leave
them.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from starkeel.core.assumptions import (
    Assumption,
    AssumptionKind,
    note_assumption,
    note_assumptions,
    track_assumptions,
)
from starkeel.core.caching import Memo
from starkeel.core.catalog import Row, RowType, aliases_in, build_row
from starkeel.core.fields import REQUIRED, Choice, Values
from starkeel.core.rulebook.house_rules import read_house_rules
from starkeel.core.rulebook.rulings import read_rulings
from starkeel.core.ruleset import Ruleset

M = TypeVar("M", bound="HasMemo")
P = ParamSpec("P")
T = TypeVar("T")


class HasMemo(Protocol):
    @property
    def memo(self) -> Memo: ...


def memoized(work: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Work something out once for these Rules, or this Design, and these other arguments.

    Every call notes what it rests on. The result is shared, so nobody may change it.
    """

    def first_time(owner: M, arguments: Any, keywords: Any) -> tuple[T, set[Assumption]]:
        with track_assumptions() as consulted:
            return work(owner, *arguments, **keywords), consulted

    @functools.wraps(work)
    def recall(owner: M, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = (work, arguments, *keywords.items()) if keywords else (work, arguments)
        known: tuple[T, set[Assumption]] | None = owner.memo.get(key)
        result, consulted = known or owner.memo.recall(key, first_time, owner, arguments, keywords)
        if consulted:
            note_assumptions(consulted)
        return result

    return recall


class Rules:
    """Results list the rulings and rows that were looked up as what they rest on, unless told
    `matters=False`.

    `book` is the rule system's own data. A saved game passes the copy that it was started with.
    """

    def __init__(
        self, ruleset: Ruleset, house: Values | None = None, book: Values | None = None
    ) -> None:
        self.ruleset = ruleset
        self.book = book or ruleset.book
        self.rulings = read_rulings(self.book["rulings"])
        self.house = read_house_rules(
            house or {}, self.rulings, ruleset.sections, self.book["catalog"]
        )
        changed = self.house.get("rulings", {})
        self._decided = {name: ruling.default for name, ruling in self.rulings.items()}
        self._standings: dict[str, AssumptionKind] = {
            name: ruling.standing for name, ruling in self.rulings.items()
        }
        for name, typed in changed.items():
            self._standings[name] = "house rule"
            self._decided[name] = self.rulings[name].field.read(typed)
        self._rows: dict[tuple[str, str, int], Any] = {}
        self.memo = Memo()  # for whatever is worked out from these rules alone

    @staticmethod
    @functools.lru_cache(maxsize=64)  # bounded, as each change to a game makes a new rule system
    def as_written(ruleset: Ruleset) -> Rules:
        """A rule system with no house rules."""
        return Rules(ruleset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self is other or self._identity == other._identity)

    def __hash__(self) -> int:
        return hash(self.ruleset.id)

    def __repr__(self) -> str:
        return f"Rules({self.ruleset.id!r}, {self.house!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the house rules travel, and a worker that is sent them often works them out once."""
        if self.book is not self.ruleset.book:
            return Rules, (self.ruleset, self.house, self.book)
        return _received, (self.ruleset, json.dumps(self.house))

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.ruleset.id, self.house, self.book

    def ruling(self, name: str, *, matters: bool = True) -> Any:
        if matters:
            note_assumption(self._standings[name], name)
        return self._decided[name]

    def chose(self, name: str, option: str, *, matters: bool = True) -> bool:
        """Is this the alternative in force? Unlike `==`, it does not let a misspelt option pass."""
        ruling = self.rulings[name]
        if option != ruling.default and option not in ruling.alternatives:
            raise KeyError(f"{option!r} is not an alternative of the ruling {name!r}")
        return bool(self.ruling(name, matters=matters) == option)

    def names(self, kind: type[Row]) -> list[str]:
        return list(self.book["catalog"][kind.section] | self.house.get(kind.section, {}))

    def levels(self, kind: type[Row], name: str) -> list[int]:
        return [int(level) for level in self._sources(kind, name)[0].get("levels", ())]

    def row(self, kind: type[RowType], name: str, level: int = 0) -> RowType:
        """A row at one of its levels; at level 0, only the figures that its levels share."""
        key = kind.section, name, level
        row: RowType | None = self._rows.get(key)
        if row is None:
            row = build_row(kind, name, level, *self._sources(kind, name))
            self._rows[key] = row
        if row.supplied:
            note_assumption("supplied figure", name)
        if row.changed or row.like:
            note_assumption("house rule", name)
        return row

    def rows(self, kind: type[RowType]) -> list[RowType]:
        """Every row at every level. Browsing them is not relying on them."""
        return list(self.memo.recall(("rows", kind), self._every_row, kind))

    def _every_row(self, kind: type[RowType]) -> list[RowType]:
        places = []
        for name in self.names(kind):
            places += [(name, level) for level in self.levels(kind, name) or [0]]
        with track_assumptions():
            return [self.row(kind, *place) for place in places]

    def choice(self, kind: type[Row], key: str, help: str = "", default: Any = REQUIRED) -> Choice:
        """A field that names one of a section's rows."""
        aliases = aliases_in(self.book["catalog"][kind.section])
        return Choice(key, help, options=self.names(kind), aliases=aliases, default=default)

    def _sources(self, kind: type[Row], name: str) -> tuple[Values, Values]:
        house = self.house.get(kind.section, {}).get(name, {})
        return self.book["catalog"][kind.section][house.get("like", name)], house


@functools.lru_cache(maxsize=64)
def _received(ruleset: Ruleset, house: str) -> Rules:
    changes = json.loads(house)
    return Rules(ruleset, changes) if changes else Rules.as_written(ruleset)
