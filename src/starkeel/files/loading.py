"""Reading designs, fleets and house rules, wherever they come from."""

import itertools
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from starkeel.core import limits
from starkeel.core.design import COUNT, NOTES, Design, design_fields, linked_groups
from starkeel.core.errors import Unusable, under
from starkeel.core.fields import Field, Group, Several, Text, Values, peek, read_table, typed_key
from starkeel.core.fleet import Berth, Fleet, numbered
from starkeel.core.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.words import fold, match, series
from starkeel.files import codes
from starkeel.files.source import Source, parse, read_source, read_text
from starkeel.rulesets import FIRST, ruleset

Reference = str | os.PathLike[str]
HEADING = (Field("ruleset", default=None), Field("house_rules", default=None))
RULESET_LINE = re.compile(r"^[ \t]*ruleset\s*=", re.IGNORECASE | re.MULTILINE)
BLOCK_MARK = re.compile(r"```\w*|\[/?code(?:=\w+)?\]", re.IGNORECASE)
MOST_BLOCKS = 50


@dataclass
class Loader:
    """`house_rules` replaces the house rules of all that is loaded, and `linked` (such as an empire) those tables.

    With `within`, no file outside that folder is read. What names no house rules comes under the `usual` rules.
    """

    house_rules: Reference | None = None
    linked: Mapping[str, Reference] = field(default_factory=dict)
    within: Path | None = None
    usual: Rules | None = None
    _rules: list[Rules] = field(default_factory=list)

    def load(self, reference: Reference) -> list[Design | Fleet]:
        """What a file, an example such as `proposed:picket`, or a share code holds. A post may hold several."""
        return [self.read(source) for source in self._sources(reference, self.within or Path())]

    def side(self, reference: Reference) -> Design | Fleet:
        return only_one(self.load(reference))

    def pasted(self, text: str, label: str = "the pasted text") -> list[Design | Fleet]:
        """What a post with share codes, or the text of a file, holds. It may name no other files."""
        return [self.read(source) for source in _sources_in(text, label, None)]

    def rules(self, name: str) -> Rules:
        """A rule system's rules, under this loader's house rules."""
        return self._rules_for(ruleset(name), Source("", "", {}), None)

    def read(self, source: Source) -> Design | Fleet:
        return self._fleet(source) if typed_key(source.data, "ships") else self._design(source, None)

    def table(self, group: Field, reference: Reference, folder: Path | None = Path()) -> Any:
        """A linked table, such as an empire, from its own file."""
        source = read_source(self._path(reference, folder))
        known = {fold(inner.key) for inner in getattr(group, "fields", ())}
        labels = {"ruleset", "name", "notes"} - known
        with source.located():
            return group.read({key: value for key, value in source.data.items() if fold(key) not in labels})

    def linked_tables(self, rules: Rules) -> dict[str, Any]:
        """The clean values of the tables that replace what designs claim."""
        groups = linked_groups(rules)
        for key in self.linked.keys() - groups.keys():
            raise Unusable(f"{rules.ruleset.id} designs have no {key}")
        return {key: self.table(groups[key], file, self.within or Path()) for key, file in self.linked.items()}

    def _sources(self, reference: Reference, folder: Path | None) -> list[Source]:
        if isinstance(reference, str):
            if codes.holds_code(reference):
                return _sources_in(reference, "the share code", None)
            if found := re.fullmatch(r"([\w -]{2,}):([\w -]*)", reference.strip()):
                system = ruleset(found[1])
                example = match(found[2], system.examples, f"{system.id} example")
                return [replace(read_source(system.examples[example]), label=f"{system.id}:{example}")]
        path = self._path(reference, folder)
        return _sources_in(read_text(path), str(path), path.parent)

    def _path(self, reference: Reference, folder: Path | None) -> Path:
        if folder is None:
            raise Unusable(f"only a file can name another file, such as {reference}")
        path = folder / os.fspath(reference).replace("\\", "/")
        if self.within and ("\0" in str(path) or not path.resolve().is_relative_to(self.within.resolve())):
            raise Unusable(f"{reference} is outside the workspace")
        return path

    def _rules_for(self, system: Ruleset, source: Source, inherited: Rules | None) -> Rules:
        key = typed_key(source.data, "house_rules")
        if self.house_rules is not None:
            return inherited or self._house(system, read_source(self._path(self.house_rules, self.within or Path())))
        if key is None:
            return inherited or (self.usual if self.usual and self.usual.ruleset is system else system.rules)
        with under(key):
            if isinstance(source.data[key], Mapping):
                return self._shared(Rules(system, source.data[key]))
            path = self._path(Text("house_rules", longest=limits.TEXT_LENGTH).read(source.data[key]), source.folder)
            return self._house(system, read_source(path))

    def _house(self, system: Ruleset, source: Source) -> Rules:
        with source.located():
            if typed_key(source.data, "ruleset"):
                _ruleset_of(source, system)
            return self._shared(Rules(system, source.data))

    def _shared(self, rules: Rules) -> Rules:
        """One object for equal rules, so that what is worked out from them is worked out once."""
        if rules not in self._rules:
            self._rules.append(rules)
        return self._rules[self._rules.index(rules)]

    def _design(self, source: Source, inherited: Rules | None) -> Design:
        with source.located():
            if typed_key(source.data, "ships"):
                raise Unusable("this is a fleet, where a design is needed")
            rules = self._rules_for(_ruleset_of(source, inherited.ruleset if inherited else None), source, inherited)
            fields, raw, tables = design_fields(rules), dict(source.data), self.linked_tables(rules)
            for key, group in linked_groups(rules).items():
                typed = typed_key(raw, key) or key
                if key not in tables and isinstance(raw.get(typed), str):
                    with under(typed):
                        tables[key] = self.table(group, raw[typed], source.folder)
                if key in tables:
                    raw[typed] = group.write(tables[key])
            values = read_table([*HEADING, *fields], raw)
            return Design(rules, {each.key: values[each.key] for each in fields})

    def _fleet(self, source: Source) -> Fleet:
        with source.located():
            rules = self._rules_for(_ruleset_of(source, None), source, None)
            values = read_table([*HEADING, *fleet_fields(rules.ruleset)], source.data)
            berths, designs = list[Berth](), dict[str, Design]()
            for index, line in enumerate(values["ships"]):
                with under(typed_key(source.data, "ships") or "", index):
                    berth, count = self._berth(line, source, rules, values["orders"], designs)
                    limits.at_most(limits.SHIPS, len(berths) + count, "ships in a fleet")
                    berths += [berth] * count
            if not berths:
                raise Unusable("a fleet needs at least one ship", "ships")
            names = numbered([berth.name for berth in berths])
            named = [berth._replace(name=name) for berth, name in zip(berths, names, strict=True)]
            return Fleet(values["name"], named, values["alliance"])

    def _berth(
        self, raw: object, fleet: Source, rules: Rules, usual: Values, designs: dict[str, Design]
    ) -> tuple[Berth, int]:
        line = {"design": raw} if isinstance(raw, str) else raw
        if not isinstance(line, Mapping) or not typed_key(line, "design"):
            raise Unusable('a ship is a table, such as { design = "picket.toml", count = 2 }')
        reference = peek(Field("design"), line)
        if repr(reference) not in designs:
            with under(typed_key(line, "design") or ""):
                designs[repr(reference)] = self._design_of_fleet(reference, fleet, rules)
        design = designs[repr(reference)]
        values = read_table(ship_fields(design), line)
        given = {k: v for layer in (usual, values["orders"]) for k, v in layer.items() if v is not None}
        place = {each.key: values[each.key] for each in rules.ruleset.placement(design)}
        return Berth(values["name"] or design.name, design, design["orders"] | given, place), values["count"]

    def _design_of_fleet(self, reference: object, fleet: Source, rules: Rules) -> Design:
        if isinstance(reference, Mapping):
            source = Source("", "", {"ruleset": rules.ruleset.id, **reference}, fleet.folder)
        else:
            source = self._sources(Text("design", longest=limits.FILE_BYTES).read(reference), fleet.folder)[0]
        design = self._design(source, rules)
        if typed_key(fleet.data, "house_rules") and design.rules != rules:
            raise Unusable(f"{design.name} has other house rules than its fleet. Choose with --house-rules.")
        return design


