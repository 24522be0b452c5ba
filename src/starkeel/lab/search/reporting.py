"""What the reports of `optimize` and `balance` have in common."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from starkeel.core.errors import Remedy
from starkeel.core.ships.design import Design
from starkeel.core.ships.orders import write_orders
from starkeel.core.text.document import Document, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, with_count
from starkeel.files.saving import design_data, share_code
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work
from starkeel.reports.battles.plans import plan_in_words
from starkeel.reports.rulebook import describe_value
from starkeel.reports.ships import sheets

Data = Mapping[str, Any]  # a result, or part of one, as JSON


def format_price(price: float) -> str:
    """Show a price from the data, where a fraction has become a float."""
    return format_value(Fraction(price).limit_denominator(10_000))


def describe_orders(design: Design, *, briefly: bool = False) -> str:
    """In full, an order that is peculiar to its rule system is followed by its meaning."""
    fields = design.rules.ruleset.standing_orders
    if briefly:
        fields = [replace(field, help="") for field in fields]
    return plan_in_words(fields, write_orders(fields, design["orders"]))


def _describe_setting(key: str, value: Any) -> str:
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], int):
        return _describe_setting(key, value[0])
    if isinstance(value, list):
        return f"{as_words(key)} ({'; '.join(map(describe_value, value))})"
    if key == "hull" and isinstance(value, str):
        return value
    return f"{as_words(key)} {describe_value(value)}"


def describe_build(space: Space, design: Design) -> str:
    """Say in one line all that the search chose for a design."""
    written = design.write()
    settings = [
        _describe_setting(field.key, written[field.key])
        for field in space.fields
        if field.key in written and not field.given and field.key not in ("parts", "orders")
    ]
    parts = [with_count(count, name) for name, count in sheets.count_parts(design).items()]
    clauses = [", ".join(settings), ", ".join(parts)]
    if orders := describe_orders(design, briefly=True):
        clauses.append(f"orders: {orders.replace('; ', ', ')}")
    return "; ".join(clause for clause in clauses if clause)


def build_data(space: Space, design: Design) -> dict[str, Any]:
    return {
        "price": sheets.number_data(design.price),
        "design": design_data(design),
        "code": share_code(design),
        "build": describe_build(space, design),
    }


def work_data(work: Work, seed: int, steps: int, interrupted: bool) -> dict[str, Any]:
    return {
        "seed": seed,
        "steps": steps,
        "designs": work.designs,
        "battles": work.battles,
        "interrupted": interrupted,
    }


def work_note(data: Data) -> Document:
    """Say how much was tried, and how to repeat the run."""
    tried = count_of(data["designs"], "design")
    if data["battles"]:
        tried += f" in {count_of(data['battles'], 'battle')}"
    return [
        Paragraph(f"Tried {tried}.", "quiet"),
        Remedy("To repeat this run", {"seed": data["seed"], "steps": data["steps"]}),
    ]
