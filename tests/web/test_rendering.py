"""Other parts word their messages for the command line, and the web rewords them by their text."""

import ast
import re
from pathlib import Path

import pytest

import starkeel
from starkeel.referee.exports import FORMAT
from starkeel.web.rendering import REWORDED, reworded

SOURCE = Path(starkeel.__file__).parent
OWN_WORDS = ("cli", "web", "authoring", "conformance")  # their messages are never reworded
COMMAND = re.compile(r"(?<![\w(-])--[a-z][\w-]+|\bstarkeel [a-z]+")
NOT_FOR_PAGES = (
    "--ruleset-folder",  # it is an option of `serve` too
    # No page leads to these
    *("--ship", "--risk-lives", "--cluster", "--minimize", "--require", "--published"),
    *("starkeel battle export", "starkeel rules RULESET"),
    *("starkeel balance", "starkeel check", "starkeel parts"),  # comments in files
)


def texts_in(node):
    """Each string, with a 7 for each value that is filled in. Docstrings are left out."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


@pytest.fixture(scope="module")
def messages():
    """Those that name a command or an option."""
    files = [
        file for file in SOURCE.rglob("*.py") if file.relative_to(SOURCE).parts[0] not in OWN_WORDS
    ]
    texts = (text for file in files for text in texts_in(ast.parse(file.read_bytes())))
    return [text for text in texts if COMMAND.search(text) and text != FORMAT]


@pytest.mark.parametrize("pattern", REWORDED)
def test_each_rewording_still_has_its_message(messages, pattern):
    assert any(re.search(pattern, message) for message in messages)


def test_no_message_that_reaches_a_page_sends_its_reader_to_the_command_line(messages):
    left = [
        reworded(message)
        for message in messages
        if not any(words in message for words in NOT_FOR_PAGES)
    ]
    assert list(filter(COMMAND.search, left)) == []
