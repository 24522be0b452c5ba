"""Budgets, and the fault of going over one."""

import re
from dataclasses import replace
from fractions import Fraction

from starkeel.core.evaluation import Finding, Number
from starkeel.core.fields import Ratio
from starkeel.core.ships.design import Design
from starkeel.core.text.words import format_value


class Amount(Ratio):
    """A number that may be typed with commas between its thousands."""

    def read(self, raw: object) -> Fraction:
        return super().read(re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", str(raw)))


BUDGET = Amount("budget", "the most that its ships may cost", high=10**12 - 1, default=None)


def over_budget(price: Number, budget: Number | None) -> Finding | None:
    if budget is None or price <= budget:
        return None
    problem = f"It costs {format_value(price)}, and its budget is {format_value(budget)}."
    return Finding("error", "over-budget", problem, f"Save {format_value(price - budget)}.")


def held_to_budget(design: Design, budget: Number | None) -> Design:
    """The design or, if it costs too much, a copy that has this among its faults."""
    fault = over_budget(design.price, budget)
    if fault is None:
        return design
    copy = design.but()
    findings = [fault, *design.evaluation.findings]
    vars(copy)["evaluation"] = replace(design.evaluation, findings=findings)
    return copy
