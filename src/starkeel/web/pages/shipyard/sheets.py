"""Record sheets: to read, compare, print and post."""

import contextlib
from collections.abc import Sequence

from starlette.responses import Response

from starkeel.commands.designs import sheets
from starkeel.core.errors import Unusable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.loading import naming
from starkeel.files.saving import share_code, side_data
from starkeel.files.toml.writing import to_toml
from starkeel.reports.ships.fleets import fleet_code
from starkeel.web.handling.context import RequestContext, download, if_short_enough
from starkeel.web.handling.routing import Router
from starkeel.web.rendering import link
from starkeel.web.workspace.folder import file_name
from starkeel.web.workspace.library import DESIGN
from starkeel.web.workspace.sides import find_side, find_sides, full_code

router = Router()


@router.get("/sheet", for_anyone=True)
def sheet(
    context: RequestContext,
    side: Sequence[str],
    explain: bool = False,
    public: bool = False,
    file: str = "",
) -> Response:
    """The editor sends what it holds as a code, with the `file` that it has open."""
    references = list(dict.fromkeys(filter(None, side)))
    if not references:
        raise Unusable("choose a design")
    if file and _is_saved_in(context, file, references[0]):
        references[0] = file
    sides = find_sides(context.library, references, None)
    system = sides[0].rules.ruleset
    return context.page(
        "shipyard/sheet.html",
        document=sheets(*sides, explain=explain, public=public).document(),
        sides={reference: each.name for reference, each in zip(references, sides, strict=True)},
        others=context.library.options(system, DESIGN),
        system=system,
        explain=explain,
        public=public,
        shared=_share_link(context, sides[0]) if len(sides) == 1 and not public else "",
    )


def _is_saved_in(context: RequestContext, file: str, code: str) -> bool:
    with contextlib.suppress(Unusable):  # the file has gone, or can no longer be read
        return full_code(find_side(context.library, file)) == code
    return False


def _share_link(context: RequestContext, side: Design | Fleet) -> str:
    """A link to the side in the editor. It is blank if the side is too large for one."""
    code = fleet_code(side) if isinstance(side, Fleet) else share_code(side)
    address = context.origin + link("/edit", start=code)
    return if_short_enough(address) if code else ""


@router.get("/sheet/file", for_anyone=True)
def whole_file(context: RequestContext, side: str) -> Response:
    """One file that needs no other, as for a player to send to the referee."""
    named = find_side(context.library, side)
    data = side_data(named) | naming(named.rules.ruleset)
    return download(file_name(named.name, ".toml"), to_toml(data))
