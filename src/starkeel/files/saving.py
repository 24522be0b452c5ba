"""Writing designs and fleets: one part a line, with the player's comments kept."""

import itertools
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeGuard

import tomlkit

from starkeel.core import limits
from starkeel.core.design import COUNT, Design
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values, peek, typed_key, write_table
from starkeel.core.fleet import Berth, Fleet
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
    alliance = {"alliance": fleet.alliance} if fleet.alliance else {}
    return heading(fleet.rules) | {"name": fleet.name} | alliance | {"ships": ships}


def to_toml(data: Values) -> str:
    return tomlkit.dumps({key: _item(value, top=True) for key, value in data.items()})


def inline(value: Any) -> str:
    """One value as TOML."""
    return str(_item(value).as_string())


def _item(value: Any, *, top: bool = False) -> Any:
    """Inline all the way down, except that a top-level list of tables has a line for each."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{tomlkit.key(k).as_string()} = {inline(v)}" for k, v in value.items())
        return tomlkit.value(f"{{ {pairs} }}" if pairs else "{}")
    if isinstance(value, list):
        items = [inline(each) for each in value]
        if top and any(isinstance(each, Mapping) for each in value):
            return tomlkit.value("[\n" + "".join(f"  {each},\n" for each in items) + "]")
        return tomlkit.value(f"[{', '.join(items)}]")
    return tomlkit.item(value)


def revised(text: str, design: Design, folder: Path | None = None, loader: Loader | None = None) -> str:
    """A design file's text, changed only where it differs from this design."""
    try:
        before = (loader or Loader()).read(parse(text, "", folder))
    except Unusable:
        before = None
    if not isinstance(before, Design) or before.rules.ruleset is not design.rules.ruleset:
        return "".join(line for line in text.splitlines(True) if line.lstrip().startswith("#")) + to_toml(
            design_data(design)
        )
    return amended(text, design_data(before), design_data(design))


def amended(text: str, before: Values, after: Values) -> str:
    """A file's text, which says `before` in its own spelling, changed only where `after` differs."""
    document = tomlkit.parse(parse(text, "").text)
    _amend_table(document, before, after)
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")


def replaced(text: str, before: Fleet, after: Fleet) -> str:
    """The text of the fleet `before`, with the placement of `after`. A line of ships that now differ is split."""
    data, pairs = parse(text, "").data, zip(before.berths, after.berths, strict=True)
    typed = data[typed_key(data, "ships") or ""]
    old = [_known_line(line) for line in (typed if isinstance(typed, list) else [typed])]
    new = []
    for line in old:
        ships = [_placed(line, *pair) for pair in itertools.islice(pairs, peek(COUNT, line))]
        for alike, group in itertools.groupby(ships):
            count, key = len(list(group)), typed_key(line, COUNT.key) or COUNT.key
            new.append(alike if count == len(ships) else alike | {key: count})
    return _loadable(amended(text, {"ships": old}, {"ships": new}))


def _known_line(line: str | Values) -> Values:
    """As a table that starts with a value that no battle changes, by which `amended` will know it."""
    if isinstance(line, str):
        return {"design": line}
    first = next(key for key in line if fold(key) in ("name", "design"))
    return {first: line[first], **line}


def _placed(line: Values, before: Berth, after: Berth) -> dict[str, Any]:
    fields, placed = after.design.rules.ruleset.placement(after.design), dict(line)
    for field in fields:
        if (value := after.placement[field.key]) != before.placement[field.key]:
            key = typed_key(line, field.key) or field.key
            placed[key] = field.write(value)
            if value == field.default:
                del placed[key]
    return placed


def _loadable(text: str) -> str:
    limits.at_most(limits.FILE_BYTES, len(text.encode()), "bytes for a fleet file")
    return text


def save_new_fleet(fleet: Fleet, path: Path) -> None:
    write_file(path, _loadable(to_toml(fleet_data(fleet))), overwrite=False)


def _amend_table(table: Any, before: Values, after: Values) -> None:
    for key in {**before, **after}:
        typed, old, new = typed_key(table, key) or key, before.get(key), after.get(key)
        item = table.get(typed)
        if old == new:
            continue
        if new is None:
            table.pop(typed, None)
        elif isinstance(item, list) and _are_lines(old) and _are_lines(new):
            _amend_lines(item, old, new)
        elif _is_section(item) and isinstance(old, Mapping) and isinstance(new, Mapping) and _has_keys(item, old):
            _amend_table(item, old, new)
        else:
            table[typed] = _item(new, top=True)


def _are_lines(value: Any) -> TypeGuard[list[Values]]:
    return isinstance(value, list) and bool(value) and all(isinstance(each, Mapping) and each for each in value)


def _is_section(item: Any) -> bool:
    return isinstance(item, Mapping) and not isinstance(item, tomlkit.items.InlineTable)


def _has_keys(table: Any, keys: Values) -> bool:
    """A file may go by aliases."""
    return all(typed_key(table, key) for key in keys)


def _amend_lines(lines: Any, before: list[Values], after: list[Values]) -> None:
    """Keep the lines that stay, with their comments. A line is known by its first value, such as its part."""
    from difflib import SequenceMatcher

    def written(line: Values) -> Any:
        return _item(line) if isinstance(lines, tomlkit.items.Array) else line

    old, new = ([repr(next(iter(line.values()))) for line in each] for each in (before, after))
    for kind, start, stop, new_start, new_stop in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
        if kind == "equal":
            for index, line in zip(range(start, stop), after[new_start:new_stop], strict=True):
                if _is_section(lines[index]) and _has_keys(lines[index], before[index]):
                    _amend_table(lines[index], before[index], line)
                elif line != before[index]:
                    lines[index] = written(line)
        else:
            for index in reversed(range(start, stop)):
                del lines[index]
            for line in reversed(after[new_start:new_stop]):
                lines.insert(start, written(line))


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


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"cannot make the folder {folder}: {error.strerror}") from None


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
    except (OSError, ValueError) as error:
        raise Unusable(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None
