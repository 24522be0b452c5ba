"""The options that many commands share."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from starkeel.commands import inputs
from starkeel.core.fields import Field
from starkeel.files.inputs import loader_for
from starkeel.files.loading import Loader

REPEATABLE = "May be repeated."


def option(field: Field, more_help: str = "", **settings: Any) -> Parameter:
    """An option with the help of one of the commands' inputs."""
    return Parameter(help=f"{field.help} {more_help}".strip(), **settings)


def _check_plot(hint: object, path: Path | None) -> None:
    if path and path.suffix.lower() not in (".png", ".svg"):
        raise ValueError("A plot is a .png or .svg file.")


RulesetName = Annotated[str, Parameter(help="A rule system's id. `starkeel rules` lists them.")]
Sides = Annotated[
    list[str],
    Parameter(
        help="Two or more designs or fleets, or a scenario and any fleets for it: "
        "files, examples or share codes."
    ),
]
Allies = Annotated[list[str] | None, option(inputs.ALLIES, REPEATABLE)]
AllowIllegal = Annotated[bool, option(inputs.ALLOW_ILLEGAL)]
Seed = Annotated[int | None, option(inputs.SEED)]
Workers = Annotated[int | None, Parameter(help="How many cores to use. Left out, all of them.")]
Plot = Annotated[
    Path | None, Parameter(help="Also draw it, in this .png or .svg file.", validator=_check_plot)
]


@Parameter(name="*")
@dataclass(frozen=True)
class RuleFiles:
    house_rules: Annotated[Path | None, option(inputs.HOUSE_RULES)] = None
    empire: Annotated[Path | None, option(inputs.EMPIRE)] = None

    def loader(self) -> Loader:
        return loader_for(self.house_rules, self.empire)

    def arguments(self) -> dict[str, Any]:
        """These options as a command function's arguments."""
        return asdict(self)


RULE_FILES = RuleFiles()