def fleet_fields(system: Ruleset) -> list[Field]:
    """The keys of a fleet, after its heading. Those of each of its `ships` depend on the design."""
    return [
        Text("name", "what the fleet is called", default="Fleet"),
        Text("alliance", "fleets that name the same one fight together", default=""),
        Several("ships", each=Field("ships")),
        _orders(system, "standing orders, in place of the designs’ own"),
        NOTES,
    ]


def ship_fields(design: Design) -> list[Field]:
    """The keys of one line of a fleet."""
    system = design.rules.ruleset
    orders = _orders(system, "for these ships alone")
    return [Field("design"), Text("name", default=""), COUNT, *system.placement(design), orders, NOTES]


def _orders(system: Ruleset, help: str) -> Group:
    return Group("orders", help, fields=system.order_changes, default=read_table(system.order_changes, {}))


def only_one(found: list[Design | Fleet]) -> Design | Fleet:
    if len(found) != 1:
        raise Unusable(f"the post holds {series(each.name for each in found)}: paste the code of one")
    return found[0]


def only_design(side: Design | Fleet) -> Design:
    if isinstance(side, Fleet):
        raise Unusable(f"{side.name} is a fleet, where a design is needed")
    return side


def _sources_in(text: str, label: str, folder: Path | None) -> list[Source]:
    """A file as such; failing that, the files in its code blocks, or the share codes in it."""
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    try:
        return [parse(text, label, folder)]
    except Unusable:
        blocks = _files_in_blocks(text)
        if not blocks and (not codes.holds_code(text) or RULESET_LINE.search(text)):
            raise
    if blocks:
        return [parse(block, label, folder) for block in blocks]
    return [Source(label, "", data) for data in codes.decode_all(text)]


def _files_in_blocks(text: str) -> list[str]:
    """Each has an empty line for every line of the post above it, so that messages give the post's line numbers."""
    pieces = BLOCK_MARK.split(text)
    above = [0, *itertools.accumulate(piece.count("\n") for piece in pieces)]
    files = [place for place in range(1, len(pieces), 2) if RULESET_LINE.search(pieces[place])]
    limits.at_most(MOST_BLOCKS, len(files), "designs and fleets in one post")
    return ["\n" * above[place] + pieces[place] for place in files]


def _ruleset_of(source: Source, expected: Ruleset | None) -> Ruleset:
    key = typed_key(source.data, "ruleset")
    if key is None:
        raise Unusable(f'say which rules this is for, such as ruleset = "{FIRST}"')
    with under(key):
        system = ruleset(Text("ruleset").read(source.data[key]))
        if expected and system is not expected:
            raise Unusable(f"this is for the {system.id} rules, and is being used with {expected.id}")
    return system
