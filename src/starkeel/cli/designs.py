"""`starkeel new`, `starkeel check` and `starkeel sheet`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import ANSWER_IS_NO, UNUSABLE, complain, status_for
from starkeel.cli.options import RULE_FILES, RuleFiles, RulesetName
from starkeel.cli.output import OUTPUT, Output, print_json
from starkeel.cli.reading import PASTED, expand_patterns, read_all, read_sides
from starkeel.cli.wording import error_text, in_options
from starkeel.commands import designs as commands
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Block
from starkeel.files.inputs import Loadable
from starkeel.files.loading import only_one
from starkeel.files.scenarios import only_scenario

Designs = Annotated[
    list[str],
    Parameter(help="Files, examples such as RULESET:NAME, share codes, or - for a pasted post."),
]


def new(
    ruleset: RulesetName,
    file: Annotated[
        Path | None, Parameter(help="Where to write it. Left out, it is printed.")
    ] = None,
    /,
    *,
    example: Annotated[
        str,
        Parameter(
            name="--from",
            help="The example, file or share code to copy.",
            allow_leading_hyphen=True,
        ),
    ] = "",
    rule_files: RuleFiles = RULE_FILES,
) -> None:
    start: Loadable = example
    if example == PASTED or Path(example).suffix:
        (start,) = read_sides(rule_files.loader(), [example])
    result = commands.new(ruleset, file, start=start, wording=in_options, **rule_files.arguments())
    if file is None:
        print(result.text, end="")
    else:
        print(f"Wrote {file}. Edit it, then run: starkeel check {file}")


def check(
    designs: Designs,
    /,
    *,
    budget: Annotated[
        str | None, Parameter(help="The most that each design or fleet may cost.")
    ] = None,
    scenario: Annotated[
        str | None, Parameter(help="A scenario whose budget, house rules and names they must meet.")
    ] = None,
    side: Annotated[
        str | None, Parameter(help="The side of that scenario that they are for.")
    ] = None,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> int:
    loader = rule_files.loader()
    terms = None
    if scenario is not None:
        terms = only_scenario(only_one(read_all(loader, scenario)))
        loader = loader.under(terms.rules)
    references = expand_patterns(designs)
    statuses = [0]
    report: list[Block] = []
    for reference in references:
        # A file that cannot be read does not keep the others from being checked.
        try:
            found = read_all(loader, reference)
            verdict = commands.check(*found, budget=budget, scenario=terms, side=side)
        except Unusable as error:
            complain(error)
            statuses.append(UNUSABLE)
            if output.json and len(references) > 1:
                print_json({"name": reference, "legal": False, "error": error_text(error)})
            continue

        if not verdict.legal:
            statuses.append(ANSWER_IS_NO)
        for subject, fleet_error in verdict.fleet_errors:
            complain(f"{subject.name}: {error_text(fleet_error)}")
            statuses.append(status_for(fleet_error))
        if output.json:
            for line in verdict.data():
                print_json(line)
        else:
            report += replace(verdict, fleet_errors=[]).document()  # those have been told
    if report:
        output.print(report)
    return max(statuses)


def sheet(
    designs: Designs,
    /,
    *,
    explain: Annotated[bool, Parameter(help="Show what each number is made of.")] = False,
    public: Annotated[
        bool, Parameter(help="Show only what an enemy could see, and no share code.")
    ] = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    loader = rule_files.loader()
    sides = []
    for reference in expand_patterns(designs):
        sides += read_all(loader, reference)
    result = commands.sheets(*sides, explain=explain, public=public)
    if output.json:
        for line in result.data():
            print_json(line)
    else:
        output.show(result)
