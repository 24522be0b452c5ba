"""The prices of repair and upkeep, which are shares of what each system cost."""

import math
from collections import Counter
from collections.abc import Collection
from fractions import Fraction

from starkeel.kit import Berth, Design, as_words, count_of
from starkeel.kit.campaign import Charge
from starkeel.rulesets.starships.battle.setup.placement import magazines
from starkeel.rulesets.starships.catalog import SYSTEM_NAMES, Part, PartKind
from starkeel.rulesets.starships.design.parts import fitted_parts
from starkeel.rulesets.starships.design.prices import cost_and_tons
from starkeel.rulesets.starships.design.stats import size_of
from starkeel.rulesets.starships.downtime.common import WEEK, duration, with_placement

REPAIRS = ["hull", *SYSTEM_NAMES, "life support", "ammunition"]
RULING_KEYS = {"engines": "sublight_drive", "life support": "life_support"}  # where they differ
SYSTEM_OF_KIND = {
    PartKind.HYPERDRIVE: "hyperdrive",
    PartKind.LIFE_SUPPORT: "life support",
    PartKind.SHIELD_GENERATOR: "shields",
    PartKind.WEAPON: "weapons",
    PartKind.SENSORS: "sensors",
    PartKind.COMMUNICATIONS: "communications",
}


def system_of(part: Part) -> str:
    """The system that a part's cost counts toward, or "" if there is none."""
    if part.kind in SYSTEM_OF_KIND:
        return SYSTEM_OF_KIND[part.kind]
    if part.hull:
        return "hull"
    return "shields" if part.shields else ""


def ruling_key(system: str) -> str:
    return RULING_KEYS.get(system, system)


def system_costs(design: Design) -> Counter[str]:
    cost_per_output = design.rules.ruling("engine", matters=False)["cost_per_output"]
    costs = Counter(engines=math.ceil(design.evaluation["engine_output"] * cost_per_output))
    size = size_of(design)
    for fitted in fitted_parts(design):
        cost, _ = cost_and_tons(design, fitted, size)
        costs[system_of(fitted.part)] += math.ceil(fitted.copies * cost)
    return costs


def damaged_systems(berth: Berth) -> list[str]:
    systems = list(dict.fromkeys(berth.placement["damaged"]))
    if berth.placement["life_support_damaged"]:
        systems.append("life support")
    return systems


def repair_bill(berth: Berth, wanted: Collection[str] = REPAIRS) -> list[Charge]:
    design = berth.design
    costs = system_costs(design)
    per_cent = design.rules.ruling("repair_prices")
    yard = design.rules.ruling("yard_prices")
    bill = []

    # The hull is priced by the point.
    lost = berth.placement["hull_lost"]
    if "hull" in wanted and lost:
        price = Fraction(costs["hull"] * lost * per_cent["hull"], 100 * design.evaluation["hull"])
        bill.append(Charge(berth.name, count_of(lost, "hull point"), math.ceil(price)))

    # A system is priced as a whole.
    for system in damaged_systems(berth):
        if system in wanted:
            share = per_cent.get(ruling_key(system), per_cent["other"])
            price = Fraction(costs[system] * share, 100)
            bill.append(Charge(berth.name, system, max(yard["least_repair"], math.ceil(price))))

    # Ammunition is priced by the shot.
    for weapon, full in magazines(design).items():
        fired = full - berth.placement["shots_left"][weapon]
        if "ammunition" in wanted and fired:
            item = f"{count_of(fired, 'shot')} for {weapon}"
            bill.append(Charge(berth.name, item, fired * yard["shot"]))
    return bill


def make_repairs(berth: Berth, wanted: Collection[str]) -> Berth:
    still_damaged = [system for system in berth.placement["damaged"] if system not in wanted]
    values: dict[str, object] = {"damaged": tuple(still_damaged)}
    if "hull" in wanted:
        values["hull_lost"] = 0
    if "life support" in wanted:
        values["life_support_damaged"] = False
    if "ammunition" in wanted and "shots_left" in berth.placement:
        values["shots_left"] = dict(magazines(berth.design))
    return with_placement(berth, values)


def upkeep_bill(berth: Berth) -> list[Charge]:
    """Each system takes some thousandths of its cost for each week run."""
    hours = berth.placement["hours_run"]
    costs = {ruling_key(system): cost for system, cost in system_costs(berth.design).items()}
    bill = []
    for key, share in berth.design.rules.ruling("upkeep_prices").items():
        price = math.ceil(Fraction(costs.get(key, 0) * share * hours, 1000 * WEEK))
        if price:
            bill.append(Charge(berth.name, f"{as_words(key)}, {duration(hours)}", price))
    return bill
