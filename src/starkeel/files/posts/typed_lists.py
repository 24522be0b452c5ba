"""A design as players post it: `Length: 70m` and `2x Medium Energy Cannon`, a line for each."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Group, Several, Text, Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import design_fields
from starkeel.core.text.words import as_words, fold, join_words, nearest, quoted
from starkeel.files.posts.messages import MessageLine, is_markup
from starkeel.files.posts.typed_values import PartReader, UnknownWordsError, stem, typed_value
from starkeel.rulesets import ruleset, ruleset_names

_BULLET = re.compile(
    r"(?:[\s>\u200b]|[-*+]\s|-(?=\w)|[•·◦▪‣–—]|\[\*\]|\[li\]|\d{1,3}[.)]\s)*+", re.IGNORECASE
)
_EMPHASIS = re.compile(
    r"\*\*|__|\[/?(?:[biu]|li|list|size|color)(?:=[^\]]{1,20})?\]", re.IGNORECASE
)
_OUTER_EMPHASIS = re.compile(
    rf"^(?:(?:{_EMPHASIS.pattern}) ?){{1,4}}|(?:{_EMPHASIS.pattern}){{1,4}}$", re.IGNORECASE
)
_COUNT = re.compile(r"^\d+ ?[x×]|\b[x×] ?\d+$", re.IGNORECASE)
_PAIR = re.compile(r"([^:=]{1,60})[:=](.*)|([^\d:=]{1,60}\s)([+-]?\d.*)")
_HEADING_KEYS = {
    "ruleset": "ruleset",
    "rules": "ruleset",
    "rulesystem": "ruleset",
    "houserules": "house_rules",
}
_OTHER_KEYS = {"ship": "name", "ship name": "name", "design": "name", "description": "notes"}
_SECTIONS = (
    "parts",
    "weapons",
    "armament",
    "defenses",
    "equipment",
    "modules",
    "systems",
    "components",
    "armor",
    "other",
)
_ENOUGH_FAULTS = 50  # to tell that a list is not for some rule system

Path = tuple[str, ...]  # the keys that lead to a field


class _Item(NamedTuple):
    """A line without its bullet and markup. If it is no `key: value`, its key is empty."""

    line: MessageLine
    text: str
    key: str
    value: str
    may_be_talk: bool


def read_lists(
    lines: Sequence[MessageLine], label: str, possible_rules: Callable[[Values], list[Rules]]
) -> tuple[list[dict[str, Any]], list[MessageLine]]:
    """The data of each design, as its file would have it, and the lines that were passed over."""
    limits.at_most(limits.LINES, len(lines), f"lines in {label}")
    items = list(_items(lines))

    # Take out the lines that say which rules it is under.
    heading: dict[str, str] = {}
    body = []
    candidates = None
    for item in items:
        key = _HEADING_KEYS.get(fold(item.key))
        if key is None:
            body.append(item)
            continue
        try:
            value = _system_named(item.value) if key == "ruleset" else item.value
            if heading.setdefault(key, value) != value:
                raise Unusable(f"{as_words(key)} is given twice")
            candidates = possible_rules(heading)
        except Unusable as error:
            raise _at(error, label, item.line) from None

    # Read the rest under each rule system, and keep the one that makes most of it.
    readings = [_Reading(rules, body) for rules in candidates or possible_rules(heading)]
    best = max(readings, key=_Reading.merit)
    if not best.recognized and not heading:
        raise Unusable(
            f"{label} holds no design: "
            "it has neither a share code nor a ruleset line, and lists no part"
        )
    if best.faults:
        item, fault = best.faults[0]
        raise _at(best.explained(item, fault), label, item.line)
    rivals = [reading.rules.ruleset.id for reading in readings if reading.merit() == best.merit()]
    if len(rivals) > 1:
        fault = Unusable(
            f"this could be for {join_words(rivals, 'or')}. "
            f'Say which, in a line such as "Rules: {rivals[0]}"'
        )
        raise _at(fault, label, None)
    limits.at_most(limits.POSTED, len(best.designs), "designs in one post")
    heading["ruleset"] = best.rules.ruleset.id
    return [heading | design for design in best.designs], best.talk


def _system_named(typed: str) -> str:
    """A rule system's id, where its title is typed."""
    titles = {fold(ruleset(name).title): name for name in ruleset_names()}
    return titles.get(fold(typed), typed)


def _at(error: Unusable, label: str, line: MessageLine | None) -> Unusable:
    if not error.file:
        error.file = label
        error.line = line.number if line else 0
    return error


def _items(lines: Sequence[MessageLine]) -> Iterator[_Item]:
    has_block = any(line.block for line in lines)
    for line in lines:
        text = line.text.removeprefix("\ufeff")
        bullet = _BULLET.match(text)
        text = _EMPHASIS.sub("", text[bullet.end() if bullet else 0 :]).strip()
        if is_markup(line) or not text.strip("-=_*─ "):
            continue
        pair = _PAIR.fullmatch(text)
        key = (pair[1] or pair[3]).strip() if pair else ""
        value = (pair[2] or pair[4] or "").strip() if pair else ""
        if "=" in text[: len(key) + 2]:  # as in a file
            value = value.strip('"“”')
        elif pair and pair[1]:  # a name or a note keeps any markup inside it
            value = _OUTER_EMPHASIS.sub("", line.text.partition(":")[2].strip())
        is_aside = (has_block and not line.block) or line.is_stamp
        yield _Item(
            line, text, key, value, text.startswith("#") or (is_aside and not _COUNT.search(text))
        )


