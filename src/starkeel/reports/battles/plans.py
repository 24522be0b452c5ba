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
from starkeel.engine.planning.mixes import WHOLE
from starkeel.engine.planning.squadrons import ShipClass
from starkeel.files.toml.writing import to_toml

MOST_NAMES = 4
NO_COMPILER = (
    "Every side keeps to its usual tactics, as searching for better plans needs compiled battles."
)
DRAWN = "Every plan here has an answer, so the plans for this battle were drawn by lot."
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
    ("leash", None): "stay within {} of its post",
    ("keep_together", "yes"): "keep together",
    ("keep_together", "no"): "do not wait for each other",
}


class ClassPlan(NamedTuple):
    name: str
    ships: list[str]
    orders: dict[str, Any]  # those that the search chose, as a file would give them
    words: str
    paste: str  # with the orders that the files give, since it replaces them


class SidePlan(NamedTuple):
    per_cent: int  # of the battles
    classes: list[ClassPlan]  # only those whose orders were added to

    def data(self) -> dict[str, Any]:
        return {"per_cent": self.per_cent, "plans": [plan._asdict() for plan in self.classes]}


@dataclass(frozen=True)
class PlansReport:
    names: list[str]
    mixes: list[list[SidePlan]]  # by side, the likeliest first
    class_counts: Counter[int]  # by side
    searched: bool
    lacks_compiler: bool
    is_drawn: bool

    @classmethod
    def of(cls, planning: BattlePlans) -> Self:
        return cls(
            names=planning.usual.names,
            mixes=[_side_plans(planning, side) for side in range(len(planning.usual.fleets))],
            class_counts=Counter(each.side for each in planning.classes),
            searched=planning.found is not None,
            lacks_compiler=planning.lacks_compiler,
            is_drawn=planning.is_drawn,
        )

    @property
    def by_side(self) -> list[list[ClassPlan]]:
        """Each side's likeliest plan."""
        return [mix[0].classes for mix in self.mixes]

    @property
    def is_mixed(self) -> bool:
        return any(len(mix) > 1 for mix in self.mixes)

    @property
    def asked_for_usual(self) -> bool:
        return not self.searched and not self.lacks_compiler

    def data(self) -> dict[str, Any]:
        mixes = [[plan.data() for plan in mix] for mix in self.mixes]
        return {
            "tactics": "best" if self.searched else "usual",
            "plans": [mix[0]["plans"] for mix in mixes],
            "mixed_plans": mixes if self.is_mixed else None,
        }

    def document(self) -> Document:
        if self.lacks_compiler:
            return [Paragraph(NO_COMPILER, "warning")]
        if not (any(self.by_side) or self.is_mixed or self.is_drawn):
            note = "The search for plans found no side a clear gain over its usual tactics."
            return [Paragraph(note, "quiet")] if self.searched else []

        blocks: list[Block] = [Heading("Plans", 2)]
        if self.is_drawn:
            blocks.append(Paragraph(DRAWN))
        for side, mix in enumerate(self.mixes):
            for plan in mix:
                blocks += self._plan_document(side, plan)
        if any(plan.classes for mix in self.mixes for plan in mix):
            blocks.append(Paragraph(HOW_TO_PASTE, "quiet"))
        return [*blocks, Remedy("To fight without these plans", {"tactics": "usual"})]

    def _plan_document(self, side: int, side_plan: SidePlan) -> Document:
        """Classes with the same plan are told together."""
        when = "" if side_plan.per_cent == WHOLE else f", in {side_plan.per_cent}% of battles"
        if not side_plan.classes:
            return [Paragraph(f"{self.names[side]}{when}: usual tactics.")]
        alike: dict[tuple[str, str], list[str]] = {}
        for plan in side_plan.classes:
            alike.setdefault((plan.words, plan.paste), []).append(plan.name)

        blocks: list[Block] = []
        for (words, paste), classes in alike.items():
            who = self.names[side]
            if len(classes) < self.class_counts[side]:
                who = f"{join_words(classes)}, of {who}"
            blocks += [Paragraph(f"{who}{when}: {words}."), Drawing(paste)]
        return blocks


def _side_plans(planning: BattlePlans, side: int) -> list[SidePlan]:
    """Allies draw their plans together, so a side may have the same one in several draws."""
    if not planning.mixes:
        return [SidePlan(WHOLE, [])]
    own = [index for index, each in enumerate(planning.classes) if each.side == side]
    designs = Counter(_design_name(planning.classes[index]) for index in own)

    found: dict[str, SidePlan] = {}
    for plans, per_cent in planning.mixes[planning.usual.teams[side]]:
        classes = []
        for index in own:
            if plans[index]:
                is_whole = designs[_design_name(planning.classes[index])] == 1
                classes.append(_class_plan(planning.classes[index], plans[index], is_whole))
        before = found.get(repr(classes), SidePlan(0, classes))
        found[repr(classes)] = SidePlan(before.per_cent + per_cent, classes)
    return list(found.values())


def _design_name(ship_class: ShipClass) -> str:
    return join_words(dict.fromkeys(berth.design.name for berth in ship_class.berths))


def _class_plan(ship_class: ShipClass, plan: Values, is_whole_design: bool) -> ClassPlan:
    fields = ship_class.berths[0].design.rules.ruleset.standing_orders
    ships = [berth.name for berth in ship_class.berths]
    written = write_orders(fields, ship_class.orders_under(plan))
    chosen = {key: value for key, value in written.items() if key in plan}
    words = plan_in_words(fields, _with_others(chosen, _design_name(ship_class)))
    if chosen != written:
        words += ", besides the orders already given"
    return ClassPlan(
        name=_design_name(ship_class) if is_whole_design else join_first(ships, MOST_NAMES),
        ships=ships,
        orders=chosen,
        words=words,
        paste=to_toml({"orders": written}).rstrip("\n"),
    )


def _with_others(orders: Values, own_design: str) -> Values:
    """A ship that is told to guard its own class guards one of the others."""
    told = dict(orders)
    for key in ("escort", "screen"):
        if told.get(key) == own_design:
            told[key] = f"another {own_design}"
    return told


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
