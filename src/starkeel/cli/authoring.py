"""`starkeel ruleset`: the commands for the author of a rule system."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.authoring.checks import CheckResult
from starkeel.cli.notes import ANSWER_IS_NO, as_typed
from starkeel.cli.output import OUTPUT, Output
from starkeel.commands import authoring
from starkeel.core.text.document import Paragraph

ruleset = App(name="ruleset")
Folder = Annotated[Path, Parameter(help="The rule system's folder. Its name is the system's id.")]


@ruleset.command
def new(
    folder: Folder,
    /,
    *,
    start: Annotated[
        str,
        Parameter(
            name="--from",
            help="A rule system to copy, in place of the starter; or a game without code: tenfold, "
            "lanterns, ironwake, a file or a share code.",
        ),
    ] = "",
    no_code: Annotated[
        bool,
        Parameter(name="--no-code", help="Write one file of choices and figures, and no Python."),
    ] = False,
) -> None:
    """Write a small, working rule system to grow into your own."""
    result = authoring.new_ruleset(folder, start=start, no_code=no_code)
    print(f"Wrote {result.file or folder}. Try it, and test it as you change it:")
    if result.file:
        print(f"  {as_typed('ruleset', 'rulebook', folder)}")
    print(f"  {as_typed('demo', result.id, '--ruleset-folder', folder)}")
    print(f"  {as_typed('ruleset', 'test', folder)}")


@ruleset.command
def test(
    folder: Folder,
    /,
    *,
    record: Annotated[
        bool, Parameter(help="Accept the battles as they now go, in playthrough.txt.")
    ] = False,
    output: Output = OUTPUT,
) -> int:
    """Run the checks that every rule system should pass."""

    def print_at_once(check: CheckResult) -> None:
        for block in check.document:
            output.print([block])

    after_each = None if output.json else print_at_once
    result = authoring.check_ruleset(folder, record=record, after_each=after_each)
    output.show_message([Paragraph(result.summary)], result.data())
    return 0 if result.passed else ANSWER_IS_NO


@ruleset.command
def rulebook(folder: Folder, /, *, output: Output = OUTPUT) -> None:
    """Put a game without code into plain sentences, with a code that shares it."""
    output.show(authoring.write_rulebook(folder))


@ruleset.command(name="import")
def import_parts(
    folder: Folder,
    table: Annotated[Path, Parameter(help="A CSV file, or rows pasted into a text file.")],
    /,
    *,
    hulls: Annotated[bool, Parameter(help="The rows are hulls, not parts.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Add a list of parts from a spreadsheet to a game without code."""
    output.show(authoring.import_parts(folder, table, hulls=hulls))
