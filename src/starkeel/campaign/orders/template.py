"""The file of orders that a player fills in."""

from starkeel.campaign.orders.forms import COURSE, empire_fields, fleet_fields, ship_fields
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.files.toml.writing import to_toml, toml_key
from starkeel.referee.order_templates import ADVICE, choice_lines
from starkeel.reports.formats import printable


def order_template(world: World, name: str, heading: Values) -> str:
    """A valid file that orders nothing yet. `world` is the one that the empire knows."""
    empire = world.empires[name]
    lines = [ADVICE.format(otherwise="stays as it is"), to_toml(heading).rstrip(), ""]
    lines += choice_lines(empire_fields(world, empire), "", set())

    # Only the first fleet and the first ship list all of their choices.
    for index, fleet in enumerate(empire.fleets):
        fields = fleet_fields(world) if index == 0 else [COURSE]
        lines += ["", f"[fleets.{toml_key(fleet.name)}]"]
        lines += choice_lines(fields, "", set())
    first_ship = next(iter(empire.ships), None)
    if first_ship is not None:
        lines += ["", "## Any fleet or ship takes the orders of the first."]
        lines.append(f"[ships.{toml_key(first_ship)}]")
        lines += choice_lines(ship_fields(world), "", set())
    return printable("\n".join(lines)) + "\n"
