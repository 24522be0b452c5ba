"""Reading designs, fleets and house rules, wherever they come from."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import (
    Field,
    Text,
    Values,
    read_field,
    read_table,
    typed_key,
)
from starkeel.core.rulebook.house_rules import CHOOSE_HOUSE_RULES
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design, design_fields, linked_groups
from starkeel.core.ships.fleet import Berth, Fleet, N, number_duplicates
from starkeel.core.ships.orders import with_orders
from starkeel.core.text.words import fold, join_words, match_name, quoted
from starkeel.files import codes
from starkeel.files.fleet_fields import fleet_fields, ship_fields
from starkeel.files.posts.reading import designs_in, file_in
from starkeel.files.toml.source import Source, read_source, read_text
from starkeel.nocode import CARRIED
from starkeel.rulesets import FIRST, carried_ruleset, is_same, ruleset, ruleset_names

Reference = str | os.PathLike[str]
HEADING = tuple(Field(key, default=None) for key in ("ruleset", CARRIED, "house_rules"))
EXAMPLE_NAME = re.compile(r"([\w -]{2,}):([\w -]*)")  # its rule system, and then its own name
_MANGLED_PATH = re.compile(r"[^=]{1,300}\.(toml|txt)")  # as TOML reads "ships\new.toml"


@dataclass
class Loader:
    """`house_rules` replaces the house rules of all that is loaded, and `linked` (such as an
    empire) those tables.

    With `within`, no file outside that folder is read. What names no house rules comes under the
    `usual` rules, and everything comes under `forced` rules. A file of house rules or a linked
    table is read once, however many designs use it. `notices` gathers words on the lines of posts
    that were passed over.
    """

    house_rules: Reference | Values | None = None
    linked: Mapping[str, Reference | Values] = field(default_factory=dict)
    within: Path | None = None
    usual: Rules | None = None
    forced: Rules | None = None
    notices: list[str] = field(default_factory=list)
    _rules: list[Rules] = field(default_factory=list)
    _houses: dict[tuple[Ruleset, str], Rules] = field(default_factory=dict)
    _tables: dict[tuple[int, str, str], Values] = field(default_factory=dict)

    def load(self, reference: Reference | Values) -> list[Design | Fleet]:
        """What a file, an example such as `proposed:picket`, or a share code holds. A post may hold
        several.
        """
        return [self.read(source) for source in self.sources_of(reference)]

    def sources_of(self, reference: Reference | Values) -> list[Source]:
        """The same, not yet read."""
        return self.sources(reference, self.within or Path())

    def under(self, rules: Rules) -> "Loader":
        """A loader that puts all that it reads under these rules, such as a scenario's."""
        return replace(self, forced=rules)

    def side(self, reference: Reference | Values) -> Design | Fleet:
        return only_one(self.load(reference))

    def pasted(self, text: str, label: str = "the pasted text") -> list[Design | Fleet]:
        """What a post, a typed list or the text of a file holds. It may name no other files."""
        return [self.read(source) for source in self.sources_in(text, label, None)]

    def sources_in(
        self, text: str, label: str, folder: Path | None, inherited: Rules | None = None
    ) -> list[Source]:
        """The files, codes and typed lists in a text, not yet read. `inherited` is their fleet's
        rules.
        """

        def possible_rules(heading: Values) -> list[Rules]:
            return self._possible_rules(Source("", "", dict(heading), folder), inherited)

        inherited = inherited or self.forced
        found = designs_in(text, label, folder, possible_rules)
        self.notices += found.notices
        return found.sources

    def _possible_rules(self, heading: Source, inherited: Rules | None) -> list[Rules]:
        """Those that a typed list may be under. House rules fit only some rule systems."""
        expected = inherited.ruleset if inherited else None
        if "ruleset" in heading.data:
            systems = [_ruleset_of(heading, expected)]
        else:
            systems = [expected] if expected else list(map(ruleset, ruleset_names()))
        possible = []
        refusals = []
        for system in systems:
            try:
                possible.append(self._rules_for(system, heading, inherited))
            except Unusable as error:
                refusals.append(error)
        if not possible:
            raise min(refusals, key=lambda error: "is being used with" in error.message)
        return possible

    def rules(self, name: str) -> Rules:
        """A rule system's rules, under this loader's house rules."""
        return self._rules_for(ruleset(name), Source("", "", {}), None)

    def rules_of(self, source: Source, inherited: Rules | None = None) -> Rules:
        """The rules that a file is under. `inherited` are those of the fleet that names it."""
        inherited = inherited or self.forced
        system = _ruleset_of(source, inherited.ruleset if inherited else None)
        return self._rules_for(system, source, inherited)

    def read(self, source: Source) -> Design | Fleet:
        if typed_key(source.data, "ships"):
            return self._fleet(source)
        return self._design(source, None)

    def linked_tables(self, rules: Rules) -> dict[str, Any]:
        """The clean values of the tables that replace what designs claim."""
        if unknown := self.linked.keys() - linked_groups(rules).keys():
            raise Unusable(
                f"{rules.ruleset.id} designs have no {join_words(sorted(unknown), 'or')}"
            )
        return {
            key: self._table(rules, key, self._given(table)) for key, table in self.linked.items()
        }

    def _given(self, table: Reference | Values) -> Path | Values:
        return table if isinstance(table, Mapping) else self._path(table, self.within or Path())

    def _table(self, rules: Rules, key: str, table: Path | Values) -> Values:
        """A linked table, such as an empire. A file of its own may also have a heading."""
        memo = id(rules), key, str(table)
        if memo not in self._tables:
            group = linked_groups(rules)[key]
            source = _source_of(table)
            labels = {"ruleset", "name", "notes"} - {fold(inner.key) for inner in group.fields}
            with source.located():
                if typed_key(source.data, "ruleset"):
                    _ruleset_of(source, rules.ruleset)
                self._tables[memo] = group.read(
                    {k: v for k, v in source.data.items() if fold(k) not in labels}
                )
        return self._tables[memo]

    def sources(
        self, reference: Reference | Values, folder: Path | None, inherited: Rules | None = None
    ) -> list[Source]:
        """What a reference holds, not yet read. A path starts from `folder`."""
        if isinstance(reference, Mapping):
            return [example_source(reference)]
        if isinstance(reference, str):
            if "\n" in reference and not _MANGLED_PATH.fullmatch(reference):
                return self.sources_in(reference, "the pasted text", None, inherited)
            if codes.holds_code(reference):
                return self.sources_in(reference, "the share code", None)
            if found := EXAMPLE_NAME.fullmatch(reference.replace("\u200b", "").strip()):
                system = ruleset(found[1])
                examples = {**system.scenarios, **system.examples}
                example = match_name(found[2], examples, f"{system.id} example")
                source = example_source(examples[example])
                return [replace(source, label=f"{system.id}:{example}")]
        path = self._path(reference, folder)
        return self.sources_in(read_text(path), str(path), path.parent, inherited)

    def _path(self, reference: Reference, folder: Path | None) -> Path:
        limits.at_most(limits.PATH_LENGTH, len(os.fspath(reference)), "characters in a path")
        if folder is None:
            raise Unusable(f"only a file can name another file, such as {reference}")
        if re.search(r"[\x00-\x1f]", os.fspath(reference)):  # as TOML reads "ships\new.toml"
            raise Unusable(
                f"{quoted(os.fspath(reference))} is not a file's name. "
                "In a file, write / in place of \\."
            )
        path = folder / os.fspath(reference).replace("\\", "/")
        if self.within and not path.resolve().is_relative_to(self.within.resolve()):
            raise Unusable(f"{reference} is outside the workspace")
        return path

    def _rules_for(self, system: Ruleset, source: Source, inherited: Rules | None) -> Rules:
        key = typed_key(source.data, "house_rules")
        if self.forced:
            return self.forced
        if self.house_rules is not None:
            return inherited or self._house(system, self._given(self.house_rules))
        if key is None:
            if inherited:
                return inherited
            if self.usual and self.usual.ruleset is system:
                return self.usual
            return Rules.as_written(system)
        with under_key(key):
            if isinstance(source.data[key], Mapping):
                return self._shared(Rules(system, source.data[key]))
            path = self._path(
                Text("house_rules", longest=limits.TEXT_LENGTH).read(source.data[key]),
                source.folder,
            )
            return self._house(system, path)

    def _house(self, system: Ruleset, table: Path | Values) -> Rules:
        memo = system, str(table)
        if memo not in self._houses:
            source = _source_of(table)
            with source.located():
                # House rules name a game, and fit any copy of it
                if typed_key(source.data, "ruleset"):
                    _ruleset_of(replace(source, data=_for_copy(source.data, system)), system)
                self._houses[memo] = self._shared(Rules(system, source.data))
        return self._houses[memo]

    def _shared(self, rules: Rules) -> Rules:
        """One object for equal rules, so that what is worked out from them is worked out once."""
        if rules not in self._rules:
            self._rules.append(rules)
        return self._rules[self._rules.index(rules)]

    def _design(self, source: Source, inherited: Rules | None) -> Design:
        with source.located():
            if typed_key(source.data, "ships"):
                raise Unusable("this is a fleet, where a design is needed")
            if typed_key(source.data, "sides"):
                raise not_a_side()
            rules = self.rules_of(source, inherited)
            fields = design_fields(rules)
            raw = dict(source.data)
            tables = self.linked_tables(rules)
            for key in linked_groups(rules):
                typed = typed_key(raw, key) or key
                if key not in tables and isinstance(raw.get(typed), str):
                    with under_key(typed):
                        tables[key] = self._table(rules, key, self._path(raw[typed], source.folder))
                if key in tables:
                    raw.pop(typed, None)
            settled = [
                replace(each, default=tables[each.key]) if each.key in tables else each
                for each in fields
            ]
            values = read_table([*HEADING, *settled], raw)
            return Design(rules, {each.key: values[each.key] for each in fields})

    def _fleet(self, source: Source) -> Fleet:
        with source.located():
            rules = self.rules_of(source)
            values = read_table([*HEADING, *fleet_fields(rules.ruleset)], source.data)
            berths: list[Berth] = []
            designs: dict[str, Design] = {}
            for index, line in enumerate(values["ships"]):
                with under_key(typed_key(source.data, "ships") or "", index):
                    berth, count = self._berth(line, source, rules, values["orders"], designs)
                    limits.at_most(limits.SHIPS, len(berths) + count, "ships in a fleet")
                    if berths and berth.design.rules != berths[0].design.rules:
                        pair = f"{berths[0].design.name} and {berth.design.name}"
                        raise Unusable(
                            f"{pair} are under different house rules.", remedy=CHOOSE_HOUSE_RULES
                        )
                    berths += [berth] * count
            if not berths:
                raise Unusable("a fleet needs at least one ship", "ships")
            names = number_duplicates([berth.name for berth in berths])
            named = [berth._replace(name=name) for berth, name in zip(berths, names, strict=True)]
            return Fleet(values["name"] or "Fleet", named, values["alliance"], values["budget"])

    def _berth(
        self, raw: object, fleet: Source, rules: Rules, usual: Values, designs: dict[str, Design]
    ) -> tuple[Berth, int]:
        line = {"design": raw} if isinstance(raw, str) else raw
        if not isinstance(line, Mapping) or not typed_key(line, "design"):
            raise Unusable('a ship is a table, such as { design = "picket.toml", count = 2 }')
        reference = read_field(Field("design"), line)
        memo = repr(reference)
        if memo not in designs:
            with under_key(typed_key(line, "design") or ""):
                designs[memo] = self._design_of_fleet(reference, fleet, rules)
        design = designs[memo]
        values = read_table(ship_fields(design), line)
        orders = design["orders"]
        for changes in (usual, values["orders"]):
            orders = with_orders(rules.ruleset.standing_orders, orders, changes)
        place = {each.key: values[each.key] for each in rules.ruleset.placement(design)}
        return Berth(values["name"] or design.name, design, orders, place), values["count"]

    def _design_of_fleet(self, reference: object, fleet: Source, rules: Rules) -> Design:
        if isinstance(reference, Mapping):
            source = Source("", "", {**naming(rules.ruleset), **reference}, fleet.folder)
        else:
            typed = Text("design", longest=limits.FILE_BYTES).read(reference)
            source, *others = self.sources(typed, fleet.folder, rules)
            if others:
                raise Unusable(f"{source.label} holds several designs: give each a line of its own")
        design = self._design(source, rules)
        if typed_key(fleet.data, "house_rules") and design.rules != rules:
            raise Unusable(
                f"{design.name} has other house rules than its fleet.", remedy=CHOOSE_HOUSE_RULES
            )
        return design


