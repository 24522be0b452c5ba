"""Where orders are kept: in the notes while they wait, and then with the turn that plays them."""

from collections.abc import Mapping

from starkeel.campaign.state.renaming import renamed_orders
from starkeel.core.campaign.world import Empire, World
from starkeel.core.fields import Values
from starkeel.storage.log import Log

RENAMES_KNOWN = "renames known"  # in stored orders: how many renames came before them


def note_key(year: int, empire: Empire) -> str:
    return f"orders for year {year} of {empire.key}"


def as_notes(world: World, given: Mapping[str, Values]) -> dict[str, Values]:
    return {
        note_key(world.year, world.empires[name]): _stored(world, sent)
        for name, sent in given.items()
    }


def as_paper(world: World, given: Mapping[str, Values]) -> dict[str, Values]:
    return {world.empires[name].key: _stored(world, sent) for name, sent in given.items()}


def _stored(world: World, sent: Values) -> Values:
    return {**sent, RENAMES_KNOWN: len(world.renames)} if world.renames else sent


def orders_due(world: World, log: Log, notes: Values) -> dict[str, Values]:
    """Each empire's: those that wait, or else those of the same year before it was undone."""
    played = [
        entry for entry in log if entry["year"] == world.year and "orders" in entry.attachments
    ]
    filed = played[-1].attachments["orders"] if played else {}
    given: dict[str, Values] = {}
    for name, empire in world.empires.items():
        stored = notes.get(note_key(world.year, empire))
        if stored is None:
            stored = filed.get(empire.key)
        if stored is not None:
            sent = dict(stored)
            known = sent.pop(RENAMES_KNOWN, 0)
            given[name] = renamed_orders(sent, empire, world.renames[known:])
    return given
