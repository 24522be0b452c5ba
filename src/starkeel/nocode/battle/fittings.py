"""Parts that start and stop working, and what that does to their ship."""

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.events import KnockedOut
from starkeel.nocode.battle.state import ANY_GROUP, NO_GROUP, Fitting, Ship

FASTEST = 10_000


def set_working(ship: Ship, fitting: Fitting, working: int) -> None:
    """Change how many of these parts work, and the ship's figures with them."""
    change = working - fitting.working
    figures = fitting.figures
    fitting.working = working
    ship.armor += change * figures.armor
    for number in range(len(figures.resists)):
        ship.resists[number] += change * figures.resists[number]
    ship.full_shields += change * figures.shields
    ship.shields = min(ship.shields, ship.full_shields)
    ship.recharge += change * figures.recharge
    ship.evasion += change * figures.evasion
    ship.accuracy += change * figures.accuracy
    ship.initiative_bonus += change * figures.initiative
    ship.point_defense += change * figures.point_defense
    ship.intercepts = min(ship.intercepts, ship.point_defense)
    ship.thrust += change * figures.speed
    if ship.is_on_plane:
        ship.speed = max(0, min(FASTEST, ship.thrust))


def count_weapons(ship: Ship) -> None:
    """Have tactics take note of which weapons can still fire."""
    for battery in ship.batteries:
        battery.firepower = battery.fitting.working if battery.ammo > 0 else 0
    plane.update_ranges(ship, ship.batteries)


def exposed_parts(fitting: Fitting, group: int) -> int:
    """How many of these parts a critical hit on this group could knock out."""
    is_in_group = fitting.group == group or (group == ANY_GROUP and fitting.group != NO_GROUP)
    return fitting.working - fitting.struck if is_in_group else 0


def strike_part(table: kit.Table, ship: Ship, group: int) -> None:
    """Pick one working part of a group, each as likely as any other, to be knocked out."""
    if group == NO_GROUP:
        return
    parts = 0
    for fitting in ship.fittings:
        parts += exposed_parts(fitting, group)
    if parts == 0:
        return
    face = table.face(parts) if parts > 1 else 1
    for fitting in ship.fittings:
        face -= exposed_parts(fitting, group)
        if face <= 0:
            fitting.struck += 1
            ship.needs_recount = True
            table.tell(KnockedOut(ship, fitting))
            return


def lose_struck_parts(ship: Ship) -> None:
    for fitting in ship.fittings:
        if fitting.struck > 0:
            set_working(ship, fitting, fitting.working - fitting.struck)
            fitting.struck = 0
    ship.needs_recount = False
    count_weapons(ship)
