"""Record sheets: to read, compare, print and post."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from starkeel.core.design import Design
from starkeel.core.errors import Unusable
from starkeel.core.fleet import Fleet
from starkeel.files.saving import share_code, side_data
from starkeel.files.writing import to_toml
from starkeel.reports import sheets
from starkeel.web.rendering import link
from starkeel.web.sharing import side_named, sides_named
from starkeel.web.visit import Anyone, download
from starkeel.web.workspace import DESIGN, file_name

router = APIRouter()


@router.get("/sheet")
def sheet(visit: Anyone, side: Annotated[list[str], Query()], explain: bool = False, public: bool = False) -> Response:
    references = list(dict.fromkeys(filter(None, side)))
    sides = sides_named(visit.shelf, references, None)
    designs: list[Design] = [one for each in sides for one in (each.designs if isinstance(each, Fleet) else [each])]
    if not designs:
        raise Unusable("choose a design")
    system = designs[0].rules.ruleset
    return visit.page(
        "sheet.html",
        document=sheets.sheets(designs, explain=explain, public=public),
        sides={reference: each.name for reference, each in zip(references, sides, strict=True)},
        others=visit.shelf.offers(system, DESIGN),
        system=system,
        explain=explain,
        public=public,
        shared="" if public or len(designs) > 1 else visit.origin + link("/edit", start=share_code(designs[0])),
    )


@router.get("/sheet/file")
def whole_file(visit: Anyone, side: str) -> Response:
    """One file that needs no other, as for a player to send to the referee."""
    named = side_named(visit.shelf, side)
    return download(file_name(named.name, ".toml"), to_toml(side_data(named)))
