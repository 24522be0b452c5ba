"""`starkeel site`, which builds the static site."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.output import OUTPUT, Output


def site(
    folder: Annotated[Path, Parameter(help="A new or empty folder, or that of an earlier site.")],
    /,
    *,
    title: Annotated[str, Parameter(help="Its name on a phone's home screen.")] = "Starkeel",
    house_rules: Annotated[
        tuple[Path, ...], Parameter(help="House rules for every visitor. May be repeated.")
    ] = (),
    scenario: Annotated[
        tuple[Path, ...], Parameter(help="A scenario for every visitor. May be repeated.")
    ] = (),
    output: Output = OUTPUT,
) -> None:
    from starkeel.site.building.builder import build_site

    output.show(build_site(folder, title=title, house_rules=house_rules, scenarios=scenario))
