"""The few sentences at the top of a report: what has changed, as one viewer knows it."""

from collections.abc import Iterator, Sequence

from starkeel.core.text.words import join_first, join_words
from starkeel.engine.fight import ShipView, StoryLine
from starkeel.reports.story.rounds import NOTICES

HEADLINES = ("Destroyed", "Left", "TargetLost")  # the kinds of line that the summary repeats
MAIN_FACTS = ("hull", "damage")
MOST_NAMES = 8  # in one sentence

Frame = Sequence[ShipView]  # the ships in sight at one moment
Change = tuple[ShipView, ShipView]  # one ship, before and now


def summarize(
    lines: Sequence[StoryLine], frames: Sequence[Frame], *, for_referee: bool
) -> list[str]:
    """The first of the `frames` is from before the lines, and the last is from after them."""
    changes = _changes(frames)
    return [
        *_headlines(lines, NOTICES + HEADLINES, for_referee),
        *_name_some("Launched", _went_from("stowed", "fighting", changes)),
        *_name_some("Back aboard", _went_from("fighting", "stowed", changes)),
        *_sightings(lines, frames),
        *_damage(changes),
    ]


def notices(lines: Sequence[StoryLine], frames: Sequence[Frame], *, for_referee: bool) -> list[str]:
    """The part of the summary that the short story does not tell."""
    return [*_headlines(lines, NOTICES, for_referee), *_sightings(lines, frames)]


def changed_facts(frames: Sequence[Frame]) -> dict[str, list[str]]:
    """The labels of the facts that are new or have changed, by the ship's tag."""
    before = {ship.tag: ship.facts for ship in frames[0]}
    changed = {}
    for ship in frames[-1]:
        old = before.get(ship.tag, {})
        changed[ship.tag] = [label for label, fact in ship.facts.items() if old.get(label) != fact]
    return changed


def _changes(frames: Sequence[Frame]) -> list[Change]:
    before = {ship.tag: ship for ship in frames[0]}
    return [(before[ship.tag], ship) for ship in frames[-1] if ship.tag in before]


def _sightings(lines: Sequence[StoryLine], frames: Sequence[Frame]) -> list[str]:
    before = {ship.tag: ship for ship in frames[0]}
    now = {ship.tag: ship for ship in frames[-1]}

    # A contact may gain a name, and then go out of sight.
    last_seen: dict[str, ShipView] = {}
    for frame in frames:
        last_seen |= {ship.tag: ship for ship in frame}
    missing = [last_seen[tag] for tag in before if tag not in now]
    headlines = _headlines(lines, HEADLINES, for_referee=False)
    out_of_sight = [ship for ship in missing if not _is_told_of(ship.name, headlines)]
    new_in_sight = [ship for tag, ship in now.items() if tag not in before]

    return [
        *_name_some("New in sight", [ship.name for ship in new_in_sight]),
        *_identifications(_changes(frames)),
        *_name_some("Out of sight", [ship.name for ship in out_of_sight]),
    ]


def _headlines(lines: Sequence[StoryLine], kinds: Sequence[str], for_referee: bool) -> list[str]:
    """Each is told once, except that the referee has every edit, however like another it is."""
    headlines = []
    told = set()
    for line in lines:
        may_repeat = for_referee and line.kind == "Edited"
        if line.kind in kinds and (may_repeat or line.text not in told):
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


def _identifications(changes: Sequence[Change]) -> list[str]:
    found = [(old, now) for old, now in changes if old.side is None and now.side is not None]
    if not found:
        return []
    (before, now), *others = found
    parts = [f"{before.name} is identified as {now.name}"]
    parts += [f"{ship.tag} as {ship.name}" for _, ship in others]
    return [f"{join_words(parts)}."]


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
