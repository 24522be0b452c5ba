"""Finding the design or fleet that a form names, and passing one from page to page."""

import dataclasses
import re
from collections.abc import Sequence

from starkeel.core import limits
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files import codes
from starkeel.files.loading import only_one
from starkeel.files.saving import side_data
from starkeel.web.workspace.library import Library


def full_code(side: Design | Fleet) -> str:
    """Unlike a share code, it keeps the standing orders: so it is for the player's own use."""
    return codes.encode(side_data(side))


def find_side(
    library: Library, reference: str, house_rules: str | None = None, *, usual: Rules | None = None
) -> Design | Fleet:
    """The side in a code, an example, or a file of the library."""
    loader = dataclasses.replace(library.loader(house_rules), usual=usual)
    if codes.holds_code(reference):
        return only_one(loader.pasted(reference, "the share code"))
    return loader.side(
        reference if re.fullmatch(r"\w{2,}:[\w -]+", reference) else library.file(reference)
    )


def find_sides(
    library: Library, references: Sequence[object], house_rules: str | None
) -> list[Design | Fleet]:
    limits.at_most(limits.SIDES, len(references), "sides")
    return [find_side(library, str(each), house_rules) for each in references]
