"""What each empire knows of the world."""

from dataclasses import replace

from starkeel.campaign.state.stored import copy_empire
from starkeel.core.campaign.records import ALLIED, NEUTRAL, Empire, StarSystem
from starkeel.core.campaign.world import World

HIDDEN = ("owner", "shipyard", "living", "population")  # the fields of a system that must be seen


def last_year(world: World) -> int:
    """The latest year in which anything has happened."""
    return world.year if world.moved else world.year - 1


def update_charts(world: World) -> None:
    """Add to each empire's charts what it can see now."""
    for empire in world.empires.values():
        # Allies know each other's systems. They know when one is lost, though not to whom.
        allies = {name for name in world.empires if world.stance(empire.name, name) == ALLIED}
        for chart in empire.charts.values():
            if chart.get("owner") in allies:
                del chart["owner"]

        visible = dict(world.campaign_rules.survey(world, empire))
        for system in world.systems.values():
            if system.owner in allies:
                visible[system.name] = HIDDEN

        for name, keys in visible.items():
            facts = {key: getattr(world.systems[name], key) for key in keys}
            earlier = empire.charts.get(name, {})
            empire.charts[name] = {**earlier, **facts, "year": last_year(world)}


def known_world(world: World, name: str) -> World:
    """A copy that holds only what one empire knows, so that it can give nothing else away.

    The copy shares the list of designs, which is only added to, and what follows from them.
    """
    # Of the other empires, only their stance towards this one is known.
    empires = {
        other.name: Empire(other.name, stances={name: other.stances.get(name, NEUTRAL)})
        for other in world.empires.values()
    }

    # The ledger and the charts grow long, and need no deep copy.
    real = world.empires[name]
    own = copy_empire(replace(real, ledger=[], charts={}))
    own.ledger = list(real.ledger)
    own.charts = real.charts
    empires[name] = own

    systems = {}
    for system in world.systems.values():
        chart = own.charts.get(system.name, {})
        seen = {key: value for key, value in chart.items() if key in HIDDEN}
        systems[system.name] = StarSystem(system.name, system.place, system.star, **seen)

    news = [item for item in world.news if item.empire == name]
    return replace(
        world,
        systems=systems,
        empires=empires,
        clashes=[],
        news=news,
        decisions=[],
        decisions_listed=0,
    )
