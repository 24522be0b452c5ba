"""What a team's ships share: fleet defenses, deployed fighters and jamming; and leaving the
battle.
"""

from starkeel.kit import Destroyed, Left, LooksChanged, SightChanged, Status, Table
from starkeel.rulesets.guide.condition import joined, review, suffer_jamming
from starkeel.rulesets.guide.events import Stranded
from starkeel.rulesets.guide.initiative import drop_out, rank_ships
from starkeel.rulesets.guide.state import Battle, Fighter, Ship


def recount(battle: Battle) -> None:
    """Work everything out from the ships as they stand, whatever a referee has made of them. This
    is not compiled.
    """
    for ship in battle.ships:
        for module in ship.modules:
            module.sound = max(0, min(module.fitting.level, module.sound))
        for fighter in ship.fighters:
            fighter.deployed = fighter.deployed and fighter.hull > 0 and ship.fighting
        review(ship)
    count_forces(battle)


def count_forces(battle: Battle) -> None:
    """Work out what each team's ships share. This is not compiled."""
    for force in battle.forces:
        force.ships = force.deployed = 0
    for ship in battle.ships:
        ship.deployed = sum(fighter.deployed for fighter in ship.fighters)
        ship.stowed = sum(fighter.hull > 0 for fighter in ship.fighters) - ship.deployed
        ship.force.ships += ship.fighting
        ship.force.deployed += ship.deployed
    battle.afloat = sum(force.ships for force in battle.forces)
    battle.deployed = sum(force.deployed for force in battle.forces)
    for team in range(len(battle.forces)):
        link_defenses(battle, team)
    jam(battle)
    rank_ships(battle)


def link_defenses(battle: Battle, team: int) -> None:
    """Count the team's Fleet Shields and Phalanxes again."""
    force = battle.forces[team]
    force.fleet_defense = force.phalanxes = 0
    for ship in battle.ships:
        if ship.team == team and ship.fighting:
            force.fleet_defense = joined(
                force.fleet_defense, ship.fleet_defense, ship.rulings.shields_add_up
            )
            force.phalanxes += ship.phalanxes


def jam(battle: Battle) -> bool:
    """Each team's sensors are lowered by the best jammer that its enemies have deployed. Is that a
    change?
    """
    changed = False
    for force in battle.forces:
        strongest = 0
        for ship in battle.ships:
            if ship.deployed and ship.force is not force:
                for fighter in ship.fighters:
                    strongest = max(strongest, fighter.craft.jamming * fighter.deployed)
        changed = changed or strongest != force.jammed
        force.jammed = strongest
    for ship in battle.ships:
        suffer_jamming(ship)
    return changed


def place_fighter(battle: Battle, ship: Ship, fighter: Fighter, deployed: bool) -> None:
    """Move a fighter out of the hangars, or back."""
    change = 1 if deployed else -1
    fighter.deployed = deployed
    ship.stowed -= change
    ship.deployed += change
    ship.force.deployed += change
    battle.deployed += change


def lose_fighter(table: Table, battle: Battle, ship: Ship, fighter: Fighter) -> None:
    jammed = fighter.deployed and fighter.craft.jamming > 0
    if fighter.deployed:
        place_fighter(battle, ship, fighter, False)
    fighter.hull = 0
    ship.stowed -= 1
    if jammed and jam(battle):
        table.tell(SightChanged(battle.round))


def leave(table: Table, battle: Battle, ship: Ship, destroyed: bool) -> None:
    ship.status = Status.DESTROYED if destroyed else Status.LEFT
    ship.force.ships -= 1
    battle.afloat -= 1
    drop_out(battle, ship)
    if destroyed:
        table.tell(Destroyed(ship))
    else:
        table.tell(Left(ship))
    ship.force.phalanxes -= ship.phalanxes
    if ship.fleet_defense:
        link_defenses(battle, ship.team)
    if ship.deployed:
        table.tell(Stranded(ship, ship.deployed))
        for fighter in ship.fighters:
            if fighter.deployed:
                lose_fighter(table, battle, ship, fighter)
    if sees_as_well(battle, ship, ship.sensors, ship.vs_cloak):
        table.tell(LooksChanged(ship))
    else:
        table.tell(SightChanged(battle.round))


def sees_as_well(battle: Battle, ship: Ship, sensors: int, vs_cloak: int) -> bool:
    """Does its team still have sensors as good as these? With no early return, the compiler drops
    the loop.

    Those of a better hidden ship do not count, since the public report may have to do without them.
    """
    found = False
    for other in battle.ships:
        as_plain = other is ship or (other.stealth <= ship.stealth and not other.cloaked)
        as_keen = other.sensors >= sensors and other.vs_cloak >= vs_cloak
        found |= other.team == ship.team and other.fighting and as_plain and as_keen
    return found
