"""What makes a design illegal, and how to mend it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import Design, Evaluation, fold, with_count
from starkeel.rulesets.proposed.catalog import DamageType, Hull, Part
from starkeel.rulesets.proposed.design.idle_parts import check_idle_parts
from starkeel.rulesets.proposed.design.parts import FittedPart, fitted_parts
from starkeel.rulesets.proposed.design.stats import add_stats


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted_parts(design)
    add_stats(design, parts, verdict)
    check_length(design, verdict)
    check_parts(parts, verdict)
    check_turrets(parts, verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_length(design: Design, verdict: Evaluation) -> None:
    # Each hull is made of whole sections.
    section = design.rules.row(Hull, "Hull").length
    for metres in design["length"] or [0]:
        if metres % section or not metres:
            below = metres // section * section
            choices = f"{below:,} or {below + section:,}" if below else f"at least {section}"
            problem = f"A hull is one or more whole {section} m sections, and this is {metres:,} m."
            verdict.error("bad-length", problem, f"Make it {choices} m.")

    # The external parts fit along it.
    used = verdict["length_used"]
    length = verdict["length"]
    if used > length:
        needed = math.ceil(Fraction(used, section)) * section
        problem = f"The external parts take {used:,} m, and the ship is {length:,} m long."
        remedy = f"Lengthen it to {needed:,} m, or remove {used - length:,} m of parts."
        verdict.error("too-long", problem, remedy)


def check_parts(parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    rows: dict[str, Part] = {}
    counts: dict[str, int] = {}
    aboard: set[str] = set()
    for fitted in parts:
        rows[fitted.part.name] = fitted.part
        counts[fitted.part.name] = counts.get(fitted.part.name, 0) + fitted.copies
        aboard.update([fold(fitted.part.name), fold(fitted.part.like)])

    for name, part in rows.items():
        check_part(part, counts[name], verdict)
        if part.needs and fold(part.needs) not in aboard:
            verdict.error("needs-part", f"{name} needs {part.needs}.", f"Add it, or remove {name}.")


def check_part(part: Part, count: int, verdict: Evaluation) -> None:
    length = verdict["length"]
    if part.limit is not None and count > part.limit:
        problem = f"{count:,} × {part.name}: the limit is {part.limit}."
        verdict.error("too-many", problem, f"Remove {count - part.limit:,}.")

    if part.under_length and length >= part.under_length:
        problem = f"{part.name} is for ships under {part.under_length} m, and this is {length:,} m."
        verdict.error("ship-too-long", problem, "Shorten the ship, or remove it.")

    least = part.from_length + count * part.one_per
    if length < least:
        what = with_count(count, part.name) if part.one_per else part.name
        room = max(0, length - part.from_length) // part.one_per if part.one_per else 0
        fewer = f"fit only {room:,}" if room else "remove it"
        problem = f"{what} needs a ship of {least:,} m, and this is {length:,} m."
        verdict.error("ship-too-short", problem, f"Add {least - length:,} m, or {fewer}.")


def check_turrets(parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    length = verdict["length"]
    for fitted in parts:
        part = fitted.part
        if not fitted.fixed and length < part.fixed_under and part.type != DamageType.MISSILE:
            problem = (
                f"{part.name} cannot be in a turret under {part.fixed_under} m, "
                f"and this is {length:,} m."
            )
            remedy = 'Give it mount = "fixed", or lengthen the ship.'
            verdict.error("must-be-fixed", problem, remedy)
