"""The sides of a battle, before it begins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from starkeel.core.evaluation import Finding, Number
from starkeel.core.fields import Values, read_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.budgets import over_budget
from starkeel.core.ships.design import Design
from starkeel.core.text.words import fold


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class Berth(NamedTuple):
    """One ship of a fleet: its design, its standing orders, and the rule system's `placement`
    values.
    """

    name: str
    design: Design
    orders: Values
    placement: Values


@dataclass(frozen=True)
class Fleet:
    """Fleets that name the same `alliance` fight together."""

    name: str
    berths: Sequence[Berth]
    alliance: str = ""
    budget: Number | None = None

    @classmethod
    def of(cls, design: Design, count: int = 1) -> "Fleet":
        """Some ships of one design, under its own standing orders."""
        placement = read_table(design.rules.ruleset.placement(design), {})
        names = number_duplicates([design.name] * count)
        return cls(
            design.name, [Berth(name, design, design["orders"], placement) for name in names]
        )

    @property
    def rules(self) -> Rules:
        return self.berths[0].design.rules

    @property
    def designs(self) -> list[Design]:
        return list({id(berth.design): berth.design for berth in self.berths}.values())

    @property
    def price(self) -> Any:
        return sum(berth.design.price for berth in self.berths)

    @property
    def budget_fault(self) -> Finding | None:
        return None if self.budget is None else over_budget(self.price, self.budget)


def as_fleet(side: Fleet | Design) -> Fleet:
    """A lone design is a fleet of one."""
    return side if isinstance(side, Fleet) else Fleet.of(side)


def number_duplicates(names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that is shared."""
    counts = Counter(fold(name) for name in names)
    taken = set(counts)
    last = Counter[str]()
    result = []
    for name in names:
        own = name
        while counts[fold(name)] > 1 and fold(own) in taken:
            last[fold(name)] += 1
            own = f"{name} {last[fold(name)]}"
        taken.add(fold(own))
        result.append(own)
    return result


def by_name(things: Sequence[N]) -> dict[str, N]:
    """Such as ships or guns, with the names that they share `number_duplicates`."""
    return dict(zip(number_duplicates([thing.name for thing in things]), things, strict=True))
