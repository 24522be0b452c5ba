"""Designs and fleets, in any of the forms that a script may hold them."""

from collections.abc import Iterable, Mapping

from starkeel.core.fields import Values
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.loading import Loader, Reference
from starkeel.files.saving import side_data
from starkeel.files.toml.source import Source

Side = Design | Fleet | Reference | Values
TableSource = Reference | Values | None  # house rules or an empire: a path or a dict


def loader_for(house_rules: TableSource, empire: TableSource) -> Loader:
    return Loader(house_rules, {} if empire is None else {"empire": empire})


def load_sides(
    sides: Iterable[Side], house_rules: TableSource = None, empire: TableSource = None
) -> list[Design | Fleet]:
    """One that is loaded already is read again if there are house rules or an empire to put it
    under.
    """
    loader = loader_for(house_rules, empire)

    def one(side: Side) -> Design | Fleet:
        if isinstance(side, Design | Fleet):
            return side if house_rules is None and empire is None else one(side_data(side))
        if isinstance(side, Mapping):
            return loader.read(Source("", "", dict(side)))
        return loader.side(side)

    found = [one(side) for side in sides]
    for notice in loader.notices:
        import logging  # slow to load, and seldom needed

        logging.getLogger("starkeel").warning(notice)
    return found
