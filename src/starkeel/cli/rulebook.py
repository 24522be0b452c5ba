"""`starkeel rules` and `starkeel parts`."""

from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.options import RULE_FILES, RuleFiles, RulesetName
from starkeel.cli.output import OUTPUT, Output
from starkeel.commands import rulebook


def rules(
    ruleset: RulesetName = "", /, *, rule_files: RuleFiles = RULE_FILES, output: Output = OUTPUT
) -> None:
    output.show(rulebook.rules(ruleset, house_rules=rule_files.house_rules))


def parts(
    ruleset: RulesetName,
    word: Annotated[
        str, Parameter(help="List only the parts that this word finds, such as laser or armor.")
    ] = "",
    /,
    *,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    output.show(rulebook.parts(ruleset, word, **rule_files.arguments()))
