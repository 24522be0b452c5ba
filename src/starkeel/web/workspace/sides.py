"""Finding the design, fleet or scenario that a form names, and passing one from page to page."""

import dataclasses
from collections.abc import Sequence

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files import codes
from starkeel.files.inputs import only_side, read_in_turn
from starkeel.files.loading import EXAMPLE_NAME, Loader, only_one
from starkeel.files.saving import side_data
from starkeel.files.scenarios import Loaded, only_scenario, read_any
from starkeel.web.workspace.library import Library


def full_code(side: Design | Fleet) -> str:
    """Unlike a share code, it keeps the standing orders: so it is for the player's own use."""
    return codes.encode(side_data(side))


def find_any(loader: Loader, library: Library, reference: str) -> Loaded:
    """The design, fleet or scenario in a code, an example, or a file of the library."""
    if codes.holds_code(reference):
        sources = loader.sources_in(reference, "the share code", None)
    elif EXAMPLE_NAME.fullmatch(reference):
        sources = loader.sources_of(reference)
    else:
        sources = loader.sources_of(library.file(reference))
    return only_one([read_any(loader, source) for source in sources])


def find_side(
    library: Library, reference: str, house_rules: str | None = None, *, usual: Rules | None = None
) -> Design | Fleet:
    loader = dataclasses.replace(library.loader(house_rules), usual=usual)
    return only_side(find_any(loader, library, reference))


def find_scenario(library: Library, reference: str) -> Scenario:
    if not reference:
        raise Unusable("choose a scenario")
    return only_scenario(find_any(library.loader(), library, reference))


def find_battle(
    library: Library, references: Sequence[object], house_rules: str | None
) -> list[Loaded]:
    """Some sides, or else a scenario and any fleets for it."""
    limits.at_most(limits.SIDES, len(references), "sides")
    return read_in_turn(
        library.loader(house_rules),
        references,
        lambda loader, reference: find_any(loader, library, str(reference)),
    )


def find_sides(
    library: Library, references: Sequence[object], house_rules: str | None
) -> list[Design | Fleet]:
    limits.at_most(limits.SIDES, len(references), "sides")
    return [find_side(library, str(each), house_rules) for each in references]
