"""`starkeel campaign downtime`: what one fleet does between battles."""

import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.options import INPUTS, OUTPUT, Inputs, Output, Seed, key_values, print_notices
from starkeel.core.errors import Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Heading, Paragraph
from starkeel.engine.downtime import carry_out_activity, choose_ships, downtime_of
from starkeel.files.loading import only_one
from starkeel.files.posts import file_in
from starkeel.files.saving import with_placement, write_file
from starkeel.files.source import read_text
from starkeel.files.writing import inline
from starkeel.reports import downtime as reports


def _settings(words: list[str]) -> dict[str, str | list[str]]:
    """A value with commas is a list, unless they are in a number."""
    return {
        key: text.split(",") if re.search(r",\D", text) else text
        for key, text in key_values(words).items()
    }


def downtime(
    file: Annotated[Path, Parameter(help="A fleet file. It is changed in place.")],
    activity: Annotated[
        str, Parameter(help="Left out, the ships and all that they can do are shown.")
    ] = "",
    /,
    *settings: Annotated[str, Parameter(help="The activity's own, each as KEY=VALUE.")],
    ship: Annotated[list[str] | None, Parameter(help="Only this ship. May be repeated.")] = None,
    preview: Annotated[
        bool, Parameter(help="Show the prices, chances and dangers, and change nothing.")
    ] = False,
    risk_lives: Annotated[bool, Parameter(help="Go ahead although a crew could die.")] = False,
    seed: Seed = None,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    """Trips, life support and repairs for one fleet file."""
    text = read_text(file)
    loader = inputs.loader()
    fleet = only_one(
        [loader.read(source) for source in loader.sources_in(text, str(file), file.parent)]
    )
    print_notices(loader.notices)
    if not isinstance(fleet, Fleet):
        lines = f"ruleset = {inline(fleet.rules.ruleset.id)}\nships = [{inline(file.name)}]"
        raise Unusable(
            f"{file} is a design. A ship's state is kept in a fleet file beside it, such as:\n{lines}"
        )
    file_in(text, str(file), file.parent)  # a share code cannot be changed in place
    described = downtime_of(fleet)
    for berth in fleet.berths:
        described.status(berth)
    if not activity:
        berths = choose_ships(fleet, ship or ())
        activities = reports.activities_report(described.activities)
        return output.show(
            lambda: [Heading(fleet.name, 1), reports.status_table(described, berths), *activities],
            lambda: {"ships": reports.status_data(described, berths)},
        )
    typed = _settings(list(settings))
    stint = carry_out_activity(
        fleet, activity, typed, ships=ship or (), seed=seed, preview=preview, risk_lives=risk_lives
    )
    if saved := not preview and stint.fleet != fleet:
        write_file(file, with_placement(text, fleet, stint.fleet))
        done = f"Saved {file}."
    else:
        done = f"A preview: {file} is unchanged." if preview else f"{file} is unchanged."
    note = Paragraph(done, "quiet")
    return output.show(
        lambda: [*reports.stint_report(stint), note],
        lambda: reports.stint_data(stint) | {"saved": saved},
    )
