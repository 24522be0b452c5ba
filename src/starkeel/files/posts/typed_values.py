"""Parts, options and figures as people type them: "2x Heavy Impact Guns (level 3)", "70 m"."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Choice, Field, Flag, Group, Several, Text, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import COUNT, part_options
from starkeel.core.text.words import as_words, fold, join_words, quoted

MOST_WORDS = 60  # of one part with its options

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?"
_WORD = re.compile(
    rf"""(?:{_NUMBER})(?:x|[ ]?[×*]|[ ]x\b)(?![ ]?\d)  # 2x
    | [x×][ ]?(?:{_NUMBER})                            # x2
    | (?<!\w)-\d+ | {_NUMBER}
    | [^\W\d_]+(?:['’-](?!mounted)[^\W\d_]+)* | [^\s_.\-–—"“”+=@\u200b]""",
    re.IGNORECASE | re.VERBOSE,
)
_TIMES = re.compile(r"([\d,.]+) ?[x×*]|[x×] ?([\d,.]+)", re.IGNORECASE)
_BREAKS = {",", ";", "(", ")", "[", "]", "/"}
_FILLERS = {"a", "an", "and", "at", "in", "mounted", "of", "on", "with", ":", *_BREAKS}
_COUNTS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_BRITISH_STEMS = {"armour": "armor", "defenc": "defens", "manoeuvrability": "maneuverability"}
_SHORT_KEYS = {"l": "level", "lv": "level", "lvl": "level", "qty": "count", "quantity": "count"}
_UNITS = {"m": "metre", "meter": "metre", "t": "ton", "tonne": "ton", "%": "per cent"}


class UnknownWordsError(Unusable):
    """The words name nothing in these rules, unlike a known thing with a wrong figure."""


@functools.lru_cache(maxsize=4096)
def stem(typed: str) -> str:
    """The same for a name however it is spaced and capitalized, in the singular or the plural."""
    stems = []
    for word in _WORD.findall(typed.replace("-", " ")):
        singular = re.sub(r"(?<=..)e?s$|(?<=..)e$", "", re.sub("ies$", "y", fold(word)))
        stems.append(_BRITISH_STEMS.get(singular, singular))
    return "".join(stems)


def typed_value(field: Field, typed: str) -> Any:
    """What a file would hold for a value that is typed so. It has been checked."""
    value: Any = typed.strip()
    if isinstance(field, Group):
        value = _table(field, value)
    elif isinstance(field, Several) and isinstance(field.each, Group):
        value = [_table(field.each, value)]
    elif isinstance(field, Several):
        items = re.split(r"[+;]|,(?!\d{3}\b)|\band\b", value.strip("[]()"))
        value = [typed_value(replace(field.each, help=field.help), item) for item in items]
    elif isinstance(field, Whole):
        value = _without_unit(field, value)
    elif isinstance(field, Choice):
        value = value.rstrip(".").strip('"“”')
    field.read(value)
    return value


def _without_unit(field: Field, typed: str) -> str:
    """Only the field's own unit is dropped: 70 km is not taken for 70 m."""
    found = re.fullmatch(rf"([+-]?(?:{_NUMBER})) ?([a-z]*|%)\.?", typed, re.IGNORECASE)
    if not found:
        return typed
    unit = found[2].lower().removesuffix("s")
    unit = _UNITS.get(unit, unit)
    if found[2] and not (len(unit) > 2 and unit in f"{field.key} {field.help}"):
        return typed
    return found[1].replace(",", "")


def _table(group: Group, typed: str) -> dict[str, Any]:
    """Such as "strength 3, focus 2"; or, where a name comes first, "Mara (pilot, gunnery 4)"."""
    first = group.fields[0]
    if isinstance(first, Text) and first.default is REQUIRED:
        name, bracket, rest = typed.partition("(")
        if not bracket:
            raise Unusable(
                f"give each of {as_words(group.key)} a line, "
                f"as a {first.key} and its details in brackets"
            )
        return {first.key: name.strip(), **_options(group.fields[1:], _words(rest), group.key)}
    return _options(group.fields, _words(typed), group.key)


def _words(typed: str) -> list[str]:
    words = _WORD.findall(typed)
    if len(words) > MOST_WORDS:
        raise UnknownWordsError(
            f"this has over {MOST_WORDS} words: give each part a line of its own"
        )
    return words


def _options(fields: Sequence[Field], words: list[str], owner: str) -> dict[str, Any]:
    """The options that the words give, each by its key and value or by a telling value alone."""
    options: dict[str, Any] = {}
    while words:
        found = _keyed_option(fields, words) or _bare_option(fields, words)
        if found:
            field, value, used = found
            if isinstance(field, Several):
                value = [*options.get(field.key, []), value]
            elif field.key in options:
                raise Unusable(f"{as_words(field.key)} is given twice for {owner}")
            options[field.key] = value
        elif words[0].lower() in _FILLERS or stem(words[0]) in map(stem, options):  # "turret mount"
            used = 1
        else:
            keys = join_words([as_words(field.key) for field in fields])
            raise Unusable(f"{quoted(words[0])} is not understood: {owner} takes {keys}")
        words = words[used:]
    return options


def _phrases(words: Sequence[str]) -> list[tuple[str, int]]:
    """Each way to begin with these words, and how many it uses: the longest first."""
    end = next((index for index, word in enumerate(words) if word in _BREAKS), len(words))
    return [(" ".join(words[:used]), used) for used in range(min(end, 6), 0, -1)]


def _single(field: Field) -> Field:
    return field.each if isinstance(field, Several) else field


def _keyed_option(fields: Sequence[Field], words: list[str]) -> tuple[Field, Any, int] | None:
    """Such as "level 3", "mount: turret" or "fire linked"."""
    keys = {stem(field.key): field for field in fields}
    for phrase, used in _phrases(words):
        field = keys.get(stem(_SHORT_KEYS.get(phrase.lower(), phrase)))
        if field is None:
            continue
        if words[used : used + 1] == [":"]:
            used += 1
        refusal = None
        for value, more in _phrases(words[used:]):
            try:
                return field, typed_value(_single(field), value), used + more
            except Unusable as error:
                refusal = error
        if isinstance(field, Flag):
            return field, True, used
        if refusal and words[used][-1].isdigit():
            raise refusal
    return None


def _bare_option(fields: Sequence[Field], words: list[str]) -> tuple[Field, Any, int] | None:
    """Such as "turret", "laser", or a level in Roman numerals."""
    for phrase, used in _phrases(words):
        for field in fields:
            choice = _single(field)
            if not isinstance(choice, Choice) or not any(letter.isalpha() for letter in phrase):
                continue
            names = {stem(name): name for name in choice.options if isinstance(name, str)}
            if stem(phrase) in names:
                return field, names[stem(phrase)], used
            if re.fullmatch("[IVX]+", phrase, re.IGNORECASE) and not names:
                return field, choice.read(phrase), used
    return None


class PartReader:
    """Reads the lines of a list of parts, under some rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.choice = rules.choice(rules.ruleset.sections[0], "part")
        spellings = {
            **self.choice.aliases,
            **{str(name): str(name) for name in self.choice.options},
        }
        self.exact = {
            "".join(_WORD.findall(typed)).lower(): name for typed, name in spellings.items()
        }
        self.stems = {stem(typed): name for typed, name in spellings.items()}
        self.longest = max(len(_WORD.findall(typed.replace("-", " "))) for typed in spellings)

    def parts(self, typed: str) -> list[dict[str, Any]]:
        """One part with its options, or several with commas between them."""
        try:
            return [self._part(typed)]
        except Unusable:
            pieces = re.split(
                r"(?:;|,(?!\d{3}\b))(?![^()]*\))", typed.rstrip(",; "), maxsplit=MOST_WORDS
            )
            if len(pieces) == 1 or not all(map(self.names_one, pieces)):
                raise
        return [self._part(piece) for piece in pieces]

    def is_part(self, typed: str) -> bool:
        return stem(typed) in self.stems

    def names_one(self, typed: str) -> bool:
        return self._name_in(_WORD.findall(typed)[:MOST_WORDS]) is not None

    def _name_in(self, words: list[str]) -> tuple[str, int, int] | None:
        """The longest part's name that begins before any bracket, and where it starts and stops."""
        stems = [stem(word) for word in words]
        outside = words.index("(", 1) if "(" in words[1:] else len(words)
        for length in range(min(self.longest, len(words)), 0, -1):
            for start in range(min(outside, len(words) - length + 1)):
                stop = start + length
                name = self.exact.get("".join(words[start:stop]).lower()) or self.stems.get(
                    "".join(stems[start:stop])
                )
                if name:
                    return name, start, stop
        return None

    def _part(self, typed: str) -> dict[str, Any]:
        words = _words(typed)
        found = self._name_in(words)
        if not found:
            raise UnknownWordsError(f"{quoted(typed.strip())} is not understood")
        part, start, stop = found
        fields = part_options(self.rules, part)
        before = self._counts_named(fields, words[:start])
        after = self._counts_named(fields, words[stop:])

        # A number in front is the count. What one behind means depends on the part.
        if before and before[0].lower() in _COUNTS:
            before[0] = str(_COUNTS.index(before[0].lower()) + 1)
        if before and before[0][0].isdigit():
            before = ["count", *before]
        position = next((index for index, word in enumerate(after) if word not in _FILLERS), None)
        if position is not None and re.fullmatch(_NUMBER, after[position]):
            is_counted = "count" in [*before, *after]
            is_set_apart = position > 0 or re.search(r"\s[-–—=]\s*\d", typed) is not None
            after.insert(position, _meaning_of_number(part, fields, is_counted, is_set_apart))

        line = {"part": part, **_options([*fields, COUNT], [*before, ",", *after], part)}
        for field in fields:
            if field.default is REQUIRED and field.key not in line:
                raise Unusable(f"{part} needs its {as_words(field.key)}: {field.accepts}")
        return line

    def _counts_named(self, fields: Sequence[Field], words: list[str]) -> list[str]:
        """With "count 2" for 2x, and for x2 unless the part has an option that is written so."""
        choices = [
            str(name) for field in fields if isinstance(field, Choice) for name in field.options
        ]
        has_rating = any(_TIMES.fullmatch(name) for name in choices)
        named = []
        for word in words:
            times = _TIMES.fullmatch(word)
            if times and (times[1] or not has_rating):
                named += [",", "count", times[1] or times[2], ","]
            else:
                named.append(word.replace("×", "x"))
        return named


def _meaning_of_number(
    part: str, fields: Sequence[Field], is_counted: bool, is_set_apart: bool
) -> str:
    """The key of a number after a part's name: "Core 4" is a level, and "Stowage 100" a count."""
    level = next((field for field in fields if field.key == "level"), None)
    if level is None:
        return "count"
    if is_set_apart and not is_counted and level.default is not REQUIRED:
        raise Unusable(
            f'the number after {part} may be its level or its count: write it as "level 2" or "x2"'
        )
    return "level"
