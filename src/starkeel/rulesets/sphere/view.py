"""What a team may know of a unit. These rules hide nothing but orders."""

from collections import Counter

from starkeel.kit import Contact, count_of
from starkeel.kit.plane import position, whereabouts
from starkeel.rulesets.sphere.state import Battle, Ship


def observe(battle: Battle, ship: Ship, team: int) -> Contact:
    return Contact(True, {"class": ship.build.hull} | condition(ship), position(ship))


def condition(ship: Ship) -> dict[str, str]:
    build = ship.build
    shots = Counter[str]()
    for gun in ship.weapons:
        if gun.weapon.limited:
            shots[gun.name] += gun.shots
    facts = {
        "hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}",
        "mission": build.mission,
        "loadout": build.loadout,
        "energy sink": f"{ship.sink:,} of {build.sink_size:,}" if build.sink_size > 0 else "",
        "endurance": count_of(max(0, ship.endurance), "turn") if build.on_batteries else "",
        "shots left": "; ".join(f"{name} {count:,}" for name, count in shots.items()),
    }
    return {key: fact for key, fact in facts.items() if fact} | whereabouts(ship)
