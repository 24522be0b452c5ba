"""The standing orders that are worth trying, in a search for a side's best plan."""

from collections.abc import Sequence

from starkeel.kit import Berth, Design, PlanOptions, Rules, as_words
from starkeel.kit.plane import plane_plan_options
from starkeel.rulesets.proposed.catalog import Part, Role
from starkeel.rulesets.proposed.design.parts import fitted_parts

AIMS = (Role.WEAPONS, Role.PROPULSION, Role.SHIELDS, Role.BAYS)


def plan_options(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> PlanOptions:
    own = parts_of(berth.design)
    designs = {id(enemy.design): enemy.design for enemy in enemies}.values()
    theirs = [part for design in designs for part in parts_of(design)]
    options = plane_plan_options(
        [part.range for part in own if part.is_weapon],
        [part.range for part in theirs if part.is_weapon],
        several_enemies=len(enemies) > 1,
        several_friends=True,
    )
    if any(part.is_weapon for part in own):
        roles = {part.role for part in theirs}
        aims = [Role.HULL, *(role for role in AIMS if role in roles)]
        options = {"aim": [as_words(role.name) for role in aims], **options}
    if any(part.escapes for part in own):
        options["retreat_at"] = [0, *options.get("retreat_at", ())]
    if berth.placement["aboard"]:
        options["launch"] = [True]
    if any(part.burst_shots for part in own):
        options["bursts"] = [False]
    return options


def parts_of(design: Design) -> list[Part]:
    return [fitted.part for fitted in fitted_parts(design)]
