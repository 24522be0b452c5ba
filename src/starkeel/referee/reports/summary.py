"""The few sentences at the top of a report: what has changed, as one viewer knows it."""

from collections.abc import Iterator, Sequence

from starkeel.core.text.words import join_first
from starkeel.engine.fight import ShipView, StoryLine

NOTICES = ("Lapsed", "Edited", "Out")  # the kinds of line that are told only in the summary
HEADLINES = ("Destroyed", "Left", "TargetLost")  # and those that are told in the story too
MAIN_FACTS = ("hull", "damage")
MOST_NAMES = 8  # in one sentence

Frame = Sequence[ShipView]  # the ships in sight at one moment
Change = tuple[ShipView, ShipView]  # one ship, before and now


def summarize(
    lines: Sequence[StoryLine], frames: Sequence[Frame], *, for_referee: bool
) -> list[str]:
    """The first of the `frames` is from before the lines, and the last is from after them."""
    before = {ship.tag: ship for ship in frames[0]}
    now = {ship.tag: ship for ship in frames[-1]}
    changes = [(before[tag], ship) for tag, ship in now.items() if tag in before]
    headlines = _headlines(lines, for_referee)

    # A contact may gain a name, and then go out of sight.
    last_names: dict[str, str] = {}
    for frame in frames:
        last_names |= {ship.tag: ship.name for ship in frame}
    missing = [last_names[tag] for tag in before if tag not in now]
    out_of_sight = [name for name in missing if not _is_told_of(name, headlines)]
    new_in_sight = [ship.name for tag, ship in now.items() if tag not in before]

    return [
        *headlines,
        *_name_some("Launched", _went_from("stowed", "fighting", changes)),
        *_name_some("Back aboard", _went_from("fighting", "stowed", changes)),
        *_name_some("New in sight", new_in_sight),
        *_identifications(changes),
        *_name_some("Out of sight", out_of_sight),
        *_damage(changes),
    ]


def _headlines(lines: Sequence[StoryLine], for_referee: bool) -> list[str]:
    """Each is told once, except that the referee has every edit, however like another it is."""
    headlines = []
    told = set()
    for line in lines:
        may_repeat = for_referee and line.kind == "Edited"
        if line.kind in NOTICES + HEADLINES and (may_repeat or line.text not in told):
            headlines.append(line.text)
            told.add(line.text)
    return headlines


def _is_told_of(name: str, headlines: Sequence[str]) -> bool:
    return any(text.startswith((f"{name} is destroyed", f"{name} leaves")) for text in headlines)


def _name_some(label: str, names: Sequence[str]) -> list[str]:
    return [f"{label}: {join_first(names, MOST_NAMES)}."] if names else []


def _went_from(old_status: str, new_status: str, changes: Sequence[Change]) -> list[str]:
    return [
        now.name
        for before, now in changes
        if before.status == old_status and now.status == new_status
    ]


def _identifications(changes: Sequence[Change]) -> Iterator[str]:
    for before, now in changes:
        if before.side is None and now.side is not None:
            yield f"{before.name} is identified as {now.name}."


def _damage(changes: Sequence[Change]) -> Iterator[str]:
    """How each ship's hull has changed or, where that is not known, its damage."""
    for before, now in changes:
        known = [fact for fact in MAIN_FACTS if fact in before.facts and fact in now.facts]
        if not known or now.status == "destroyed":
            continue
        fact = known[0]
        if before.facts[fact] != now.facts[fact]:
            was = before.facts[fact].partition(" of ")[0]
            yield f"{now.name}: {fact} {now.facts[fact]} (was {was})."
