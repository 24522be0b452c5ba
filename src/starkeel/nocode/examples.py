"""A game's example ships: its author's, or else some that are made from its hulls and parts."""

import re
from collections import Counter
from typing import Any

from starkeel import kit
from starkeel.nocode.catalog import Hull, Part

MOST_PARTS = 8  # on a ship that is made here
MOST_SHIPS = 50


def example_key(name: str) -> str:
    """What follows the colon in a reference such as `skiffs:heavy-cutter`."""
    return "-".join(re.findall(r"\w+", name.lower())) or "ship"


def keyed(examples: list[kit.Values]) -> dict[str, kit.Values]:
    """The examples by their keys. A key that an earlier one has is given a number."""
    found: dict[str, kit.Values] = {}
    for example in examples:
        key = example_key(example["name"])
        while kit.fold(key) in map(kit.fold, found):
            key += "-2"
        found[key] = example
    return found


def make_examples(rules: kit.Rules) -> list[kit.Values]:
    """A ship on each hull, and then more until every part that fits anywhere is on one."""
    hulls = rules.names(Hull)
    used = Counter[str]()
    examples: list[kit.Values] = []
    laps = 2 * MOST_SHIPS // len(hulls)  # so that a large catalogue takes no long time
    for lap in range(1, laps + 1):
        has_gained = False
        for hull in hulls:
            parts = _outfit(rules, hull, used)
            shows_more = any(not used[part] for part in parts)
            if lap == 1 or (shows_more and len(examples) < MOST_SHIPS):
                has_gained = True
                used.update(parts)
                examples.append(_example(hull if lap == 1 else f"{hull} {lap}", hull, parts))
            if lap > 1 and len(used) == len(rules.names(Part)):
                return examples
        if not has_gained:
            break
    return examples


def _example(name: str, hull: str, parts: list[str]) -> dict[str, Any]:
    lines = [{"part": part, "count": count} for part, count in Counter(parts).items()]
    return {"name": name, "hull": hull, "parts": lines, "notes": "Made by Starkeel, to try."}


def _outfit(rules: kit.Rules, hull: str, used: Counter[str]) -> list[str]:
    """A weapon first, and then whatever fits, beginning with the parts that were least used."""
    parts = sorted(rules.rows(Part), key=lambda part: used[part.name])
    weapons = [part for part in parts if part.damage]
    fitted = _mended(rules, hull, []) or []
    for weapon in weapons[:MOST_PARTS]:
        if armed := _mended(rules, hull, [*fitted, weapon.name]):
            fitted = armed
            break
    for part in parts[: 2 * MOST_PARTS]:
        if part.name not in fitted and len(fitted) < MOST_PARTS:
            fitted = _mended(rules, hull, [*fitted, part.name]) or fitted
    return fitted


def _mended(rules: kit.Rules, hull: str, parts: list[str]) -> list[str] | None:
    """These parts and the few others that they need, or None if that makes no legal ship."""
    for _ in range(4):
        stats = kit.Design.read(rules, {"hull": hull, "parts": parts}).evaluation
        if stats.legal:
            return parts
        helper = _helper(rules, parts, stats)
        if helper is None:
            break
        parts = [*parts, helper]
    return None


def _helper(rules: kit.Rules, parts: list[str], stats: kit.Evaluation) -> str | None:
    """A part that gives what an illegal ship lacks."""
    codes = {error.code for error in stats.errors}
    lacking = set()
    for name in parts:
        part = rules.row(Part, name)
        for needed in part.needs:
            if needed not in parts:
                return needed
        lacking |= {stat for stat, least in part.needs_stats.items() if stats[stat] < least}
    for part in rules.rows(Part):
        gives_room = any(f"over-{budget}" in codes for budget in part.gives)
        raised = [stat for stat, amount in part.stats.items() if amount > 0]
        if gives_room or any(stat in lacking or f"too-little-{stat}" in codes for stat in raised):
            return part.name
    return None
