"""Fire in words: who hit whom, with what, and for how much."""

import re
from collections.abc import Sequence
from enum import IntEnum

from starkeel.core.text.words import count_of, join_words
from starkeel.engine.deeds import KnownShip
from starkeel.reports.story.names import count_ships, kind_of, plural
from starkeel.reports.story.rounds import Volley

PROJECTILE = re.compile(r"\b(missile|torpedo|rocket|bomb)(?:e?s)?\b", re.IGNORECASE)


class Detail(IntEnum):
    """What one sentence covers."""

    EACH_KIND = 0  # the ships of one kind that fire at one target, with the name of their weapon
    EACH_TARGET = 1  # all of a side's ships that fire at one target
    EACH_KIND_OF_TARGET = 2


def tell_volleys(volleys: Sequence[Volley], detail: Detail) -> list[str]:
    """The sentences, with each side's together."""
    groups: dict[object, list[Volley]] = {}
    for volley in volleys:
        groups.setdefault(_group_of(volley, detail), []).append(volley)
    sides = list(dict.fromkeys(_side(volley.ship) for volley in volleys))
    in_order = sorted(groups.values(), key=lambda group: sides.index(_side(group[0].ship)))
    return [_sentence(group, detail) for group in in_order]


def _group_of(volley: Volley, detail: Detail) -> object:
    # Unseen ships are one group, and those that are seen but of no known side are another.
    firers: object = volley.ship.side if volley.ship else "unseen"
    targets: object = volley.target
    if volley.ship and detail == Detail.EACH_KIND:
        firers = kind_of(volley.ship)
    if volley.target and detail == Detail.EACH_KIND_OF_TARGET:
        targets = kind_of(volley.target)
    return firers, targets, volley.hits is None, volley.damage is None, volley.counted_in


def _side(ship: KnownShip | None) -> int | None:
    return ship.side if ship else None


def _sentence(volleys: Sequence[Volley], detail: Detail) -> str:
    ships = {volley.ship: None for volley in volleys if volley.ship}
    firers = count_ships(ships, opens_sentence=True) or "An unseen enemy"
    targets = count_ships(volley.target for volley in volleys if volley.target) or "an unseen ship"
    shots = sum(volley.shots for volley in volleys)
    hits = sum(volley.hits or 0 for volley in volleys)
    fired = _fired(volleys, detail)
    is_one = len(ships) <= 1

    if volleys[0].hits is None:
        deed = f"{'fires' if is_one else 'fire'} {fired} at {targets}"
    elif not hits:
        deed = f"{'misses' if is_one else 'miss'} {targets} with {fired}"
    elif shots == 1:
        deed = f"hits {targets} with {fired}"
    elif hits == shots:
        deed = f"{'puts' if is_one else 'put'} {fired} into {targets}"
    else:
        deed = f"{'hits' if is_one else 'hit'} {targets} with {hits:,} of {fired}"

    shot_down = sum(volley.shot_down for volley in volleys)
    if shot_down:
        deed += f" ({shot_down:,} shot down)"
    if volleys[0].damage is None or (volleys[0].hits is not None and not hits):
        return f"{firers} {deed}."
    return f"{firers} {deed}: {_harm(volleys)}."


def _fired(volleys: Sequence[Volley], detail: Detail) -> str:
    """Such as "12 missiles", "3 Laser shots" or "its Laser". Unlike things are all just shots."""
    shots = sum(volley.shots for volley in volleys)
    nouns = {_noun(volley.weapon) for volley in volleys}
    noun = nouns.pop() if len(nouns) == 1 else "shot"
    weapons = {volley.weapon for volley in volleys}
    weapon = weapons.pop() if len(weapons) == 1 and detail == Detail.EACH_KIND else ""
    if noun == "shot" and weapon:
        if shots == 1:
            return f"its {weapon}"
        if not weapon[-1].isdigit():  # which would be read as the number of shots
            noun = f"{weapon} shot"
    return f"a {noun}" if shots == 1 else f"{shots:,} {plural(noun)}"


def _noun(weapon: str) -> str:
    projectile = PROJECTILE.search(weapon)
    return projectile[1].lower() if projectile else "shot"


def _harm(volleys: Sequence[Volley]) -> str:
    damage = sum(volley.damage or 0 for volley in volleys)
    shields = sum(volley.shields for volley in volleys)
    harms = []
    if damage and volleys[0].counted_in:
        harms.append(f"{count_of(int(damage), volleys[0].counted_in)} down")
    elif damage:
        points = f"{damage:,.2f}".rstrip("0").rstrip(".")
        harms.append(f"{points} damage")
    if shields:
        harms.append(f"{shields:,} to shields")
    # Some rules do not say how much the shields took, so a hit may have harmed those alone.
    return join_words(harms) or ("no losses" if volleys[0].counted_in else "no hull damage")
