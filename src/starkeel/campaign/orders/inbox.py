"""Orders as they arrive: whose they are, and whether they can be carried out."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from starkeel.campaign.orders.apply import apply_orders
from starkeel.campaign.orders.waiting import as_notes, orders_due
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.state.renaming import current_name
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Text, Values, read_field
from starkeel.core.text.words import fold, match_name
from starkeel.files.toml.source import read_source
from starkeel.storage.order_intake import OrderIntake
from starkeel.storage.store import Notes


class Inbox(OrderIntake):
    """Takes in the empires' orders for the year that is due."""

    SENDER = "empire"
    PERIOD = "year"

    def __init__(self, file: CampaignFile) -> None:
        self.world = file.world()
        super().__init__(file, list(self.world.empires), self.world.year)

    @cached_property
    def _waiting(self) -> dict[str, Values]:
        return orders_due(self.world, self.saved)

    def check_open(self) -> None:
        if self.world.moved:
            raise Refused(f"the fleets have moved in year {self.due}, so its orders are closed")

    def sender_named(self, name: str) -> int:
        return self.names.index(match_name(current_name(self.world, name), self.names, "empire"))

    def orders_in(self, data: Values) -> Values:
        return _without_heading(data)

    def understand(self, sender: int, typed: Any) -> Values:
        return _try_orders(self.world, self.names[sender], typed)

    def stored(self, sender: int) -> Values | None:
        return self._waiting.get(self.names[sender])

    def as_notes(self, orders: Mapping[int, Values]) -> Notes:
        return as_notes(self.world, {self.names[sender]: sent for sender, sent in orders.items()})


def first_orders(world: World, folders: Sequence[Path]) -> dict[str, Values]:
    """The orders in each folder's `orders`. They are the referee's own files, and need no key."""
    taken: dict[str, Values] = {}
    for folder in folders:
        for file in sorted(folder.glob("orders/*.toml")):
            source = read_source(file)
            with source.located():
                name = match_name(read_field(Text("empire"), source.data), world.empires, "empire")
                if name in taken:
                    raise Unusable(f"{name} has two files of first orders: keep only the one meant")
                taken[name] = _try_orders(world, name, _without_heading(source.data))
    return taken


def _without_heading(data: Values) -> Values:
    heading = [field.key for field in Inbox.heading_fields()]
    return {key: value for key, value in data.items() if fold(key) not in heading}


def _try_orders(world: World, name: str, typed: Values) -> Values:
    """Orders are tried in the world that the empire knows, so that a refusal tells it nothing."""
    return apply_orders(known_world(world, name), name, typed)