def only_one(found: Sequence[N]) -> N:
    if len(found) != 1:
        raise Unusable(
            f"the post holds {join_words(each.name for each in found)}: paste the code of one"
        )
    return found[0]


def not_a_side() -> Unusable:
    return Unusable("this is a scenario, where a design or a fleet is needed")


def only_design(side: Design | Fleet) -> Design:
    if isinstance(side, Fleet):
        raise Unusable(f"{side.name} is a fleet, where a design is needed")
    return side


def naming(system: Ruleset) -> dict[str, Any]:
    """The keys that lead to a rule system anywhere. For a game without code, they hold the game."""
    game = system.book.get("game")
    return {"ruleset": system.id} | ({CARRIED: game} if game else {})


def example_source(example: Path | Values) -> Source:
    """One of a rule system's `examples`. Those of a game without code are plain data."""
    return read_source(example) if isinstance(example, Path) else Source("", "", dict(example))


def _source_of(table: Path | Values) -> Source:
    if not isinstance(table, Path):
        return Source("", "", dict(table))
    return file_in(read_text(table), str(table), table.parent)


def _for_copy(data: dict[str, Any], system: Ruleset) -> dict[str, Any]:
    named = read_field(Text("ruleset"), data)
    return data | naming(system) if fold(named) == fold(system.id) else data


