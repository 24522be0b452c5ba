"""Reading a game's description, and finding the mistakes that no single field shows."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from starkeel import kit
from starkeel.nocode.catalog import SHIP_FIGURES
from starkeel.nocode.fields import WEAPON_KEYS, game_fields, unused_keys

Path = tuple[str | int, ...]
MOST_FACES = 100  # of the die for the table of critical hits
OWN_STATS = ("cost", "hull", "weapons", *SHIP_FIGURES)


def read_game(raw: kit.Values) -> dict[str, Any]:
    """The clean value of every key. A mistake is Unusable, with its path and its remedy."""
    fields = game_fields(raw)
    game = kit.read_table(fields, raw)
    written = kit.write_table(fields, game)
    try:
        _check_id(game["id"])
        _check_unused(written)
        _check_names(game)
        _check_bands(game)
        _check_criticals(game)
        _check_catalog(game, written)
    except kit.Unusable as error:
        error.path = _as_typed(raw, error.path)
        raise
    return game


def _as_typed(raw: Any, path: Path) -> Path:
    """A path with its keys spelled as the author spelled them, so that its line can be found."""
    typed: list[str | int] = []
    for key in path:
        found = kit.typed_key(raw, key) if isinstance(key, str) else key
        if found is None:
            break
        typed.append(found)
        raw = raw[found]
    return tuple(typed)


def _check_id(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][\w-]+", name):
        raise kit.Unusable(
            'id must be one word of two or more letters, digits, - and _, such as "skiffs"', "id"
        )


def _written_keys(written: kit.Values) -> Iterator[tuple[str, Path]]:
    """Each key that is not at its default, as `unused_keys` names it, and its path."""
    for section, value in written.items():
        yield section, (section,)
        if isinstance(value, Mapping):
            for key in value:
                yield f"{section}.{key}", (section, key)
        elif isinstance(value, list):
            for index, row in enumerate(value):
                for key in row:
                    yield f"{section}.{key}", (section, index, key)


def _check_unused(written: kit.Values) -> None:
    """A figure that did nothing would mislead its author."""
    unused = unused_keys(written)
    for key, path in _written_keys(written):
        if key in unused:
            raise kit.Unusable(
                f"{path[-1]} would do nothing in this game. Take it out, or choose {unused[key]}.",
                *path,
            )


def _check_names(game: kit.Values) -> None:
    """Budgets and the author's stats stand on a sheet beside the stats that every game has."""
    taken = {kit.fold(name) for name in OWN_STATS}
    for section in ("budgets", "stats"):
        for index, row in enumerate(game[section]):
            if kit.fold(row["name"]) in taken:
                raise kit.Unusable(
                    f"ships already have a stat called {row['name']}: choose another name",
                    section,
                    index,
                    "name",
                )
            taken.add(kit.fold(row["name"]))


def _check_bands(game: kit.Values) -> None:
    map_kind = game["movement"]["map"]
    if map_kind == "bands" and not game["bands"]:
        raise kit.Unusable(
            "the game has no range bands. Add a band for each range, from the nearest.",
            "movement",
            "map",
        )
    if map_kind == "plane":
        last_end = 0
        for index, band in enumerate(game["bands"]):
            if (band["up_to"] or 0) <= last_end:
                raise kit.Unusable(
                    f"give {band['name']} an up_to above {last_end}: the distance at which it ends",
                    "bands",
                    index,
                    "up_to",
                )
            last_end = band["up_to"]


def _check_criticals(game: kit.Values) -> None:
    has_trigger = any(value is not None for value in game["criticals"].values())
    if has_trigger and not game["critical_hits"]:
        raise kit.Unusable(
            "there is no table to roll on. Add each result to the critical hits.",
            "criticals",
        )
    if game["critical_hits"] and not has_trigger:
        raise kit.Unusable(
            "nothing causes these critical hits. Under criticals, give on_roll or on_damage.",
            "critical_hits",
        )
    with kit.under_key("critical_hits"):
        faces = sum(result["faces"] for result in game["critical_hits"])
        kit.limits.at_most(MOST_FACES, faces, "faces in the table of critical hits")


def _check_catalog(game: kit.Values, written: kit.Values) -> None:
    if not game["hulls"]:
        raise kit.Unusable("the game needs at least one hull: add one to its hulls", "hulls")
    for section in ("hulls", "parts"):
        for index, row in enumerate(written.get(section, ())):
            with kit.under_key(section, index):
                check_row(game, row)


def check_row(game: kit.Values, row: kit.Values) -> None:
    """Check one hull or part, given as the keys that it sets."""
    name = row["name"]
    if name in row.get("excludes", ()):
        raise kit.Unusable(
            f"{name} excludes itself. To allow only one, give it a limit of 1.", "excludes"
        )
    if "damage" not in row:
        for key in WEAPON_KEYS:
            if key in row:
                advice = "To help all of a ship's weapons, use accuracy." if key == "to_hit" else ""
                raise kit.Unusable(
                    f"{name} has {key} but no damage. Give it some, or take {key} out. "
                    f"{advice}".strip(),
                    key,
                )
        return
    to_hit = game["to_hit"]
    needs_number = to_hit["method"] in ("roll", "pool") and to_hit["number"] is None
    if needs_number and "hits_on" not in row:
        raise kit.Unusable(
            f"nothing says what {name} must roll to hit. Give it hits_on, or give the game a "
            "number to hit: 0, if the roll need only reach the target's evasion.",
            "hits_on",
        )
    if game["movement"]["map"] == "plane" and not game["bands"] and "range" not in row:
        raise kit.Unusable(f"{name} needs a range, unless the game has range bands", "range")
