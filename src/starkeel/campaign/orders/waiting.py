"""Where orders are kept: in the notes while they wait, and then with the turn that plays them."""

from collections.abc import Mapping

from starkeel.campaign.state.renaming import rename_in_orders
from starkeel.core.campaign.records import Empire
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.storage.saved_game import SavedGame

RENAMES_KNOWN = "renames known"  # in stored orders: how many renames came before them


def note_key(year: int, empire: Empire) -> str:
    return f"orders for year {year} of {empire.key}"


def as_notes(world: World, orders: Mapping[str, Values]) -> dict[str, Values]:
    """Each empire's orders, as they wait."""
    return {
        note_key(world.year, world.empires[name]): _to_store(world, sent)
        for name, sent in orders.items()
    }


def as_attachment(world: World, orders: Mapping[str, Values]) -> dict[str, Values]:
    """Each empire's orders, as the turn that played them keeps them."""
    return {world.empires[name].key: _to_store(world, sent) for name, sent in orders.items()}


def _to_store(world: World, sent: Values) -> Values:
    return {**sent, RENAMES_KNOWN: len(world.renames)} if world.renames else sent


def orders_due(world: World, saved: SavedGame) -> dict[str, Values]:
    """Each empire's waiting orders, or else those that it gave before this year was undone."""
    turns = [entry for entry in saved.log if "orders" in entry.attachments]
    same_year = [entry for entry in turns if entry["year"] == world.year]
    played = same_year[-1].attachments["orders"] if same_year else {}

    due: dict[str, Values] = {}
    for name, empire in world.empires.items():
        stored = saved.notes.get(note_key(world.year, empire))
        if stored is None:
            stored = played.get(empire.key)
        if stored is not None:
            sent = dict(stored)
            known = sent.pop(RENAMES_KNOWN, 0)
            due[name] = rename_in_orders(sent, empire, world.renames[known:])
    return due
