"""The plans that the sides fought under, in words and as orders to paste."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from starkeel.core.errors import Remedy
from starkeel.core.fields import Field, Values
from starkeel.core.ships.orders import write_orders
from starkeel.core.text.document import Block, Document, Drawing, Heading, Paragraph
from starkeel.core.text.words import as_words, format_value, join_first, join_words
from starkeel.engine.planning.battle_plans import BattlePlans
from starkeel.engine.planning.squadrons import ShipClass
from starkeel.files.toml.writing import to_toml

MOST_NAMES = 4
NO_COMPILER = (
    "Every side keeps to its usual tactics, as searching for better plans needs compiled battles."
)
HOW_TO_PASTE = (
    "To keep a plan, paste its orders at the top of the design’s file, or into the ships’ line of "
    "their fleet, in place of any orders there."
)

# What a ship does under the orders that many rule systems have. Any other is told by its help.
PHRASES: dict[tuple[str, object], str] = {
    ("target", "threat"): "attack the greatest threat",
    ("target", None): "attack the {} enemy",
    ("target_ship", None): "attack {} first",
    ("range", None): "fight at range {}",
    ("retreat_at", "0"): "never retreat",
    ("retreat_at", None): "retreat at {}% of the hull",
    ("hold", "yes"): "hold position",
    ("escort", None): "escort {}",
    ("screen", None): "screen {}",
    ("keep_together", "yes"): "keep together",
    ("keep_together", "no"): "do not wait for each other",
}


class ClassPlan(NamedTuple):
    name: str
    ships: list[str]
    orders: dict[str, Any]  # those that the search chose, as a file would give them
    words: str
    paste: str  # with the orders that the files give, since it replaces them


@dataclass(frozen=True)
class PlansReport:
    names: list[str]
    by_side: list[list[ClassPlan]]  # only the classes whose orders were added to
    class_counts: Counter[int]  # by side
    searched: bool
    lacks_compiler: bool

    @classmethod
    def of(cls, found: BattlePlans) -> Self:
        by_side: list[list[ClassPlan]] = [[] for _ in found.usual.fleets]
        designs = Counter((each.side, _design_name(each)) for each in found.classes)
        for ship_class, plan in zip(found.classes, found.plans, strict=True):
            if plan:
                is_whole = designs[ship_class.side, _design_name(ship_class)] == 1
                by_side[ship_class.side].append(_class_plan(ship_class, plan, is_whole))
        return cls(
            names=found.usual.names,
            by_side=by_side,
            class_counts=Counter(each.side for each in found.classes),
            searched=found.searched,
            lacks_compiler=found.lacks_compiler,
        )

    @property
    def has_changes(self) -> bool:
        return any(self.by_side)

    @property
    def asked_for_usual(self) -> bool:
        return not self.searched and not self.lacks_compiler

    def data(self) -> dict[str, Any]:
        return {
            "tactics": "best" if self.searched else "usual",
            "plans": [[plan._asdict() for plan in plans] for plans in self.by_side],
        }

    def document(self) -> Document:
        if self.lacks_compiler:
            return [Paragraph(NO_COMPILER, "warning")]
        if not self.has_changes:
            note = "The search for plans found no side a clear gain over its usual tactics."
            return [Paragraph(note, "quiet")] if self.searched else []
        blocks: list[Block] = [Heading("Plans", 2)]
        for side in range(len(self.names)):
            blocks += self._side_document(side)
        blocks.append(Paragraph(HOW_TO_PASTE, "quiet"))
        return [*blocks, Remedy("To fight without these plans", {"tactics": "usual"})]

    def _side_document(self, side: int) -> Document:
        """Classes with the same plan are told together."""
        if not self.by_side[side]:
            return [Paragraph(f"{self.names[side]}: usual tactics.")]
        alike: dict[tuple[str, str], list[str]] = {}
        for plan in self.by_side[side]:
            alike.setdefault((plan.words, plan.paste), []).append(plan.name)

        blocks: list[Block] = []
        for (words, paste), classes in alike.items():
            who = self.names[side]
            if len(classes) < self.class_counts[side]:
                who = f"{join_words(classes)}, of {who}"
            blocks += [Paragraph(f"{who}: {words}."), Drawing(paste)]
        return blocks


def _design_name(ship_class: ShipClass) -> str:
    return join_words(dict.fromkeys(berth.design.name for berth in ship_class.berths))


def _class_plan(ship_class: ShipClass, plan: Values, is_whole_design: bool) -> ClassPlan:
    fields = ship_class.berths[0].design.rules.ruleset.standing_orders
    ships = [berth.name for berth in ship_class.berths]
    written = write_orders(fields, ship_class.orders_under(plan))
    chosen = {key: value for key, value in written.items() if key in plan}
    words = plan_in_words(fields, chosen)
    if chosen != written:
        words += ", besides the orders already given"
    return ClassPlan(
        name=_design_name(ship_class) if is_whole_design else join_first(ships, MOST_NAMES),
        ships=ships,
        orders=chosen,
        words=words,
        paste=to_toml({"orders": written}).rstrip("\n"),
    )


def plan_in_words(fields: Sequence[Field], orders: Values) -> str:
    """Such as "attack the weakest enemy; fight at range 12"."""
    return "; ".join(_phrase(field, orders[field.key]) for field in fields if field.key in orders)


def _phrase(field: Field, value: object) -> str:
    shown = format_value(value)
    if field.key == "range" and isinstance(value, str):
        return f"fight at {shown} range"
    if phrase := PHRASES.get((field.key, shown)) or PHRASES.get((field.key, None)):
        return phrase.format(shown)
    setting = f"{as_words(field.key)}: {shown}"
    return f"{setting} ({field.help})" if field.help else setting
