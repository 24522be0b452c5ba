"""`starkeel demo`."""

from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import as_typed
from starkeel.cli.options import RULE_FILES, RuleFiles, Seed
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.wording import option_for
from starkeel.commands import tour
from starkeel.rulesets import FIRST


def _command_line(step: tour.TourStep) -> str:
    words: list[object] = [step.command, *step.arguments]
    for name, value in step.inputs.items():
        words += [option_for(name), value]
    return as_typed(*words)


def demo(
    ruleset: Annotated[str, Parameter(help="The rule system to show.")] = FIRST,
    /,
    *,
    seed: Seed = 1,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    result = tour.demo(ruleset, seed=seed, **rule_files.arguments())
    output.show_either(lambda: result.document(_command_line), result.data)
