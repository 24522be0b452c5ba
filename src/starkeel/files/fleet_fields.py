"""The keys of a fleet's file."""

from starkeel.core.fields import Field, Group, Several, Text, read_table
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.budgets import BUDGET
from starkeel.core.ships.design import COUNT, NOTES, Design


def fleet_fields(system: Ruleset) -> list[Field]:
    """The keys of a fleet, after its heading. Those of each of its `ships` depend on the design."""
    return [
        Text("name", "what the fleet is called", default="Fleet"),
        Text("alliance", "fleets that name the same one fight together", default=""),
        BUDGET,
        Several("ships", each=Field("ships")),
        _orders(system, "standing orders, in place of the designs’ own"),
        NOTES,
    ]


def ship_fields(design: Design) -> list[Field]:
    """The keys of one line of a fleet."""
    system = design.rules.ruleset
    orders = _orders(system, "for these ships alone")
    return [
        Field("design"),
        Text("name", default=""),
        COUNT,
        *system.placement(design),
        orders,
        NOTES,
    ]


def _orders(system: Ruleset, help: str) -> Group:
    return Group(
        "orders", help, fields=system.order_changes, default=read_table(system.order_changes, {})
    )
