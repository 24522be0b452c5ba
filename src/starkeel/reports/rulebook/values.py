"""How the rulebook writes a value."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from starkeel.core.text.words import as_words, format_value

SUPPLIED_MARK = "*"
HOUSE_MARK = "†"


def describe_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{as_words(key)} {describe_value(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(describe_value, value))
    if isinstance(value, Enum):
        return as_words(value.name or "")
    return format_value(value)


def capitalize_first(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the capitals of a name such as "FTL"."""
    return text[:1].upper() + text[1:]
