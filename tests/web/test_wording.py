"""Every remedy in the project is worded for the pages' controls."""

import ast
from pathlib import Path

import pytest

import starkeel
from starkeel.core.errors import Refused, Remedy, Unusable
from starkeel.web.rendering import to_html, to_posts
from starkeel.web.wording import COMMANDS, CONTROLS, OTHER_INPUTS, message_text

SOURCE = Path(starkeel.__file__).parent
NEVER_IN_PAGES = ("cli", "authoring", "conformance")


def remedies_in_source():
    """The file, command and inputs of each remedy, as far as they are written out."""
    for file in SOURCE.rglob("*.py"):
        text = file.read_text("utf-8")
        if file.relative_to(SOURCE).parts[0] in NEVER_IN_PAGES or "Remedy(" not in text:
            continue
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Remedy":
                given = dict(zip(Remedy._fields, node.args, strict=False))
                given |= {keyword.arg: keyword.value for keyword in node.keywords}
                keys = getattr(given.get("inputs"), "keys", [])
                inputs = [key.value for key in keys if isinstance(key, ast.Constant)]
                command = given.get("command")
                yield file.name, command.value if isinstance(command, ast.Constant) else "", inputs


def test_every_remedy_has_wording():
    remedies = list(remedies_in_source())
    unworded = []
    for file, command, inputs in remedies:
        if not command:
            unworded += [(file, name) for name in inputs if name not in CONTROLS | OTHER_INPUTS]
        elif command not in COMMANDS:
            unworded.append((file, command))
    assert remedies
    assert unworded == [], "add these to web/wording.py"


@pytest.mark.parametrize(
    ("remedy", "advice"),
    [
        (Remedy("To go on", {"allow_illegal": True}), ". To go on, tick “Allow illegal”."),
        (Remedy("To go on", {"mix": False}), ". To go on, leave “Public value” blank."),
        (Remedy("To go on", {"seed": 5}), ". To go on, set “Seed” to 5."),
        (Remedy("To stop it", command="battle end"), ". To stop it, press “End” at its table."),
        (Remedy("To try with fewer", {"workers": None}), ""),
    ],
)
def test_an_error_names_the_control_that_mends_it(remedy, advice):
    assert message_text(Refused("No", remedy=remedy)) == f"No{advice}"


def test_a_page_names_controls_and_a_post_only_keeps_values():
    document = [Remedy("To repeat it", {"seed": 5})]
    assert "To repeat it, set “Seed” to 5." in to_html(document)
    assert "To repeat it: seed 5." in to_posts(document, "text")[0]


def test_a_key_is_put_in_words_but_a_files_name_is_not():
    assert message_text(Unusable("move_to must be a place")) == "move to must be a place"
    assert message_text(Unusable("my_ship.toml is gone")) == "my_ship.toml is gone"
