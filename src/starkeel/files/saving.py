"""Writing designs and fleets: one part a line, with the player's comments kept."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from starkeel.core.design import Design, design_fields
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Values, typed_key, write_table
from starkeel.core.fleet import Fleet
from starkeel.core.rules import Rules
from starkeel.core.words import fold
from starkeel.files import codes
from starkeel.files.loading import Loader
from starkeel.files.source import parse, read_text


def heading(rules: Rules) -> dict[str, Any]:
    return {"ruleset": rules.ruleset.id} | ({"house_rules": rules.house} if rules.house else {})


def design_data(design: Design) -> dict[str, Any]:
    """All of a design as plain data, with its house rules in it."""
    return heading(design.rules) | design.write()


def share_code(design: Design) -> str:
    """Standing orders are the player's secret, and stay out of it."""
    return codes.encode(
        {key: value for key, value in design_data(design.but(parts=design.parts)).items() if key != "orders"}
    )


def fleet_data(fleet: Fleet) -> dict[str, Any]:
    """All of a fleet as plain data, with its designs in it."""
    ruleset, ships = fleet.rules.ruleset, []
    for berth in fleet.berths:
        line = {"name": berth.name, **write_table(ruleset.placement(berth.design), berth.placement)}
        ships.append(line | {"design": berth.design.but(orders=berth.orders).write()})
    return heading(fleet.rules) | {"name": fleet.name} | {"alliance": fleet.alliance} | {"ships": ships}


def to_toml(data: Values) -> str:
    return tomlkit.dumps({key: _item(value, top=True) for key, value in data.items()})


def _item(value: Any, *, top: bool = False) -> Any:
    """Inline all the way down, except that a top-level list of tables has a line for each."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{tomlkit.key(k).as_string()} = {_item(v).as_string()}" for k, v in value.items())
        return tomlkit.value(f"{{ {pairs} }}" if pairs else "{}")
    if isinstance(value, list):
        items = [_item(each).as_string() for each in value]
        if top and any(isinstance(each, Mapping) for each in value):
            return tomlkit.value("[\n" + "".join(f"  {each},\n" for each in items) + "]")
        return tomlkit.value(f"[{', '.join(items)}]")
    return tomlkit.item(value)


def revised(text: str, design: Design, folder: Path | None = None, loader: Loader | None = None) -> str:
    """A design file's text, changed only where it differs from this design."""
    try:
        source = parse(text, "", folder)
        before = (loader or Loader()).read(source)
    except Unusable:
        before = None
    if not isinstance(before, Design) or before.rules.ruleset is not design.rules.ruleset:
        return "".join(line for line in text.splitlines(True) if line.lstrip().startswith("#")) + to_toml(
            design_data(design)
        )
    document = tomlkit.parse(source.text)  # type: ignore[possibly-undefined]
    data, changed = design_data(design), ["house_rules"] * (before.rules != design.rules)
    for field in design_fields(design.rules):
        typed = typed_key(document, field.key)
        if before[field.key] == design[field.key]:
            continue
        if field.key == "parts" and typed and isinstance(document[typed], list) and design["parts"]:
            _revise_lines(document[typed], before["parts"], design["parts"], field)
        else:
            changed.append(field.key)
    for key in changed:
        typed = typed_key(document, key) or key
        if key in data:
            document[typed] = _item(data[key], top=True)
        else:
            document.pop(typed, None)
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")


def _revise_lines(lines: Any, before: tuple[Any, ...], after: tuple[Any, ...], field: Field) -> None:
    """Keep the lines of parts that stay, with their comments."""
    from difflib import SequenceMatcher

    def written(entry: Any) -> Any:
        (data,) = field.write([entry])
        return _item(data) if isinstance(lines, tomlkit.items.Array) else data

    matcher = SequenceMatcher(None, [fold(e.part) for e in before], [fold(e.part) for e in after], False)
    for kind, start, stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        if kind == "equal":
            for index, entry in zip(range(start, stop), after[new_start:new_stop], strict=True):
                if entry != before[index]:
                    lines[index] = written(entry)
        else:
            for index in reversed(range(start, stop)):
                del lines[index]
            for entry in reversed(after[new_start:new_stop]):
                lines.insert(start, written(entry))


def save(thing: Design | Fleet, path: str | os.PathLike[str]) -> None:
    """Write a design or fleet. Saving a design over its file keeps the comments and spelling there."""
    path = Path(path)
    if isinstance(thing, Fleet):
        write_file(path, to_toml(fleet_data(thing)))
    else:
        write_file(
            path,
            revised(read_text(path), thing, path.parent) if path.exists() else to_toml(design_data(thing)),
        )


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """All or nothing: a crash or a full disk leaves the old file as it was."""
    raw = content.encode() if isinstance(content, str) else content
    try:
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".starkeel-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
            if not overwrite:
                target.touch(exist_ok=False)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except FileExistsError:
        raise Unusable(f"{path} already exists, and is left as it is") from None
    except OSError as error:
        raise Unusable(f"cannot write {path}: {error.strerror}") from None
