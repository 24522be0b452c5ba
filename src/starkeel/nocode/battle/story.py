"""Ships and events in words. Nothing is hidden in these games, except another side's orders."""

import itertools
from collections.abc import Iterator

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle import events
from starkeel.nocode.battle.state import NO_CRITICAL, Battle, Map, Mechanics, Ship


def observe(battle: Battle, ship: Ship, team: int) -> kit.Contact:
    facts = {"class": ship.hull_name, **condition(ship)}
    if battle.mechanics.map == Map.BANDS and ship.fighting:
        facts["range"] = battle.mechanics.band_names[battle.band]
    return kit.Contact(True, facts, plane.position(ship) if ship.is_on_plane else None)


def condition(ship: Ship) -> dict[str, str]:
    facts = {"hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}"}
    if ship.full_shields:
        facts["shields"] = f"{ship.shields:,} of {ship.full_shields:,}"
    lost = {each.name: each.count - each.working for each in ship.fittings}
    if any(lost.values()):
        facts["knocked out"] = kit.inventory({name: count for name, count in lost.items() if count})
    for battery in ship.batteries:
        if battery.ammo != kit.NEVER:
            facts[f"{battery.name} ammo"] = f"{battery.ammo:,}"
    return facts | plane.movement_facts(ship)


def narrate(event: object, scene: kit.Scene) -> str | None:
    bands = scene.battle.mechanics.band_names
    match event:
        case events.InitiativeRolled(ship, initiative):
            return f"{scene.name(ship)} has initiative {initiative}{scene.dice}."
        case events.RangeWanted(ship, band, total):
            side = f"{scene.name(ship)}'s side"
            return f"{side} tries for {bands[band]} range, with speed {total}{scene.dice}."
        case events.RangeChanged(band):
            return f"The range is now {bands[band]}."
        case events.Missed() | events.ShotDown() | events.Hit():
            return _attack(event, scene)
        case events.KnockedOut(ship, fitting):
            return f"{scene.name(ship)}'s {fitting.name} is knocked out{scene.dice}."
        case events.Recharged(ship, points):
            return f"{scene.name(ship)}'s shields regain {points:,}, and are at {ship.shields:,}."
    return None


def _attack(event: events.Missed | events.ShotDown | events.Hit, scene: kit.Scene) -> str:
    """An attack, with each of its rolls beside what it decided."""
    mechanics = scene.battle.mechanics
    rolls = iter(scene.rolls)
    ship = scene.name(event.ship)
    is_hull = event.weapon.name == event.ship.hull_name
    firer = ship if is_hull else f"{ship}'s {event.weapon.name}"
    opening = f"{firer} fires on {scene.name(event.target)}"
    opening += _dice(rolls, mechanics.to_hit.dice.count)
    if mechanics.to_hit.defense_dice.count:
        opening += f" against{_dice(rolls, mechanics.to_hit.defense_dice.count)}"
    if isinstance(event, events.Missed):
        return f"{opening}: a miss."
    if isinstance(event, events.ShotDown):
        return f"{opening}: point defense shoots it down{_dice(rolls, 1)}."
    return f"{opening}: {', '.join(_steps(event, mechanics, rolls))}."


def _steps(hit: events.Hit, mechanics: Mechanics, rolls: Iterator[kit.Roll]) -> list[str]:
    steps = [f"point defense misses{_dice(rolls, 1)}"] if hit.was_shot_at else []
    kind = "a double hit" if hit.is_double else "a hit"
    steps.append(f"{kind} for {hit.rolled:,}{_dice(rolls, hit.attack.damage.count)}")

    # What is left is the die for a save, and then the dice of a critical hit.
    rest = list(rolls)
    critical = ""
    if hit.critical != NO_CRITICAL:
        result = mechanics.criticals[hit.critical]
        table_dice = 1 if len(mechanics.criticals) > 1 else 0
        first = max(0, len(rest) - table_dice - result.damage.count)
        own = iter(rest[first:])
        del rest[first:]
        critical = f"critical ({result.name}){_dice(own, table_dice)}"
        if result.damage.count:
            critical += f" for {result.damage} more{_dice(own, result.damage.count)}"
    defenses = [f"shields lose {hit.shields_lost:,}"] if hit.shields_lost else []
    if rest:
        defenses.append(f"{'armor saves' if hit.stopped else 'no save'}{_dice(iter(rest), 1)}")
    elif hit.stopped:
        defenses.append(f"armor stops {hit.stopped:,}")
    steps += reversed(defenses) if mechanics.armor_before_shields else defenses

    if critical:
        steps.append(critical)
    if hit.damage:
        steps.append(f"hull loses {hit.damage:,} ({max(0, hit.target.hull):,} left)")
    return steps


def _dice(rolls: Iterator[kit.Roll], count: int) -> str:
    """The next few dice, such as " [2d6: 3 5]"."""
    taken = list(itertools.islice(rolls, count))
    if not taken:
        return ""
    faces = " ".join(str(roll.face) for roll in taken)
    return f" [{len(taken) if len(taken) > 1 else ''}d{taken[0].sides}: {faces}]"


def recap(event: object, scene: kit.Scene, text: str) -> kit.Recap:
    match event:
        case events.Missed() | events.ShotDown() | events.Hit():
            return _recap_attack(event)
        case events.KnockedOut(ship, fitting):
            return kit.Act(ship, "loses its {}", "lose their {}", fitting.name)
        case events.RangeChanged():
            return text
    return None


def _recap_attack(event: events.Missed | events.ShotDown | events.Hit) -> kit.Attack:
    weapon = "" if event.weapon.name == event.ship.hull_name else event.weapon.name
    attack = kit.Attack(event.ship, event.target, weapon, hits=0, damage=event.damage)
    if isinstance(event, events.Hit):
        return attack._replace(hits=1, shields=event.shields_lost)
    return attack._replace(shot_down=int(isinstance(event, events.ShotDown)))
