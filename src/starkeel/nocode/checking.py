"""Reading a game's description, and finding the mistakes that no single field shows."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from starkeel import kit
from starkeel.nocode.catalog import SHIP_FIGURES
from starkeel.nocode.fields import WEAPON_KEYS, game_fields
from starkeel.nocode.unused_keys import unused_keys

Path = tuple[str | int, ...]
MOST_FACES = 100  # of the die for the table of critical hits
GOOD_FACES = (("to_hit", "always_hits"), ("to_hit", "double_on"), ("criticals", "on_roll"))
BAD_FACES = (("to_hit", "always_misses"),)
OWN_STATS = ("cost", "hull", "weapons", *SHIP_FIGURES)


def read_game(raw: kit.Values) -> dict[str, Any]:
    """The clean value of every key. A mistake is Unusable, with its path and its remedy."""
    game = kit.read_table(game_fields(raw), raw)
    for mistake in clashes(raw, game):
        raise mistake
    return game


def clashes(raw: kit.Values, game: kit.Values) -> Iterator[kit.Unusable]:
    """The mistakes in a game whose keys can each be read. `game` has their clean values."""
    written = kit.write_table(game_fields(raw), game)
    for mistake in itertools.chain(
        _check_id(game["id"]),
        _check_unused(written),
        _check_names(game),
        _check_bands(game),
        _check_rolls(game),
        _check_criticals(game),
        _check_catalog(game, written),
    ):
        mistake.path = _as_typed(raw, mistake.path)
        yield mistake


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


def _check_id(name: str) -> Iterator[kit.Unusable]:
    if not re.fullmatch(r"[A-Za-z][\w-]+", name):
        yield kit.Unusable(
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


def _check_unused(written: kit.Values) -> Iterator[kit.Unusable]:
    """A figure that did nothing would mislead its author."""
    unused = unused_keys(written)
    for key, path in _written_keys(written):
        if key in unused:
            yield kit.Unusable(
                f"{path[-1]} would do nothing in this game. Take it out, or choose {unused[key]}.",
                *path,
            )


def _check_names(game: kit.Values) -> Iterator[kit.Unusable]:
    """Budgets and the author's stats stand on a sheet beside the stats that every game has."""
    taken = {kit.fold(name) for name in OWN_STATS}
    for section in ("budgets", "stats"):
        for index, row in enumerate(game[section]):
            if kit.fold(row["name"]) in taken:
                yield kit.Unusable(
                    f"ships already have a stat called {row['name']}: choose another name",
                    section,
                    index,
                    "name",
                )
            taken.add(kit.fold(row["name"]))


def _check_bands(game: kit.Values) -> Iterator[kit.Unusable]:
    map_kind = game["movement"]["map"]
    if map_kind == "bands" and not game["bands"]:
        yield kit.Unusable(
            "the game has no range bands. Add a band for each range, from the nearest.",
            "movement",
            "map",
        )
    if map_kind == "plane":
        last_end = 0
        for index, band in enumerate(game["bands"]):
            if (band["up_to"] or 0) <= last_end:
                yield kit.Unusable(
                    f"give {band['name']} an up_to above {last_end}: the distance at which it ends",
                    "bands",
                    index,
                    "up_to",
                )
            else:
                last_end = band["up_to"]


def _check_rolls(game: kit.Values) -> Iterator[kit.Unusable]:
    """A face that the dice cannot show would switch its rule off unnoticed."""
    missiles = game["missiles"]
    if missiles["stopped_on"] > missiles["die"]:
        yield kit.Unusable(
            f"a d{missiles['die']} never shows {missiles['stopped_on']}. "
            "Lower stopped_on, or choose a larger die.",
            "missiles",
            "stopped_on",
        )

    dice = game["to_hit"]["dice"]
    if not dice.count:
        yield kit.Unusable(
            f'a plain {dice} rolls nothing. Write the dice in full, such as "2d6" or "d20", '
            'or choose "automatic" as the method to hit.',
            "to_hit",
            "dice",
        )
        return
    for section, key in GOOD_FACES + BAD_FACES:
        face = game[section][key]
        if face is None:
            continue
        is_high = ((section, key) in GOOD_FACES) != game["to_hit"]["roll_under"]
        if face > dice.highest if is_high else face < dice.lowest:
            yield kit.Unusable(
                f"{key} is {face}, which {dice} never shows. "
                f"Give a number from {dice.lowest} to {dice.highest}: bonuses do not count.",
                section,
                key,
            )


def _check_criticals(game: kit.Values) -> Iterator[kit.Unusable]:
    has_trigger = any(value is not None for value in game["criticals"].values())
    if has_trigger and not game["critical_hits"]:
        yield kit.Unusable(
            "there is no table to roll on. Add each result to the critical hits.",
            "criticals",
        )
    if game["critical_hits"] and not has_trigger:
        yield kit.Unusable(
            "nothing causes these critical hits. Under criticals, give on_roll or on_damage.",
            "critical_hits",
        )
    faces = sum(result["faces"] for result in game["critical_hits"])
    if faces > MOST_FACES:
        yield kit.Unusable(
            f"the table of critical hits has {faces:,} faces, and the limit is {MOST_FACES}",
            "critical_hits",
        )


def _check_catalog(game: kit.Values, written: kit.Values) -> Iterator[kit.Unusable]:
    if not game["hulls"]:
        yield kit.Unusable("the game needs at least one hull: add one to its hulls", "hulls")
    for section in ("hulls", "parts"):
        for index, row in enumerate(written.get(section, ())):
            try:
                with kit.under_key(section, index):
                    check_row(game, row)
            except kit.Unusable as mistake:
                yield mistake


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
