"""Only the command line names its options and commands. Other layers attach a Remedy."""

import ast
import re
from pathlib import Path

import pytest

import starkeel
from starkeel.commands import COMMANDS

SOURCE = Path(starkeel.__file__).parent
NAMES = "|".join(command.name for group in COMMANDS.values() for command in group)
COMMAND_LINE = re.compile(rf"(?<![\w(-])--[a-z][a-z-]+\b(?![:\w-])|\bstarkeel ({NAMES})\b")
EXPORT_FORMAT = "starkeel battle"  # the name that exported games carry
RUNS_NPM = SOURCE / "site/building/pyodide.py"  # the options in it are npm's


def python_strings(source):
    """Every string but the docstrings, which no user sees."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if is_text and id(node) not in docstrings and node.value != EXPORT_FORMAT:
            yield node.value


def texts_in(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".py":
        return python_strings(text)
    return [line for line in text.splitlines() if not line.lstrip().startswith("#")]


@pytest.mark.parametrize(
    ("text", "names_one"),
    [
        ("Use --allow-illegal.", True),
        ("--fleet is for a search", True),
        ("Run: starkeel check FILE", True),
        ("color: var(--ink)", False),
        ("--ink: black", False),
        ("----- cut here", False),
        ("Starkeel checks it", False),
    ],
)
def test_the_pattern(text, names_one):
    assert bool(COMMAND_LINE.search(text)) == names_one


def test_no_text_below_the_command_line_names_an_option_or_a_command():
    found = []
    for file in SOURCE.rglob("*"):
        if file == RUNS_NPM or file.is_relative_to(SOURCE / "cli"):
            continue
        if file.suffix in (".py", ".html", ".toml"):
            name = file.relative_to(SOURCE)
            found += [f"{name}: {text}" for text in texts_in(file) if COMMAND_LINE.search(text)]
    assert not found, "\n".join(found)
