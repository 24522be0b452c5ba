"""Plain data as TOML, with a line for each part or ship."""

import json
import re
from collections.abc import Mapping
from typing import Any

from starkeel.core.fields import Values


def to_toml(data: Values) -> str:
    return "".join(f"{toml_key(key)} = {spread(value)}\n" for key, value in data.items())


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else inline(name)


def spread(value: Any) -> str:
    """As `inline`, except that a list of tables has a line for each."""
    if isinstance(value, list | tuple) and any(isinstance(each, Mapping) for each in value):
        return "[\n" + "".join(f"  {inline(each)},\n" for each in value) + "]"
    return inline(value)


def inline(value: Any) -> str:
    """One value, on one line."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, bool | str):  # TOML writes these as JSON does, but for one more escape
        return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    return str(value)
