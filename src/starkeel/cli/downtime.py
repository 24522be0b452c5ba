"""`starkeel campaign downtime`: what one fleet does between battles."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.options import INPUTS, OUTPUT, Inputs, Output, Seed
from starkeel.core.document import Heading, Paragraph
from starkeel.core.errors import Unusable
from starkeel.core.fleet import Fleet
from starkeel.core.words import quoted
from starkeel.engine.downtime import chosen, downtime_of, spend
from starkeel.files.saving import with_placement, write_file
from starkeel.files.source import parse, read_text
from starkeel.files.writing import inline
from starkeel.reports import downtime as reports


def _settings(words: list[str]) -> dict[str, str | list[str]]:
    settings: dict[str, str | list[str]] = {}
    for word in words:
        key, sign, value = word.partition("=")
        if not sign or key in settings:
            raise Unusable(f"{key} is given twice" if sign else f"write {quoted(word)} as KEY=VALUE")
        settings[key] = value.split(",") if "," in value else value
    return settings


def downtime(
    file: Annotated[Path, Parameter(help="A fleet file. It is changed in place.")],
    activity: Annotated[str, Parameter(help="Left out, the ships and all that they can do are shown.")] = "",
    /,
    *settings: Annotated[str, Parameter(help="The activity's own, each as KEY=VALUE.")],
    ship: Annotated[list[str] | None, Parameter(help="Only this ship. May be repeated.")] = None,
    preview: Annotated[bool, Parameter(help="Show the prices, chances and dangers, and change nothing.")] = False,
    risk_lives: Annotated[bool, Parameter(help="Go ahead although a crew could die.")] = False,
    seed: Seed = None,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    """Trips, life support and repairs for one fleet file."""
    text = read_text(file)
    fleet = inputs.loader().read(parse(text, str(file), file.parent))
    if not isinstance(fleet, Fleet):
        lines = f"ruleset = {inline(fleet.rules.ruleset.id)}\nships = [{inline(file.name)}]"
        raise Unusable(f"{file} is a design. A ship's state is kept in a fleet file beside it, such as:\n{lines}")
    described = downtime_of(fleet)
    for berth in fleet.berths:
        described.status(berth)
    if not activity:
        berths, activities = chosen(fleet, ship or ()), reports.activities_report(described.activities)
        return output.show(
            lambda: [Heading(fleet.name, 1), reports.status_table(described, berths), *activities],
            lambda: {"ships": reports.status_data(described, berths)},
        )
    typed = _settings(list(settings))
    stint = spend(fleet, activity, typed, ships=ship or (), seed=seed, preview=preview, risk_lives=risk_lives)
    if saved := not preview and stint.fleet != fleet:
        write_file(file, with_placement(text, fleet, stint.fleet))
    note = Paragraph(f"Saved {file}." if saved else f"{'A preview: ' * preview}{file} is unchanged.", "quiet")
    return output.show(
        lambda: [*reports.stint_report(stint), note], lambda: reports.stint_data(stint) | {"saved": saved}
    )
