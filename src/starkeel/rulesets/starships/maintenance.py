"""The prices of repair and upkeep, which are shares of what each system cost."""

import math
from collections import Counter
from collections.abc import Collection
from fractions import Fraction

from starkeel.kit import Berth, Design, as_words, count_of
from starkeel.kit.campaign import Charge
from starkeel.rulesets.starships.catalog import Kind, Part
from starkeel.rulesets.starships.design import cost_and_tons, fitted, size_of
from starkeel.rulesets.starships.life_support import WEEK, changed, duration
from starkeel.rulesets.starships.placement import SYSTEMS, magazines

REPAIRS = ["hull", *SYSTEMS, "life support", "ammunition"]
HEADINGS = {"engines": "sublight_drive", "life support": "life_support"}  # as the rulings have them
SYSTEM_OF = {
    Kind.HYPERDRIVE: "hyperdrive",
    Kind.LIFE_SUPPORT: "life support",
    Kind.SHIELD_GENERATOR: "shields",
    Kind.WEAPON: "weapons",
    Kind.SENSORS: "sensors",
    Kind.COMMUNICATIONS: "communications",
}


def system_of(part: Part) -> str:
    return SYSTEM_OF.get(part.kind) or ("hull" if part.hull else "shields" if part.shields else "")


def worth(design: Design) -> Counter[str]:
    """What each system cost."""
    engines = (
        design.evaluation["engine_output"]
        * design.rules.ruling("engine", matters=False)["cost_per_output"]
    )
    costs = Counter(engines=math.ceil(engines))
    size = size_of(design)
    for line in fitted(design):
        costs[system_of(line.part)] += math.ceil(line.copies * cost_and_tons(design, line, size)[0])
    return costs


def damaged(berth: Berth) -> list[str]:
    systems = list(dict.fromkeys(berth.placement["damaged"]))
    return [*systems, "life support"] if berth.placement["life_support_damaged"] else systems


def repair_bill(berth: Berth, wanted: Collection[str] = REPAIRS) -> list[Charge]:
    design = berth.design
    given = berth.placement
    costs = worth(berth.design)
    bill: list[Charge] = []
    shares = design.rules.ruling("repair_prices")
    yard = design.rules.ruling("yard_prices")
    if "hull" in wanted and (lost := given["hull_lost"]):
        price = Fraction(costs["hull"] * lost * shares["hull"], 100 * design.evaluation["hull"])
        bill.append(Charge(berth.name, count_of(lost, "hull point"), math.ceil(price)))
    for system in damaged(berth):
        if system in wanted:
            price = Fraction(
                costs[system] * shares.get(HEADINGS.get(system, system), shares["other"]), 100
            )
            bill.append(Charge(berth.name, system, max(yard["least_repair"], math.ceil(price))))
    for weapon, full in magazines(design).items():
        if "ammunition" in wanted and (fired := full - given["shots_left"][weapon]):
            bill.append(
                Charge(berth.name, f"{count_of(fired, 'shot')} for {weapon}", fired * yard["shot"])
            )
    return bill


def repaired(berth: Berth, wanted: Collection[str]) -> Berth:
    given = berth.placement
    values = {
        "hull_lost": 0 if "hull" in wanted else given["hull_lost"],
        "damaged": tuple(system for system in given["damaged"] if system not in wanted),
        "life_support_damaged": given["life_support_damaged"] and "life support" not in wanted,
    }
    if "ammunition" in wanted and "shots_left" in given:
        values["shots_left"] = dict(magazines(berth.design))
    return changed(berth, values)


def upkeep_bill(berth: Berth) -> list[Charge]:
    hours = berth.placement["hours_run"]
    shares = berth.design.rules.ruling("upkeep_prices")
    costs = {HEADINGS.get(system, system): cost for system, cost in worth(berth.design).items()}
    prices = {
        key: math.ceil(Fraction(costs.get(key, 0) * share * hours, 1000 * WEEK))
        for key, share in shares.items()
    }
    return [
        Charge(berth.name, f"{as_words(key)}, {duration(hours)}", price)
        for key, price in prices.items()
        if price
    ]
