"""The commands for the author of a rule system."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.cli.options import OUTPUT, Output
from starkeel.core.text.document import Paragraph
from starkeel.core.text.words import count_of
from starkeel.rulesets import ruleset

app = App(name="ruleset")
Folder = Annotated[Path, Parameter(help="The rule system's folder. Its name is the system's id.")]


@app.command
def new(
    folder: Folder,
    /,
    *,
    original: Annotated[
        str, Parameter(name="--from", help="A rule system to copy, in place of the starter.")
    ] = "",
) -> None:
    """Write a small, working rule system to grow into your own."""
    from starkeel.authoring.scaffold import scaffold

    scaffold(folder, ruleset(original) if original else None)
    print(f"Wrote {folder}. Try it, and test it as you change it:")
    typed = f'"{folder}"' if " " in str(folder) else folder
    print(f"  starkeel demo {folder.resolve().name} --ruleset-folder {typed}")
    print(f"  starkeel ruleset test {typed}")


@app.command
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
    from starkeel.authoring.examining import examine
    from starkeel.authoring.folders import load_ruleset
    from starkeel.conformance import CHECKS

    results = []
    for result in examine(load_ruleset(folder), record=record):
        results.append(result)
        if not output.json:
            for block in result.document:
                output.print([block])
    failed = sum(result.failure is not None for result in results)
    summary = (
        f"{failed} of {count_of(len(results), 'check')} failed."
        if failed
        else f"All {len(results)} checks pass."
    )
    summary += " The others wait until that is mended." if len(results) < len(CHECKS) else ""
    output.show(
        lambda: [Paragraph(summary)],
        lambda: {"passed": not failed, "checks": [r._asdict() for r in results]},
    )
    return int(failed > 0)
