"""What a script needs besides the commands: to load designs, and to turn results into text.

Wherever a design or fleet is wanted, its path, example name, share code, text or dict will do.
`house_rules` and `empire` are each a path or a dict, and replace those that the designs name.
"""

from starkeel.cli.wording import document_text
from starkeel.commands.designs import sheets
from starkeel.commands.results import Reportable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.inputs import Loadable, TableSource, load_sides
from starkeel.files.loading import only_design
from starkeel.reports.formats import Format


def load(
    source: Loadable, *, house_rules: TableSource = None, empire: TableSource = None
) -> Design | Fleet:
    """Read a design or a fleet."""
    return load_sides([source], house_rules, empire)[0]


def design(
    source: Loadable, *, house_rules: TableSource = None, empire: TableSource = None
) -> Design:
    """Read a design. A fleet is refused."""
    return only_design(load(source, house_rules=house_rules, empire=empire))


def report(result: Reportable, format: Format = "text") -> str:
    """A result as the command line prints it."""
    return document_text(result.document(), format)


def sheet(
    *sources: Loadable,
    format: Format = "text",
    explain: bool = False,
    public: bool = False,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> str:
    """Record sheets as the command line prints them."""
    result = sheets(
        *sources, explain=explain, public=public, house_rules=house_rules, empire=empire
    )
    return report(result, format)
