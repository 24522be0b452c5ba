"""What makes a design illegal or unwise, and how to mend it."""

from collections import Counter
from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, fold, with_count
from starkeel.rulesets.proposed.catalog import Hull, Kind, Part
from starkeel.rulesets.proposed.design import (
    Fitted,
    add_stats,
    fitted,
    fixed_hit_rating,
    fixed_rounding,
)
from starkeel.rulesets.proposed.gunnery import SURE_MISS


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted(design)
    add_stats(design, parts, verdict)
    check_length(design, verdict)
    counts = Counter[str]()
    for line in parts:
        counts[line.part.name] += line.copies
    aboard = {fold(name) for line in parts for name in (line.part.name, line.part.like)}
    for part in {line.part.name: line.part for line in parts}.values():
        check_part(part, counts[part.name], verdict)
        if part.needs and fold(part.needs) not in aboard:
            verdict.error(
                "needs-part", f"{part.name} needs {part.needs}.", f"Add it, or remove {part.name}."
            )
    check_mounts(design, parts, verdict)
    check_power_core(parts, verdict)
    return verdict


def check_length(design: Design, verdict: Evaluation) -> None:
    section = design.rules.row(Hull, "Hull").length
    for metres in design["length"] or [0]:
        if metres % section or not metres:
            below = metres // section * section
            choices = f"{below:,} or {below + section:,}" if below else f"at least {section}"
            problem = f"A hull is one or more whole {section} m sections, and this is {metres:,} m."
            verdict.error("bad-length", problem, f"Make it {choices} m.")
    used = verdict["length_used"]
    length = verdict["length"]
    if used > length:
        verdict.error(
            "too-long",
            f"The external parts take {used:,} m, and the ship is {length:,} m long.",
            f"Lengthen it to {-(-used // section) * section:,} m, or remove {used - length:,} m of parts.",
        )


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
        verdict.error(
            "ship-too-short",
            f"{what} needs a ship of {least:,} m, and this is {length:,} m.",
            f"Add {least - length:,} m, or " + (f"fit only {room:,}." if room else "remove it."),
        )


def check_mounts(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    length = verdict["length"]
    for line in parts:
        part = line.part
        if not line.fixed and length < part.fixed_under and part.type != Kind.MISSILE:
            problem = f"{part.name} cannot be in a turret under {part.fixed_under} m, and this is {length:,} m."
            verdict.error(
                "must-be-fixed", problem, 'Give it mount = "fixed", or lengthen the ship.'
            )
        if line.fixed:
            check_fixed_weapon(design, part, verdict)


def check_fixed_weapon(design: Design, part: Part, verdict: Evaluation) -> None:
    maneuverability = verdict["maneuverability"]
    rating = fixed_hit_rating(maneuverability, fixed_rounding(design.rules))
    may_turn = verdict["length"] >= part.fixed_under
    if rating - design.rules.ruling("base_maneuverability")["least"] <= SURE_MISS:
        remedy = "Use a turret." if may_turn else "Make the ship more maneuverable."
        verdict.warn_idle(
            f"The fixed {part.name}", f"with hit rating {rating} it can hit no ship at all", remedy
        )
    elif rating - maneuverability <= SURE_MISS:
        verdict.warn(
            "cannot-hit-twin",
            f"The fixed {part.name} has hit rating {rating}, so it cannot hit a ship as maneuverable "
            f"as this one ({maneuverability}).",
            "Keep it for larger targets" + (", or use a turret." if may_turn else "."),
        )


def check_power_core(parts: Sequence[Fitted], verdict: Evaluation) -> None:
    has_energy_weapon = any(line.part.is_weapon and line.part.type == Kind.ENERGY for line in parts)
    has_shield = verdict["kinetic_shield"] > 0 or verdict["energy_shield"] > 0
    needed = {fold(line.part.needs) for line in parts if line.part.needs}
    for line in parts:
        core = line.part
        if not core.energy_damage and not core.shield_bonus:
            continue
        boosts = (core.energy_damage and has_energy_weapon) or (core.shield_bonus and has_shield)
        if not boosts and needed.isdisjoint({fold(core.name), fold(core.like)}):
            why = "there is no energy weapon, shield or drive for it to power"
            verdict.warn_idle(core.name, why, "Fit one of those, or remove it.")
