"""The commands for reading the rules and designing ships."""

import glob
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli import complain
from starkeel.cli.options import INPUTS, OUTPUT, Inputs, Output, load, print_json
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Paragraph
from starkeel.core.text.words import match_name
from starkeel.engine.matchup import check_fleet
from starkeel.files.loading import only_design, only_one
from starkeel.files.saving import write_file
from starkeel.files.starter import starter
from starkeel.reports import rulebook
from starkeel.reports.part_search import find_rows
from starkeel.reports.ships import sheets
from starkeel.reports.ships.fleets import designs_in, fleet_total, sheets_data, sheets_report
from starkeel.rulesets import ruleset as ruleset_named
from starkeel.rulesets import ruleset_names

RulesetName = Annotated[str, Parameter(help="A rule system's id. `starkeel rules` lists them.")]
Designs = Annotated[
    list[str],
    Parameter(help="Files, examples such as RULESET:NAME, share codes, or - for a pasted post."),
]


def rules(
    ruleset: RulesetName = "", /, *, inputs: Inputs = INPUTS, output: Output = OUTPUT
) -> None:
    if ruleset:
        in_force = inputs.loader().rules(ruleset)
        output.show(lambda: rulebook.rules_report(in_force), lambda: rulebook.rules_data(in_force))
    else:
        systems = [ruleset_named(name) for name in ruleset_names()]
        output.show(
            lambda: rulebook.systems_report(systems),
            lambda: list(map(rulebook.system_data, systems)),
        )


def parts(
    ruleset: RulesetName,
    word: Annotated[
        str, Parameter(help="List only the parts that this word finds, such as laser or armor.")
    ] = "",
    /,
    *,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    loader = inputs.loader()
    in_force = loader.rules(ruleset)
    owner = loader.linked_tables(in_force)
    every = [
        row
        for row in rulebook.catalog_rows(in_force)
        if in_force.ruleset.can_build(in_force, owner, row)
    ]
    rows = find_rows(word, in_force, every)
    if word and not rows:
        name = match_name(
            word,
            [row.name for row in every],
            "part",
            in_force.choice(type(every[0]), "part").aliases,
        )
        rows = [row for row in every if row.name == name]
    output.show(lambda: rulebook.parts_report(rows), lambda: list(map(rulebook.row_data, rows)))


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
    inputs: Inputs = INPUTS,
) -> None:
    system = ruleset_named(ruleset)
    example = example or system.demo[0]
    reference = (
        example
        if ":" in example or example == "-" or Path(example).suffix
        else f"{system.id}:{example}"
    )
    design = only_design(only_one(load(inputs.loader(), reference)))
    if design.rules.ruleset is not system:
        raise Unusable(
            f"{design.name} is a {design.rules.ruleset.id} design, not a {system.id} one"
        )
    if file is None:
        print(starter(design), end="")
    else:
        write_file(file, starter(design), overwrite=False)
        print(f"Wrote {file}. Edit it, then run: starkeel check {file}")


def _expanded(references: list[str]) -> list[str]:
    """The shells of Windows leave *.toml to the program."""
    matches = (sorted(glob.glob(each)) if "*" in each else [] for each in references)  # noqa: PTH207
    return [
        name for each, found in zip(references, matches, strict=True) for name in found or [each]
    ]


def check(designs: Designs, /, *, inputs: Inputs = INPUTS, output: Output = OUTPUT) -> int:
    loader = inputs.loader()
    status = 0
    report: list[Block] = []
    designs = _expanded(designs)
    for reference in designs:
        try:
            sides = load(loader, reference)
        except Unusable as error:
            status = complain(error, 2)
            if output.json and len(designs) > 1:
                print_json({"name": reference, "legal": False, "error": str(error)})
            continue
        for design in designs_in(sides):
            status = max(status, int(not design.evaluation.legal))
            report += sheets.check_report(design)
            if output.json:
                print_json(sheets.check_data(design))
        for fleet in (side for side in sides if isinstance(side, Fleet)):
            status = max(status, _check_muster(fleet))
            report.append(Paragraph(fleet_total(fleet)))
    if report and not output.json:
        output.print(report)
    return status


def _check_muster(fleet: Fleet) -> int:
    try:
        check_fleet(fleet)
    except StarkeelError as error:
        return complain(f"{fleet.name}: {error}", 2 if isinstance(error, Unusable) else 1)
    return 0


def sheet(
    designs: Designs,
    /,
    *,
    explain: Annotated[bool, Parameter(help="Show what each number is made of.")] = False,
    public: Annotated[
        bool, Parameter(help="Show only what an enemy could see, and no share code.")
    ] = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    loader = inputs.loader()
    sides = [side for reference in _expanded(designs) for side in load(loader, reference)]
    if output.json:
        for data in sheets_data(sides, public=public):
            print_json(data)
    else:
        output.print(sheets_report(sides, explain=explain, public=public))
