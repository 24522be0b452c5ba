"""A design to start from, with comments that say what else can be written."""

import itertools
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from starkeel.core.errors import Remedy
from starkeel.core.fields import Choice, Field, Group, Several, Text, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design, design_fields, every_option
from starkeel.core.text.document import in_plain_words
from starkeel.files.saving import design_data, heading
from starkeel.files.toml.writing import to_toml

WIDTH = 100


def starter(design: Design, wording: Callable[[Remedy], str] = in_plain_words) -> str:
    """The text of the file. `wording` is how the face in use words a hint."""
    rules = design.rules
    data = design_data(design)
    checking = wording(Remedy("Check it with", command="check", arguments=("THIS-FILE",)))
    listing = wording(Remedy("List them all with", command="parts", arguments=(rules.ruleset.id,)))
    lines = [f"# A design for {rules.ruleset.title}. {checking}".rstrip()]
    lines.append(to_toml(heading(rules)).strip())
    for field in design_fields(rules):
        if field.key == "parts":
            lines += ["", f"# {listing}"] if listing else [""]
            lines += ["# count: how many; 1 if left out", *_comments(_part_options(rules))]
        elif field.key == "notes":
            lines.append("")
        elif field.key != "name":
            lines += ["", *_comments([field])]
        lines += _setting(field, data)
    return "\n".join(lines) + "\n"


def _setting(field: Field, data: Values) -> list[str]:
    """The field's line, or else its default as a comment."""
    if field.key in data:
        return [to_toml({field.key: data[field.key]}).strip()]
    if isinstance(field, Group):
        return [f"# {field.key} = {{ }}"]
    if field.default in (None, "", ()):
        return []
    return ["# " + to_toml({field.key: field.write(field.default)}).strip()]


def _part_options(rules: Rules) -> list[Field]:
    """Each option once, with all of the choices that any part has for it."""
    options = []
    for first, *others in every_option(rules).values():
        if isinstance(first, Choice):
            choices: list[str | int] = []
            for each in (first, *others):
                if isinstance(each, Choice):
                    choices += each.options
            numbers = sorted(choice for choice in choices if isinstance(choice, int))
            first = replace(first, options=list(dict.fromkeys([*numbers, *choices])))
        options.append(first)
    return options


def _single(field: Field) -> Field:
    return field.each if isinstance(field, Several) else field


def _described(field: Field) -> str:
    if isinstance(_single(field), Group):
        return field.help + (
            "; a list of tables with these keys" if isinstance(field, Several) else ""
        )
    if not field.help or isinstance(_single(field), Whole | Text):
        return field.help or field.accepts
    return f"{field.help} ({field.accepts})"


def _comments(fields: Sequence[Field], indent: str = "") -> Iterator[str]:
    """Neighbours with the same description share a line."""
    for description, run in itertools.groupby(fields, _described):
        alike = list(run)
        text = f"{', '.join(field.key for field in alike)}: {description}"
        yield from textwrap.wrap(
            text, WIDTH, initial_indent=f"# {indent}", subsequent_indent=f"# {indent}    "
        )
        for group in map(_single, alike):
            if isinstance(group, Group):
                yield from _comments(group.fields, indent + "  ")
