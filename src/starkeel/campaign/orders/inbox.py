"""Orders as they arrive: whose they are, and whether they can be carried out."""

from collections.abc import Sequence
from pathlib import Path

from starkeel.campaign.orders.forms import obey
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.state.renaming import current_name
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable, under_key
from starkeel.core.fields import Text, Values, Whole, read_field
from starkeel.core.text.words import fold, match_name
from starkeel.files.source import Source, read_source
from starkeel.storage import order_messages
from starkeel.storage.secret import Secret

HEADING = (Text("empire", default=None), Whole("year", default=None), Text("key", default=None))


def heading(world: World, secret: Secret, name: str) -> Values:
    """What an empire's orders begin with. Its key is for that empire and year alone."""
    key = order_messages.OrderAddress(list(world.empires).index(name), world.year).key(secret)
    return {"empire": name, "year": world.year, "key": key}


def orders_in(
    world: World, secret: Secret, sources: Sequence[Source], sender: str | None
) -> dict[str, Values]:
    """Each empire's checked orders. `sender` is the empire that the referee says they came from."""
    if world.moved:
        raise Refused(f"the fleets have moved in year {world.year}, so its orders are closed")
    names = list(world.empires)
    taken: dict[str, Values] = {}
    seat = None if sender is None else names.index(match_name(sender, names, "empire"))
    for source in sources:
        with source.located():
            empire, year, key = (read_field(field, source.data) for field in HEADING)
            with under_key("empire"):
                own = (
                    seat
                    if empire is None
                    else names.index(match_name(current_name(world, empire), names, "empire"))
                )
            if own is None:
                raise Unusable("these orders name no empire: say who sent them, with --empire")
            claimed = order_messages.OrderAddress(own, world.year if year is None else year)
            order_messages.check_address(
                secret, names, claimed, key, world.year, seat, party="empire", period="year"
            )
            _take(taken, world, names[own], source)
    return taken


def first_orders(world: World, folders: Sequence[Path]) -> dict[str, Values]:
    """Those in each folder's `orders`. They are the referee's own files, and need no key."""
    taken: dict[str, Values] = {}
    for file in (file for folder in folders for file in sorted(folder.glob("orders/*.toml"))):
        with (source := read_source(file)).located():
            _take(
                taken,
                world,
                match_name(read_field(Text("empire"), source.data), world.empires, "empire"),
                source,
            )
    return taken


def _take(taken: dict[str, Values], world: World, name: str, source: Source) -> None:
    """They are tried in the world that the empire knows, so a refusal tells it nothing."""
    if name in taken:
        raise Unusable(f"there are two sets of orders from {name}: give only the one meant")
    body = {
        key: value
        for key, value in source.data.items()
        if fold(key) not in (field.key for field in HEADING)
    }
    taken[name] = obey(known_world(world, name), name, body)
