"""The rule systems, found by name and loaded only when asked for."""

from pathlib import Path

from starkeel.core.ruleset import Ruleset, ruleset_in
from starkeel.core.words import match

FIRST = "proposed"  # the simplest, for the demo and for examples in messages


def ruleset_names() -> list[str]:
    return sorted(file.parent.name for file in Path(__file__).parent.glob("*/__init__.py"))


def ruleset(name: str) -> Ruleset:
    """The rule system with this id."""
    return ruleset_in(f"{__name__}.{match(name, ruleset_names(), 'rule system')}")
