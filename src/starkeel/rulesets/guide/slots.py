"""A Core's slots, their conversions, and the search for a way to make the parts fit."""

import itertools
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from starkeel.kit import Design, Rules, Term, as_words, join_words, memoized
from starkeel.rulesets.guide.catalog import Conversion, Part, Role, Slot
from starkeel.rulesets.guide.design import SLOTS, Fitted
from starkeel.rulesets.guide.empire import lacking

MOST_CONVERSIONS = 2
CORE_SLOTS = attrgetter(*(f"{name}_slots" for name in SLOTS))
Slots = list[int]  # by Slot


class Trade(NamedTuple):
    """A conversion, applied some number of times."""

    conversion: Conversion
    times: int

    def __str__(self) -> str:
        source = SLOTS[self.conversion.source]
        result = SLOTS[self.conversion.result]
        times = f", times = {self.times}" if self.times > 1 else ""
        return f'{{ from = "{source}", to = "{result}"{times} }}'


@memoized
def conversions(rules: Rules) -> dict[tuple[str, str], Conversion]:
    return {(SLOTS[row.source], SLOTS[row.result]): row for row in rules.rows(Conversion)}


def trades_of(design: Design) -> list[Trade]:
    """Those of its conversions that are on the list."""
    listed = conversions(design.rules)
    return [
        Trade(design.rules.row(Conversion, listed[line["from"], line["to"]].name), line["times"])
        for line in design["conversions"]
        if (line["from"], line["to"]) in listed
    ]


def slots_taken(parts: Sequence[Fitted]) -> list[list[Term]]:
    """What takes up each kind of slot."""
    bays: list[list[Term]] = [[] for _ in SLOTS]
    for line in parts:
        if line.part.takes_slots and line.part.slots:
            bays[line.part.slot].append(line.terms["slots"])
    return bays


def layouts(core: Part) -> Iterator[Slots]:
    """The Core's slots, once for each thing that a weapon-or-sensor slot can be."""
    for either in (Slot.WEAPON, Slot.SENSOR)[: 1 + bool(core.weapon_or_sensor_slots)]:
        slots = list(CORE_SLOTS(core))
        slots[either] += core.weapon_or_sensor_slots
        yield slots


def converted(slots: Slots, trades: Sequence[Trade]) -> Slots:
    after = list(slots)
    for conversion, times in trades:
        after[conversion.source] -= conversion.gives_up * times
        after[conversion.result] += conversion.gains * times
    return after


def shortfall(slots: Slots, used: Slots) -> int:
    return sum(need - have for have, need in zip(slots, used, strict=True) if need > have)


def slots_of(core: Part, trades: Sequence[Trade], used: Slots) -> Slots:
    """The slots after conversion, laid out in whichever way suits the parts."""
    return min(
        (converted(slots, trades) for slots in layouts(core)),
        key=lambda slots: shortfall(slots, used),
    )


def trades_that_fit(rules: Rules, core: Part, used: Slots) -> list[Trade] | None:
    """Legal conversions under which the parts fit this Core, if there are any."""
    repeats = rules.ruling("repeat_conversions", matters=False)
    for slots in layouts(core):
        spare = [have - need for have, need in zip(slots, used, strict=True)]
        ways: dict[int, list[Trade]] = {slot: [] for slot, left in enumerate(spare) if left < 0}
        if len(ways) > MOST_CONVERSIONS:
            continue
        for each in conversions(rules).values():
            times = -(spare[each.result] // each.gains)
            if (
                each.result in ways
                and spare[each.source] >= times * each.gives_up
                and (repeats or times == 1)
            ):
                ways[each.result].append(Trade(each, times))
        for trades in itertools.product(*ways.values()):
            if len({trade.conversion.source for trade in trades}) == len(trades):
                return list(trades)
    return None


def mends(design: Design, core: Part | None, used: Slots) -> list[str]:
    """The conversions, and the lowest Core, that would make the parts fit."""
    rules = design.rules
    trades = trades_of(design)
    name = core.name if core else "Core"
    found = []
    if core and (better := trades_that_fit(rules, core, used)) is not None:
        found.append(_listed(better))
    others = [
        rules.row(Part, name, level)
        for level in rules.levels(Part, name)
        if not core or level > core.level
    ]
    larger = next(
        (other for other in others if not shortfall(slots_of(other, trades, used), used)), None
    )
    if larger:
        found.append(_fit(design, larger))
    for other in () if found else others:
        if (better := trades_that_fit(rules, other, used)) is not None:
            return [f"{_fit(design, other)} and {_listed(better)}"]
    return found


def _listed(trades: Sequence[Trade]) -> str:
    return (
        f"use conversions = [{', '.join(map(str, trades))}]" if trades else "remove the conversions"
    )


def _fit(design: Design, core: Part) -> str:
    needs = join_words(
        f"{as_words(key)} {n}"
        for key, n in lacking(design.rules, design["empire"]["tech"], core).items()
    )
    return f"fit a level {core.level} {core.name}" + (f" (which needs {needs})" if needs else "")


def core_of(parts: Sequence[Fitted]) -> Part | None:
    """Of too many, the highest."""
    cores = (line.part for line in parts if line.part.role == Role.CORE)
    return max(cores, key=lambda core: core.level, default=None)
