"""A ship as its player wrote it down, legal or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.assumptions import track_assumptions
from starkeel.core.caching import Memo
from starkeel.core.catalog import RowType
from starkeel.core.errors import Unusable
from starkeel.core.evaluation import Evaluation, Term
from starkeel.core.fields import (
    Field,
    Group,
    Several,
    Text,
    Values,
    Whole,
    read_field,
    read_table,
    typed_key,
    write_table,
)
from starkeel.core.rulebook.rules import Rules, memoized
from starkeel.core.ships.bans import find_banned
from starkeel.core.ships.orders import orders_field
from starkeel.core.text.words import fold, with_count

UNNAMED = "Unnamed"
COUNT = Whole("count", "how many", low=1, high=limits.COUNT, default=1)
NOTES = Text("notes", "free text", default="", longest=limits.TEXT_LENGTH, given=True)


class PartLine(NamedTuple):
    """One line of a list of parts."""

    part: str
    options: Values
    count: int = 1  # type: ignore[assignment]  # it hides tuple.count
    notes: str = ""


@dataclass(frozen=True, kw_only=True)
class PartLineField(Field):
    """A line of a list of parts, whose options depend on the part that it names."""

    rules: Rules

    @property
    def accepts(self) -> str:
        return 'a part, such as { part = "...", count = 2 }'

    @cached_property
    def part(self) -> Field:
        return self.rules.choice(self.rules.ruleset.sections[0], "part")

    def fields(self, part: str) -> Sequence[Field]:
        return [self.part, *part_options(self.rules, part), COUNT, NOTES]

    def read(self, raw: object) -> PartLine:
        line = {"part": raw} if isinstance(raw, str) else raw
        if not isinstance(line, Mapping):
            raise self.refuse(raw)
        part = read_field(self.part, line)
        fields = self.fields(part)
        own = {fold(field.key) for field in fields}
        for typed in line:
            if fold(typed) not in own and typed_key(every_option(self.rules), typed):
                raise Unusable(f"{part} takes no {typed}", typed)
        values = read_table(fields, line)
        return PartLine(values.pop("part"), values, values.pop("count"), values.pop("notes"))

    def write(self, value: PartLine) -> dict[str, Any]:
        values = {"part": value.part, **value.options, "count": value.count, "notes": value.notes}
        return write_table(self.fields(value.part), values)


@memoized
def part_options(rules: Rules, part: str) -> Sequence[Field]:
    with track_assumptions():  # offering an option is not relying on it
        return rules.ruleset.part_options(rules, part)


def every_option(rules: Rules) -> dict[str, list[Field]]:
    """By key, the options of all the parts that take it."""
    options: dict[str, list[Field]] = {}
    for name in rules.names(rules.ruleset.sections[0]):
        for field in part_options(rules, name):
            options.setdefault(field.key, []).append(field)
    return options


@memoized
def design_fields(rules: Rules) -> Sequence[Field]:
    """Everything that a design may say, apart from the rules that it is under."""
    with track_assumptions():
        own = rules.ruleset.design_fields(rules)
    return [
        Text("name", "what the design is called", default=UNNAMED, given=True),
        *own,
        NOTES,
        Several("parts", each=PartLineField("parts", rules=rules), default=()),
        orders_field(rules.ruleset.standing_orders),
    ]


def linked_groups(rules: Rules) -> dict[str, Group]:
    """The tables of a design that may be files of their own, such as an empire."""
    return {
        each.key: each for each in design_fields(rules) if isinstance(each, Group) and each.linked
    }


@memoized
def _places(rules: Rules) -> dict[str, int]:
    return {name: place for place, name in enumerate(rules.names(rules.ruleset.sections[0]))}


def _are_distinct_and_in_order(entries: Sequence[PartLine], places: Mapping[str, int]) -> bool:
    last = -1
    for entry in entries:
        place = places[entry.part]
        if place <= last or entry.notes:
            return False
        last = place
    return True


def merge_lines(rules: Rules, entries: Sequence[PartLine]) -> tuple[PartLine, ...]:
    """Like lines added together, in the catalogue's order: how a list was typed changes nothing."""
    places = _places(rules)
    if _are_distinct_and_in_order(entries, places):
        return tuple(entries)
    in_order = sorted(entries, key=lambda entry: places[entry.part])
    if _are_distinct_and_in_order(in_order, places):
        return tuple(in_order)

    # Some part is on several lines, and their options decide.
    lines: dict[tuple[int, str], PartLine] = {}
    for entry in entries:
        key = places[entry.part], repr(sorted(entry.options.items()))
        if key in lines:
            lines[key] = PartLine(entry.part, entry.options, entry.count + lines[key].count)
        else:
            lines[key] = entry._replace(notes="") if entry.notes else entry
    return tuple(lines[key] for key in sorted(lines))


@dataclass(frozen=True)
class Design:
    """`design["length"]` is a field's clean value. Rule code reads `parts`, not the lines as
    typed.
    """

    rules: Rules
    values: Values

    @classmethod
    def read(cls, rules: Rules, raw: Values) -> "Design":
        return cls(rules, read_table(design_fields(rules), raw))

    def write(self) -> dict[str, Any]:
        """Plain data that `read` turns back into this design."""
        return write_table(design_fields(self.rules), self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Design, (self.rules, self.values)

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def but(self, **values: Any) -> "Design":
        """A copy with some clean values changed."""
        return Design(self.rules, {**self.values, **values})

    def with_orders(self, orders: Values) -> "Design":
        """A copy under other standing orders. They change no stat, so it shares the evaluation."""
        other = self.but(orders=orders)
        for known in ("memo", "parts", "evaluation"):
            if known in vars(self):
                vars(other)[known] = vars(self)[known]
        return other

    @property
    def name(self) -> str:
        return str(self.values["name"] or UNNAMED)

    @cached_property
    def memo(self) -> Memo:
        """For whatever is `remembered` of this design."""
        return Memo()

    @cached_property
    def parts(self) -> tuple[PartLine, ...]:
        return merge_lines(self.rules, self.values["parts"])

    def each(self, kind: type[RowType]) -> list[RowType]:
        """The catalogue's row for every single part, for rules whose parts have no options."""
        rows = []
        for line in self.parts:
            rows += [self.rules.row(kind, line.part)] * line.count
        return rows

    def terms(self, column: str) -> list[Term]:
        """What the parts add to a stat, from one column of their rows."""
        rows = [
            (self.rules.row(self.rules.ruleset.sections[0], entry.part), entry.count)
            for entry in self.parts
        ]
        return [(getattr(row, column) * count, with_count(count, row.name)) for row, count in rows]

    @cached_property
    def evaluation(self) -> Evaluation:
        with track_assumptions() as consulted:
            evaluation = self.rules.ruleset.evaluate(self)
            find_banned(self.rules, self.values, evaluation, consulted)
        evaluation.findings.sort(key=lambda finding: finding.severity)
        evaluation.rests_on = consulted
        return evaluation

    @property
    def price(self) -> Any:
        """What it takes from a budget."""
        return self.evaluation[self.rules.ruleset.budget]

    @cached_property
    def canonical_key(self) -> str:
        """The same text for designs that differ only in name, notes and the order of their
        parts.
        """
        return repr({**self.values, "name": "", "notes": "", "parts": self.parts})
