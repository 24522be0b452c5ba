"""Saving designs and fleets, with the player's comments kept."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values, read_field, typed_key, write_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.budgets import BUDGET
from starkeel.core.ships.design import COUNT, Design
from starkeel.core.ships.fleet import Berth, Fleet, number_duplicates
from starkeel.core.text.words import fold
from starkeel.files import codes
from starkeel.files.loading import Loader, naming, only_one
from starkeel.files.posts.reading import file_in, remarks
from starkeel.files.toml.source import read_text
from starkeel.files.toml.writing import to_toml
from starkeel.rulesets import is_known, is_same


def heading(rules: Rules) -> dict[str, Any]:
    """A game that its id would not find is written out in full."""
    system = rules.ruleset
    keys = {"ruleset": system.id} if is_known(system) else naming(system)
    return keys | ({"house_rules": rules.house} if rules.house else {})


def design_data(design: Design) -> dict[str, Any]:
    """All of a design as plain data, with its house rules in it."""
    return heading(design.rules) | design.write()


def share_code(design: Design) -> str:
    """Standing orders are the player's secret, and stay out of it."""
    data = design_data(design.but(parts=design.parts))
    data.pop("orders", None)
    return codes.encode(data | naming(design.rules.ruleset))


def fleet_data(fleet: Fleet) -> dict[str, Any]:
    """All of a fleet as plain data, with its designs in it."""
    ships = []
    for berth, count in _runs(fleet):
        counted = write_table([COUNT], {"count": count})
        placement = write_table(fleet.rules.ruleset.placement(berth.design), berth.placement)
        design = berth.design.but(orders=berth.orders).write()
        ships.append({"name": berth.name, **counted, **placement, "design": design})
    return heading(fleet.rules) | _title(fleet) | {"ships": ships}


def side_data(side: Design | Fleet) -> dict[str, Any]:
    return fleet_data(side) if isinstance(side, Fleet) else design_data(side)


def _title(fleet: Fleet) -> dict[str, Any]:
    alliance = {"alliance": fleet.alliance} if fleet.alliance else {}
    return {"name": fleet.name} | alliance | write_table([BUDGET], {"budget": fleet.budget})


def _runs(fleet: Fleet) -> list[tuple[Berth, int]]:
    """Like ships, such as Picket 1 to Picket 9, as one with a count: if they would be numbered the
    same again.
    """
    unnumbered = [
        berth._replace(name=re.sub(r" [0-9]+$", "", berth.name)) for berth in fleet.berths
    ]
    names = [berth.name for berth in fleet.berths]
    renumbered = number_duplicates([berth.name for berth in unnumbered])
    berths = unnumbered if renumbered == names else fleet.berths
    return [(berth, len(list(alike))) for berth, alike in itertools.groupby(berths)]


def revise(text: str, side: Design | Fleet, folder: Path | None = None) -> str:
    """A file's text, changed only where it differs from this design or fleet.

    Where that would not read back the same, the file is written anew, below all of its comments.
    """

    def read(text: str) -> Design | Fleet:
        loader = Loader()
        return only_one([loader.read(source) for source in loader.sources_in(text, "", folder)])

    with contextlib.suppress(Unusable):
        changed = _changed(text, read(text), side)
        if side_data(read(changed)) == side_data(side):
            return changed
    return write_anew(text, side_data(side))


def write_anew(text: str, data: Values) -> str:
    """The data as a file, below all the comments of the text that it replaces."""
    return "".join(f"{comment}\n" for comment in remarks(text)) + to_toml(data)


def _changed(text: str, before: Design | Fleet, after: Design | Fleet) -> str:
    if not is_same(before.rules.ruleset, after.rules.ruleset):
        return text
    if isinstance(before, Design) and isinstance(after, Design):
        return _amended(text, design_data(before), design_data(after))
    if isinstance(before, Fleet) and isinstance(after, Fleet):
        text = _amended(text, _title(before), _title(after))
        if [berth.design for berth in before.berths] == [berth.design for berth in after.berths]:
            return with_placement(text, before, after)
    return text


def _amended(text: str, before: Values, after: Values) -> str:
    # Tomlkit is slow to load, and most commands change no file
    from starkeel.files.amending import amend

    return amend(text, before, after)


def with_placement(text: str, before: Fleet, after: Fleet) -> str:
    """The text of the fleet `before`, with the placement of `after`. A line of ships that now
    differ is split.
    """
    data = file_in(text, "", None).data
    pairs = zip(before.berths, after.berths, strict=True)
    old = _ship_lines(data)
    new = []
    for line in old:
        ships = [_placed(line, *pair) for pair in itertools.islice(pairs, read_field(COUNT, line))]
        for alike, group in itertools.groupby(ships):
            count = len(list(group))
            key = typed_key(line, COUNT.key) or COUNT.key
            new.append(alike if count == len(ships) else alike | {key: count})
    with contextlib.suppress(Unusable):
        changed = _amended(text, {"ships": old}, {"ships": new})
        if _ship_lines(file_in(changed, "", None).data) == new:
            return check_loadable(changed)
    return check_loadable(write_anew(text, data | {typed_key(data, "ships") or "ships": new}))


def _ship_lines(fleet: Values) -> list[Values]:
    typed = fleet[typed_key(fleet, "ships") or ""]
    lines = typed if isinstance(typed, list) else [typed]
    return [_known_line(line) for line in lines]


def _known_line(line: str | Values) -> Values:
    """As a table that starts with a value that no battle changes, by which `amended` will know
    it.
    """
    if isinstance(line, str):
        return {"design": line}
    first = next(key for key in line if fold(key) in ("name", "design"))
    return {first: line[first], **line}


def _placed(line: Values, before: Berth, after: Berth) -> dict[str, Any]:
    fields = after.design.rules.ruleset.placement(after.design)
    placed = dict(line)
    for field in fields:
        value = after.placement[field.key]
        if value != before.placement[field.key]:
            key = typed_key(line, field.key) or field.key
            placed[key] = field.write(value)
            if value == field.default:
                del placed[key]
    return placed


def check_loadable(text: str) -> str:
    limits.at_most(limits.FILE_BYTES, len(text.encode()), "bytes for one file")
    return text


def save_new_fleet(fleet: Fleet, path: Path) -> None:
    write_file(path, check_loadable(to_toml(fleet_data(fleet))), overwrite=False)


def save(side: Design | Fleet, path: str | os.PathLike[str]) -> None:
    """Write a design or fleet. Saving over its file keeps the comments and spelling there."""
    path = Path(path)
    text = (
        revise(read_text(path), side, path.parent) if path.is_file() else to_toml(side_data(side))
    )
    write_file(path, check_loadable(text))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"cannot make the folder {folder}: {error.strerror}") from None


def _taken(path: Path) -> Unusable:
    return Unusable(f"{path} already exists, and is left as it is")


def check_unused(paths: Iterable[Path]) -> None:
    """Refuse before the first of several new files is written."""
    for path in paths:
        if path.exists():
            raise _taken(path)


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """All or nothing: a crash or a full disk leaves the old file as it was."""
    raw = content.encode() if isinstance(content, str) else content
    try:
        target = path.resolve()
        # Not `tempfile`: on Windows it tries name after name where writing is denied.
        draft = target.with_name(f".starkeel-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
            if not overwrite:
                target.touch(exist_ok=False)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise _taken(path) from None
    except (OSError, ValueError) as error:
        raise Unusable(
            f"cannot write {path}: {getattr(error, 'strerror', None) or error}"
        ) from None
