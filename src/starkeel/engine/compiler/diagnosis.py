"""Numba's pages of complaint, as a place in the rule code and a hint."""

import dis
import linecache
import re
import traceback
from pathlib import Path

from starkeel.engine.compiler.functions import compiling

HINTS = {
    r"generator|yield|closure|\b(any|all|sum)\b": (
        "Write a `for` loop: generators, any, all and sum do not compile."
    ),
    r"NRT|memory management|list\(|[Dd]ict|[Ss]et\(|LIST_|BUILD_": (
        "Make lists before the battle begins."
    ),
    r"unicode|string|FORMAT_": (
        "Text is left out of compiled state: put words to events in `narrate`."
    ),
    r"recurs": "Recursion does not compile: write a loop.",
    r"Cannot unify|Can't unify": "Give a variable, and all that a function returns, one type.",
    r"Unknown attribute": (
        "Compiled state has its numbers, links, properties and methods, but not its text."
    ),
    r"Untyped global": (
        "Call only plain functions and NamedTuples; make dataclasses before the battle."
    ),
}
USUAL_HINT = "Keep to whole numbers, `for` loops, plain functions and the fields of the state."


def diagnose(error: Exception) -> str:
    report = re.sub(r"\x1b\[[0-9;]*m", "", "".join(traceback.format_exception_only(error)))
    innermost = re.split(
        r"Failed in nopython mode pipeline[^\n]*\n|raised a specific error:\s*", report
    )[-1]
    reason = next((line.strip() for line in innermost.splitlines() if line.strip()), "")
    printing = _printing()
    file, line = printing or _place(innermost)
    code = linecache.getline(file, line).strip()
    hint = next((hint for sign, hint in HINTS.items() if re.search(sign, reason)), USUAL_HINT)
    if printing:
        hint = "`print` does not compile. To see what happens, `table.tell` an event."
        return f"{file}, line {line}:\n    {code}\n{hint}"
    return f"{file}, line {line}:\n    {code}\n{hint}\n(Numba says: {reason[:300]})"


def _printing() -> tuple[str, int] | None:
    """A call of `print`. Numba accepts it, and the failure comes only at the end, with no place."""
    for code in (function.__code__ for function in compiling):
        for step in dis.get_instructions(code):
            if (
                step.opname == "LOAD_GLOBAL"
                and step.argval == "print"
                and step.positions
                and step.positions.lineno
            ):
                return code.co_filename, step.positions.lineno
    return None


def _place(report: str) -> tuple[str, int]:
    """The first line of rule code that the report names, or else the last function that was
    tried.
    """
    ours = {Path(function.__code__.co_filename).resolve() for function in compiling}
    for found in re.finditer(r'File "([^"]+)", line (\d+)| at (\S.*?\.py) \((\d+)\)', report):
        file = Path(found[1] or found[3]).resolve()
        if file in ours and file.parent != Path(__file__).resolve().parent:
            return str(file), int(found[2] or found[4])
    code = compiling[-1].__code__
    return code.co_filename, code.co_firstlineno