def _possible_title(items: Sequence[_Item]) -> _Item | None:
    """A first line that stands out in bold type, in a list that gives no name."""
    name_keys = {"name", *(typed for typed, key in _OTHER_KEYS.items() if key == "name")}
    if not items or any(each.key.lower() in name_keys for each in items):
        return None
    first = items[0]
    if first.may_be_talk or ":" in first.text or _COUNT.search(first.text):
        return None
    stands_out = _is_emphasized(first) and not all(map(_is_emphasized, items))
    return first if stands_out else None


def _is_emphasized(item: _Item) -> bool:
    return bool(_EMPHASIS.match(item.line.text.strip()))


def _fields_by_key(fields: Sequence[Field], above: Path = ()) -> dict[str, tuple[Path, Field]]:
    """Those inside tables too, where their keys are free: "Strength: 3" needs no "Traits"."""
    found: dict[str, tuple[Path, Field]] = {}
    for field in fields:
        if isinstance(field, Group):
            found |= _fields_by_key(field.fields, (*above, field.key))
    return found | {stem(field.key): ((*above, field.key), field) for field in fields}


class _Reading:
    """What the lines say under one set of rules."""

    def __init__(self, rules: Rules, items: Sequence[_Item]) -> None:
        self.rules = rules
        self.parts = PartReader(rules)
        self.fields = _fields_by_key(
            [field for field in design_fields(rules) if field.key != "parts"]
        )
        self.fields = {
            stem(typed): self.fields[stem(key)] for typed, key in _OTHER_KEYS.items()
        } | self.fields
        groups = [row.group for row in rules.rows(rules.ruleset.sections[0]) if row.group]
        tables = [field.key for _, field in self.fields.values() if isinstance(field, Group)]
        self.sections = {stem(name) for name in [*_SECTIONS, *groups, *tables]}

        self.designs: list[dict[str, Any]] = [{}]
        self.faults: list[tuple[_Item, Unusable]] = []
        self.talk: list[MessageLine] = []
        self.recognized = 0  # lines that name something of these rules, rightly or not
        title = _possible_title(items)
        for item in items:
            try:
                self._read(item)
                self.recognized += 1
            except Unusable as error:
                if item is title and isinstance(error, UnknownWordsError):
                    self.designs[0]["name"] = item.text
                else:
                    self._refuse(item, error)
            if len(self.faults) > _ENOUGH_FAULTS:
                break

    def merit(self) -> tuple[int, int]:
        return self.recognized, -len(self.faults)

    def _refuse(self, item: _Item, error: Unusable) -> None:
        is_unknown = isinstance(error, UnknownWordsError)
        is_sentence = not item.key and len(item.text.split()) > 5  # that happens to name a part
        if item.may_be_talk and (is_unknown or is_sentence or item.line.is_stamp):
            self.talk.append(item.line)
            return
        self.faults.append((item, error))
        if not is_unknown and not is_sentence:
            self.recognized += 1

    def _read(self, item: _Item) -> None:
        if item.text.startswith("#"):
            raise UnknownWordsError("this is a remark")
        key = stem(item.key)
        if key in self.sections and not item.value:
            return
        if key in self.fields:
            try:
                self._set(*self.fields[key], item.value)
                return
            except Unusable:
                # "Armor: Standard Armor" and "Ram: 2" are about a part instead.
                is_heading = key in self.sections and self.parts.names_one(item.value)
                if not is_heading and not self.parts.names_one(item.text):
                    raise
        if key in self.sections and ":" in item.text and self.parts.names_one(item.value):
            self._add(item.value)
        elif stem(item.text) not in self.sections or self.parts.is_part(item.text):
            self._add(item.text)

    def _add(self, typed: str) -> None:
        parts = self.parts.parts(_EMPHASIS.sub("", typed).partition(" # ")[0])
        self.designs[-1].setdefault("parts", []).extend(parts)

    def _set(self, path: Path, field: Field, typed: str) -> None:
        names_file = isinstance(field, Group) and field.linked and re.search(r"\.\w+$", typed)
        value = typed if names_file else typed_value(field, typed)
        if (
            path == ("name",)
            and list(self.designs[-1])[:1] == ["name"]
            and len(self.designs[-1]) > 1
        ):
            self.designs.append({})  # each design begins with its name
        _put(self.designs[-1], path, value, field)

    def explained(self, item: _Item, fault: Unusable) -> Unusable:
        """With a hint, which takes too long to find for every line under every rule system."""
        if not isinstance(fault, UnknownWordsError) or "not understood" not in fault.message:
            return fault
        keys = [as_words(field.key) for _, field in self.fields.values()]
        typed = item.key if ":" in item.text else re.sub(r"\(.*|[x×]? ?\d+ ?[x×]?", "", item.text)
        close = nearest(
            typed, {fold(name): name for name in [*map(str, self.parts.choice.options), *keys]}
        )
        if close:
            return Unusable(
                f"{fault.message}. Did you mean {join_words(map(quoted, close), 'or')}?"
            )
        advice = (
            'Write a part as "2x Part", a name as "Name: Wasp", and a remark after "Notes:" or #.'
        )
        return Unusable(f"{fault.message} under the {self.rules.ruleset.id} rules. {advice}")


def _put(table: dict[str, Any], path: Path, value: Any, field: Field) -> None:
    """Set a value inside a design's tables. Notes, lists and tables may take several lines."""
    key = path[0]
    if len(path) > 1 and isinstance(table.setdefault(key, {}), dict):
        _put(table[key], path[1:], value, field)
    elif key not in table:
        table[key] = value
    elif isinstance(field, Text) and key == "notes":
        table[key] += "\n" + value
    elif isinstance(field, Several) and isinstance(field.each, Group):
        table[key] += value
    elif (
        isinstance(table[key], dict)
        and isinstance(value, dict)
        and not table[key].keys() & value.keys()
    ):
        table[key] |= value
    else:
        raise Unusable(f"{as_words(key)} is given twice")
