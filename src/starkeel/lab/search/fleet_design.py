"""A fleet as a player buys it: so many ships of each of a few designs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.core.fields import Choice, Values, read_table
from starkeel.core.rulebook.rules import Rules, memoized
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet, number_duplicates
from starkeel.lab.search.carriers import load_craft


class FleetLimits(NamedTuple):
    budget: Fraction  # for all of its ships together
    ships: int
    classes: int


class Purchase(NamedTuple):
    """The ships of one class."""

    design: Design
    ships: int
    aboard: bool = True  # they start in carriers, as far as the fleet has room
    settings: tuple[tuple[str, Any], ...] = ()  # of their placement, such as a mission

    @property
    def price(self) -> Any:
        return self.ships * self.design.price

    @property
    def placement(self) -> Values:
        """A setting that the design no longer offers is left out."""
        offered = placement_choices(self.design)
        placement = dict(_usual_placement(self.design))
        for key, value in self.settings:
            if value in offered.get(key, ()):
                placement[key] = value
        return placement


@memoized
def _usual_placement(design: Design) -> Values:
    return read_table(design.rules.ruleset.placement(design), {})


@memoized
def placement_choices(design: Design) -> dict[str, Sequence[Any]]:
    """What a fleet's line may choose for ships of this design, by key."""
    choices: dict[str, Sequence[Any]] = {}
    for field in design.rules.ruleset.placement(design):
        if isinstance(field, Choice) and field.options:
            choices[field.key] = field.options
    return choices


@dataclass(frozen=True)
class FleetDesign:
    """The first class is the one that carries any parts that a search requires."""

    classes: tuple[Purchase, ...]

    @classmethod
    def of(cls, purchases: Iterable[Purchase]) -> "FleetDesign":
        """Classes of one design are merged, and those with no ships are left out."""
        merged: dict[str, Purchase] = {}
        for purchase in purchases:
            key = purchase.design.canonical_key
            if key in merged:
                merged[key] = merged[key]._replace(ships=merged[key].ships + purchase.ships)
            elif purchase.ships > 0:
                merged[key] = purchase
        return cls(tuple(merged.values()))

    @classmethod
    def like(cls, fleet: Fleet) -> "FleetDesign":
        """A fleet's ships as new, by class. A class has the orders and settings of its first."""
        purchases: dict[str, Purchase] = {}
        for berth in fleet.berths:
            key = berth.design.but(orders=None).canonical_key
            if key not in purchases:
                design = berth.design.but(orders=berth.orders)
                settings = [(name, berth.placement[name]) for name in placement_choices(design)]
                purchases[key] = Purchase(design, 0, settings=tuple(settings))
            purchases[key] = purchases[key]._replace(ships=purchases[key].ships + 1)
        return cls(tuple(purchases.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FleetDesign, (self.classes,)

    @property
    def designs(self) -> list[Design]:
        return [purchase.design for purchase in self.classes]

    @property
    def price(self) -> Any:
        return sum(purchase.price for purchase in self.classes)

    @property
    def ships(self) -> int:
        return sum(purchase.ships for purchase in self.classes)

    @cached_property
    def canonical_key(self) -> str:
        """The same text for fleets that differ only in their names."""
        return repr([(each.design.canonical_key, *each[1:]) for each in self.classes])

    @cached_property
    def fleet(self) -> Fleet:
        """The ships ready for battle, with craft aboard their carriers."""
        names = []
        for purchase in self.classes:
            names += [purchase.design.name] * purchase.ships
        unused = iter(number_duplicates(names))

        classes = []
        for purchase in self.classes:
            design = purchase.design
            berth = Berth("", design, design["orders"], purchase.placement)
            classes.append([berth._replace(name=next(unused)) for _ in range(purchase.ships)])
        berths = load_craft(classes, [purchase.aboard for purchase in self.classes])
        return Fleet(self.classes[0].design.name, berths)

    def with_class(self, index: int, **changes: Any) -> "FleetDesign":
        """A copy in which one class has other values, such as another `design`."""
        classes = list(self.classes)
        classes[index] = classes[index]._replace(**changes)
        return FleetDesign.of(classes)

    def with_designs(self, designs: Sequence[Design]) -> "FleetDesign":
        pairs = zip(self.classes, designs, strict=True)
        return FleetDesign.of(purchase._replace(design=design) for purchase, design in pairs)

    def times(self, scale: int) -> "FleetDesign":
        return FleetDesign.of(each._replace(ships=each.ships * scale) for each in self.classes)

    def under(self, rules: Rules) -> "FleetDesign":
        return self.with_designs([Design(rules, design.values) for design in self.designs])
