"""The commands for reading the rules and designing ships."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli import complain
from starkeel.cli.options import INPUTS, OUTPUT, Inputs, Output, load, print_json
from starkeel.core.condition import Survivor
from starkeel.core.design import Design
from starkeel.core.document import Block
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fleet import Fleet
from starkeel.core.words import match
from starkeel.engine.matchup import check_fleet
from starkeel.files.loading import only_design
from starkeel.files.saving import write_file
from starkeel.files.starter import starter
from starkeel.reports import condition, rulebook, sheets
from starkeel.rulesets import ruleset as ruleset_named
from starkeel.rulesets import ruleset_names

RulesetName = Annotated[str, Parameter(help="A rule system's id. `starkeel rules` lists them.")]
Designs = Annotated[
    list[str], Parameter(help="Files, examples such as RULESET:NAME, share codes, or - for a pasted post.")
]


def rules(ruleset: RulesetName = "", /, *, inputs: Inputs = INPUTS, output: Output = OUTPUT) -> None:
    if ruleset:
        in_force = inputs.loader().rules(ruleset)
        output.show(lambda: rulebook.rules_report(in_force), lambda: rulebook.rules_data(in_force))
    else:
        systems = [ruleset_named(name) for name in ruleset_names()]
        output.show(lambda: rulebook.systems_report(systems), lambda: list(map(rulebook.system_data, systems)))


def parts(
    ruleset: RulesetName,
    word: Annotated[str, Parameter(help="Only the parts that this word describes.")] = "",
    /,
    *,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    loader = inputs.loader()
    in_force = loader.rules(ruleset)
    owner = loader.linked_tables(in_force)
    every = [row for row in rulebook.catalogue(in_force) if in_force.ruleset.can_build(in_force, owner, row)]
    rows = rulebook.described_by(word, every)
    if word and not rows:
        match(word, [row.name for row in every], "part")
    output.show(lambda: rulebook.parts_report(rows), lambda: list(map(rulebook.row_data, rows)))


def new(
    ruleset: RulesetName,
    file: Annotated[Path | None, Parameter(help="Where to write it. Left out, it is printed.")] = None,
    /,
    *,
    example: Annotated[str, Parameter(name="--from", help="The example, file or share code to copy.")] = "",
    inputs: Inputs = INPUTS,
) -> None:
    system, example = ruleset_named(ruleset), example or ruleset_named(ruleset).demo[0]
    reference = example if ":" in example or Path(example).suffix else f"{system.id}:{example}"
    design = only_design(inputs.loader().side(reference))
    if design.rules.ruleset is not system:
        raise Unusable(f"{design.name} is a {design.rules.ruleset.id} design, not a {system.id} one")
    if file is None:
        print(starter(design), end="")
    else:
        write_file(file, starter(design), overwrite=False)
        print(f"Wrote {file}. Edit it, then run: starkeel check {file}")


def designs_in(sides: list[Design | Fleet]) -> list[Design]:
    return [design for side in sides for design in (side.designs if isinstance(side, Fleet) else [side])]


def check(designs: Designs, /, *, inputs: Inputs = INPUTS, output: Output = OUTPUT) -> int:
    loader, status, report = inputs.loader(), 0, list[Block]()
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
        status = max([status, *(_check_muster(side) for side in sides if isinstance(side, Fleet))])
    if report and not output.json:
        output.print(report)
    return status


def _check_muster(fleet: Fleet) -> int:
    try:
        check_fleet(fleet)
    except StarkeelError as error:
        return complain(f"{fleet.name}: {error}", 2 if isinstance(error, Unusable) else 1)
    return 0


def _without(ships: list[Survivor], sides: list[Design | Fleet]) -> list[Design | Fleet]:
    shown = {id(ship.berth) for ship in ships}
    return [
        Fleet(side.name, [berth for berth in side.berths if id(berth) not in shown])
        if isinstance(side, Fleet)
        else side
        for side in sides
    ]


def sheet(
    designs: Designs,
    /,
    *,
    explain: Annotated[bool, Parameter(help="Show what each number is made of.")] = False,
    public: Annotated[bool, Parameter(help="Show only what an enemy could see, and no share code.")] = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    loader = inputs.loader()
    sides = [side for reference in designs for side in load(loader, reference)]
    ships = [ship for side in sides if isinstance(side, Fleet) and not public for ship in condition.worn_ships(side)]
    found = designs_in(_without(ships, sides))
    if not output.json:
        blocks = [*condition.ship_sheets(ships, explain=explain), *sheets.sheets(found, explain=explain, public=public)]
        return output.print(blocks)
    for ship in ships:
        print_json(condition.ship_sheet_data(ship))
    for design in found:
        print_json(sheets.sheet_data(design, public=public))
    return None
