"""A Core's slots, their conversions, and the search for a way to make the parts fit."""

import itertools
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from starkeel.kit import Design, Rules, Term, memoized
from starkeel.rulesets.guide.catalog import SLOTS, Conversion, Part, Role, Slot
from starkeel.rulesets.guide.design.crew import Rounding, divide
from starkeel.rulesets.guide.design.empire import describe_tech, missing_tech
from starkeel.rulesets.guide.design.parts import FittedPart, part_terms

MOST_CONVERSIONS = 2
CORE_SLOTS = attrgetter(*(f"{name}_slots" for name in SLOTS))
Slots = list[int]  # by Slot


class SlotTrade(NamedTuple):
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


def trades_of(design: Design) -> list[SlotTrade]:
    """The design's conversions, but for any that the rules do not list."""
    listed = conversions(design.rules)
    trades = []
    for line in design["conversions"]:
        conversion = listed.get((line["from"], line["to"]))
        if conversion is not None:
            # Reading the row by its name notes that the result rests on it
            trades.append(SlotTrade(design.rules.row(Conversion, conversion.name), line["times"]))
    return trades


def slots_taken(parts: Sequence[FittedPart]) -> list[list[Term]]:
    """What takes up each kind of slot."""
    taken: list[list[Term]] = [[] for _ in SLOTS]
    for line in parts:
        if line.part.takes_slots:
            taken[line.part.slot] += part_terms([line], "slots")
    return taken


def core_slots(core: Part) -> Iterator[Slots]:
    """The Core's slots, once for each thing that a weapon-or-sensor slot can be."""
    uses = [Slot.WEAPON, Slot.SENSOR] if core.weapon_or_sensor_slots else [Slot.WEAPON]
    for use in uses:
        slots = list(CORE_SLOTS(core))
        slots[use] += core.weapon_or_sensor_slots
        yield slots


def convert(slots: Slots, trades: Sequence[SlotTrade]) -> Slots:
    after = list(slots)
    for conversion, times in trades:
        after[conversion.source] -= conversion.gives_up * times
        after[conversion.result] += conversion.gains * times
    return after


def shortfall(slots: Slots, used: Slots) -> int:
    """Count the slots that the parts lack."""
    return sum(need - have for have, need in zip(slots, used, strict=True) if need > have)


def slots_of(core: Part, trades: Sequence[SlotTrade], used: Slots) -> Slots:
    """The slots after conversion, laid out in whichever way suits the parts."""
    choices = [convert(slots, trades) for slots in core_slots(core)]
    return min(choices, key=lambda slots: shortfall(slots, used))


def trades_that_fit(rules: Rules, core: Part, used: Slots) -> list[SlotTrade] | None:
    """Find legal conversions under which the parts fit this Core, if there are any."""
    may_repeat = rules.ruling("repeat_conversions", matters=False)
    for slots in core_slots(core):
        spare = [have - need for have, need in zip(slots, used, strict=True)]
        short = [slot for slot in Slot if spare[slot] < 0]
        if len(short) > MOST_CONVERSIONS:
            continue

        # List the ways to make up each kind of slot that is short
        ways: dict[Slot, list[SlotTrade]] = {slot: [] for slot in short}
        for conversion in conversions(rules).values():
            if conversion.result in ways:
                times = divide(-spare[conversion.result], conversion.gains, Rounding.UP)
                affordable = spare[conversion.source] >= times * conversion.gives_up
                if affordable and (may_repeat or times == 1):
                    ways[conversion.result].append(SlotTrade(conversion, times))

        # Take one way for each, so that no two give up the same kind
        for trades in itertools.product(*ways.values()):
            if len({trade.conversion.source for trade in trades}) == len(trades):
                return list(trades)
    return None


def ways_to_fit(design: Design, core: Part | None, used: Slots) -> list[str]:
    """Advise on the conversions, and the lowest Core, that would make the parts fit."""
    rules = design.rules
    trades = trades_of(design)
    advice = []

    # Other conversions
    if core:
        better = trades_that_fit(rules, core, used)
        if better is not None:
            advice.append(_conversion_advice(better))

    # A larger Core
    name = core.name if core else "Core"
    levels = [level for level in rules.levels(Part, name) if not core or level > core.level]
    larger_cores = [rules.row(Part, name, level) for level in levels]
    for larger in larger_cores:
        if not shortfall(slots_of(larger, trades, used), used):
            advice.append(_core_advice(design, larger))
            break
    if advice:
        return advice

    # Both together
    for larger in larger_cores:
        better = trades_that_fit(rules, larger, used)
        if better is not None:
            return [f"{_core_advice(design, larger)} and {_conversion_advice(better)}"]
    return []


def _conversion_advice(trades: Sequence[SlotTrade]) -> str:
    if not trades:
        return "remove the conversions"
    return f"use conversions = [{', '.join(map(str, trades))}]"


def _core_advice(design: Design, core: Part) -> str:
    advice = f"fit a level {core.level} {core.name}"
    missing = missing_tech(design.rules, design["empire"]["tech"], core)
    return f"{advice} (which needs {describe_tech(missing)})" if missing else advice


def core_of(parts: Sequence[FittedPart]) -> Part | None:
    """The design's Core or, if it has several, the highest."""
    cores = (line.part for line in parts if line.part.role == Role.CORE)
    return max(cores, key=lambda core: core.level, default=None)
