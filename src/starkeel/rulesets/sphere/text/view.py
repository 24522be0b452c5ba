"""What a team may know of a unit. These rules hide nothing but orders."""

from collections import Counter

from starkeel.kit import Contact, count_of
from starkeel.kit.plane import movement_facts, position
from starkeel.rulesets.sphere.battle.state import Battle, Ship


def observe(battle: Battle, ship: Ship, team: int) -> Contact:
    facts = {"class": ship.build.hull, **condition_facts(ship)}
    return Contact(True, facts, position(ship))


def condition_facts(ship: Ship) -> dict[str, str]:
    build = ship.build
    facts = {"hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}"}
    if build.mission:
        facts["mission"] = build.mission
    if build.loadout:
        facts["loadout"] = build.loadout
    if build.sink_size > 0:
        facts["energy sink"] = f"{ship.sink:,} of {build.sink_size:,}"
    if build.on_batteries:
        facts["endurance"] = count_of(max(0, ship.endurance), "turn")

    shots: Counter[str] = Counter()
    for gun in ship.weapons:
        if gun.weapon.limited:
            shots[gun.name] += gun.shots
    if shots:
        facts["shots left"] = "; ".join(f"{name} {count:,}" for name, count in shots.items())
    facts.update(movement_facts(ship))
    return facts
