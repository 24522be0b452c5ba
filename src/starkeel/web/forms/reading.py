"""From a submitted form to plain data.

An input is named by how it is to be read and by its path, as in `text:parts/0/count`. A button
named `do` carries a change to the data, such as adding a line.
"""

import json
import re
import tomllib
from collections.abc import Iterable
from typing import Any, Literal
from urllib.parse import quote, unquote

from starkeel.core.errors import Unusable

KeyPath = tuple[str | int, ...]
Reading = Literal["text", "numbers", "dice", "ticked", "toml", "json"]
Verb = Literal["set", "add", "more", "remove"]
DEEPEST = 12
DAMAGED = "the form is damaged: load the page again"


def path_text(path: KeyPath) -> str:
    return "/".join(map(_step_text, path))


def _step_text(step: str | int) -> str:
    """Positions are bare numbers, and so a key that is a number gets a mark."""
    if isinstance(step, int):
        return str(step)
    mark = "'" if step.isdigit() else ""
    return mark + quote(step, safe="")


def input_name(reading: Reading, path: KeyPath) -> str:
    return f"{reading}:{path_text(path)}"


def change(verb: Verb, path: KeyPath, value: object = "") -> str:
    """The value of a `do` button."""
    return f"{verb}:{path_text(path)}:{json.dumps(value)}"


def read_form(items: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """What the inputs hold, after the change of the button that was pressed. A blank input is left
    out.
    """
    data: dict[str, Any] = {}
    try:
        for name, text in sorted(items, key=lambda item: item[0] == "do"):
            if name == "do" and ":" in text:
                verb, place, value = text.split(":", 2)
                _apply(data, verb, _read_path(place), _read_json(value))
            elif ":" in name:
                reading, place = name.split(":", 1)
                path = _read_path(place)
                if text.strip() or isinstance(path[-1], int):
                    _apply(
                        data, "add" if reading == "ticked" else "set", path, _READERS[reading](text)
                    )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unusable(DAMAGED) from None
    return data


def _read_path(place: str) -> KeyPath:
    steps = place.split("/")
    if len(steps) > DEEPEST:
        raise ValueError(place)
    return tuple(map(_read_step, steps))


def _read_step(text: str) -> str | int:
    if text.isdigit():
        return int(text)
    return unquote(text.removeprefix("'"))


def _apply(holder: Any, verb: str, path: KeyPath, value: Any) -> None:
    """Make the lists and tables on the way. A list grows one position at a time."""
    step = path[0]
    rest = path[1:]
    if not isinstance(holder, list if isinstance(step, int) else dict):
        raise TypeError(step)
    place: Any = holder
    blank: object = [] if not rest or isinstance(rest[0], int) else {}
    if isinstance(step, str):
        place.setdefault(step, blank)
    elif step == len(place):
        place.append(blank)
    if rest:
        _apply(place[step], verb, rest, value)
    elif verb == "add":
        place[step].append(value)
    elif verb == "more":
        _add_one_more(place[step], value)
    elif verb == "remove":
        del place[step]
    else:
        place[step] = value


def _add_one_more(lines: list[Any], new: dict[str, Any]) -> None:
    """Raise the count of a line that is just the same, or else add the line."""
    for line in lines:
        texts = {key: str(value) for key, value in line.items()}
        count = texts.pop("count", "1")
        if texts == {key: str(value) for key, value in new.items()} and count.isdecimal():
            line["count"] = int(count) + 1
            return
    lines.append(new)


def _read_numbers(text: str) -> list[str]:
    """Split at commas and spaces, but for "1,000", which could be one number or two and is left to
    be refused.
    """
    return [word for word in re.split(r"[\s;]+|,(?!\d{3}\b)", text.strip("[] ")) if word]


def _read_dice(text: str) -> list[str]:
    """Split at commas, and not at spaces, as "2d6 + 1" is one roll."""
    return [roll.strip() for roll in re.split(r"[,;/]", text) if roll.strip()]


def as_plain_data(value: Any) -> Any:
    """A copy that a form can hold: with lists for tuples, and text for dates."""
    return json.loads(json.dumps(value, default=str))


def _read_toml(text: str) -> Any:
    try:
        return as_plain_data(tomllib.loads(f"value = {text}")["value"])
    except tomllib.TOMLDecodeError:
        return text


def _read_json(text: str) -> Any:
    value = json.loads(text)
    if not _is_plain(value, DEEPEST):
        raise ValueError(text)
    return value


def _is_plain(value: Any, depth: int) -> bool:
    """Could a file hold it?"""
    if isinstance(value, dict):
        value = [*value.keys(), *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(item, depth - 1) for item in value)
    if isinstance(value, str):
        return not re.search("[\ud800-\udfff]", value)  # UTF-8 has no surrogates
    return value is not None


_READERS: dict[str, Any] = {
    "text": str,
    "ticked": str,
    "numbers": _read_numbers,
    "dice": _read_dice,
    "toml": _read_toml,
    "json": _read_json,
}