def _ruleset_of(source: Source, expected: Ruleset | None) -> Ruleset:
    key = typed_key(source.data, "ruleset")
    if key is None:
        raise Unusable(f'say which rules this is for, such as ruleset = "{FIRST}"')
    system = ruleset_of(source.data)
    if expected and not is_same(system, expected):
        raise Unusable(wrong_ruleset(system, expected, "this"), key)
    return expected or system


def ruleset_of(data: Values) -> Ruleset:
    """The rule system that a file's data names, or that it carries."""
    key = typed_key(data, "ruleset") or "ruleset"
    carried = typed_key(data, CARRIED)
    with under_key(key):
        name = Text("ruleset").read(data.get(key))
        if carried is None:
            return ruleset(name)
    with under_key(carried):
        system = carried_ruleset(data[carried])
    if fold(name) != fold(system.id):
        raise Unusable(
            f"this names the {name} rules, and carries those of {system.id}. "
            f"To use {name}, delete its {CARRIED}.",
            key,
        )
    return system


def wrong_ruleset(system: Ruleset, expected: Ruleset, what: str) -> str:
    """Words for something that is for one rule system, where another is in use."""
    if system.id == expected.id:
        return f"{what} is for another game, or another version, that is also called {system.id}"
    return f"{what} is for the {system.id} rules, and is being used with {expected.id}"
