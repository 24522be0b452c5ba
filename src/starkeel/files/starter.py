"""A design to start from, with comments that say what else can be written."""

import textwrap
from collections.abc import Iterator, Sequence

from starkeel.core.design import Design, design_fields, every_option
from starkeel.core.fields import Field, Group, Several, Whole
from starkeel.files.saving import design_data
from starkeel.files.writing import to_toml


def starter(design: Design) -> str:
    rules, data = design.rules, design_data(design)
    system = rules.ruleset
    lines = [f"# A design for {system.title}. Check it with: starkeel check THIS-FILE"]
    lines += to_toml({key: data[key] for key in ("ruleset", "house_rules") if key in data}).splitlines()
    for field in design_fields(rules):
        if field.key == "parts":
            lines += [
                "",
                f"# List them all with: starkeel parts {system.id}",
                "# count: how many; 1 if left out",
            ]
            lines += _comments(list(every_option(rules).values()))
        elif field.key == "notes":
            lines.append("")
        elif field.key != "name":
            lines += ["", *_comments([field])]
        if field.key in data:
            lines += to_toml({field.key: data[field.key]}).splitlines()
        elif isinstance(field, Group):
            lines.append(f"# {field.key} = {{ }}")
        elif field.default not in (None, "", ()):
            lines.append("# " + to_toml({field.key: field.write(field.default)}).strip())
    return "\n".join(lines) + "\n"


def _is_number(field: Field) -> bool:
    return isinstance(field.each if isinstance(field, Several) else field, Whole)


def _comments(fields: Sequence[Field], indent: str = "") -> Iterator[str]:
    for field in fields:
        accepts = "" if isinstance(field, Group) or (field.help and _is_number(field)) else field.accepts
        text = f"{field.key}: " + (f"{field.help} ({accepts})" if field.help and accepts else field.help or accepts)
        yield from textwrap.wrap(text, 100, initial_indent=f"# {indent}", subsequent_indent=f"# {indent}    ")
        if isinstance(field, Group):
            yield from _comments(field.fields, indent + "  ")
