"""Designs, fleets and scenarios, in any of the forms that a script may hold them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from starkeel.core.fields import Values
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.files.loading import Loader, Reference, not_a_side, only_one
from starkeel.files.saving import side_data
from starkeel.files.scenarios import Loaded, read_any, scenario_data

T = TypeVar("T")
Loadable = Design | Fleet | Scenario | Reference | Values
TableSource = Reference | Values | None  # house rules or an empire: a path or a dict


def loader_for(house_rules: TableSource, empire: TableSource) -> Loader:
    return Loader(house_rules, {} if empire is None else {"empire": empire})


def load_any(loader: Loader, side: Loadable) -> Loaded:
    """One that is loaded already is read again, if the loader would put it under other rules."""
    if isinstance(side, Design | Fleet | Scenario):
        is_under_others = loader.forced is not None and loader.forced != side.rules
        if loader.house_rules is None and not loader.linked and not is_under_others:
            return side
        side = scenario_data(side) if isinstance(side, Scenario) else side_data(side)
    found = only_one([read_any(loader, source) for source in loader.sources_of(side)])
    for notice in loader.notices:
        import logging  # slow to load, and seldom needed

        logging.getLogger("starkeel").warning(notice)
    loader.notices.clear()
    return found


def only_side(loaded: Loaded) -> Design | Fleet:
    if isinstance(loaded, Scenario):
        raise not_a_side()
    return loaded


def load_sides(
    sides: Iterable[Loadable], house_rules: TableSource = None, empire: TableSource = None
) -> list[Design | Fleet]:
    loader = loader_for(house_rules, empire)
    return [only_side(load_any(loader, side)) for side in sides]


def read_in_turn(
    loader: Loader, references: Iterable[T], read: Callable[[Loader, T], Loaded]
) -> list[Loaded]:
    """Whatever follows a scenario is read under its rules, which may have parts of their own."""
    found = []
    for reference in references:
        loaded = read(loader, reference)
        if isinstance(loaded, Scenario):
            loader = loader.under(loaded.rules)
        found.append(loaded)
    return found


def load_battle(
    sides: Sequence[Loadable], house_rules: TableSource = None, empire: TableSource = None
) -> list[Design | Fleet] | Scenario:
    """The sides of a battle. If the first is a scenario, the others are fleets for its sides."""
    loaded = read_in_turn(loader_for(house_rules, empire), sides, load_any)
    if loaded and isinstance(loaded[0], Scenario):
        return loaded[0].with_fleets([as_fleet(only_side(each)) for each in loaded[1:]])
    return [only_side(each) for each in loaded]
