"""What a team shares (fleet defenses, fighters and jamming), and a ship's leaving the battle."""

from starkeel.kit import Destroyed, Left, LooksChanged, SightChanged, Status, Table, drop_enemy
from starkeel.rulesets.guide.battle.condition import apply_jamming, stack, update_ship
from starkeel.rulesets.guide.battle.events import Stranded
from starkeel.rulesets.guide.battle.initiative import make_lineups
from starkeel.rulesets.guide.battle.knowledge.sharing import prepare_tactics
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Ship


def recount(battle: Battle) -> None:
    """Work everything out afresh, after a referee has changed the ships. This is not compiled."""
    for ship in battle.ships:
        for module in ship.modules:
            module.sound = max(0, min(module.fitting.level, module.sound))
        for fighter in ship.fighters:
            fighter.deployed = fighter.deployed and fighter.hull > 0 and ship.fighting
        update_ship(ship)
    count_forces(battle)


def count_forces(battle: Battle) -> None:
    """Work out what each team's ships share. This is not compiled."""
    for force in battle.forces:
        force.ships = 0
        force.deployed = 0
    for ship in battle.ships:
        ship.deployed = sum(fighter.deployed for fighter in ship.fighters)
        ship.stowed = sum(fighter.hull > 0 for fighter in ship.fighters) - ship.deployed
        if ship.fighting:
            ship.force.ships += 1
        ship.force.deployed += ship.deployed
    battle.deployed = sum(force.deployed for force in battle.forces)
    for team in range(len(battle.forces)):
        count_fleet_defenses(battle, team)
    update_jamming(battle)
    make_lineups(battle)
    prepare_tactics(battle)


def count_fleet_defenses(battle: Battle, team: int) -> None:
    """Count the team's Fleet Shields and Phalanxes again."""
    force = battle.forces[team]
    force.fleet_defense = 0
    force.phalanxes = 0
    for ship in battle.ships:
        if ship.team == team and ship.fighting:
            force.fleet_defense = stack(
                force.fleet_defense, ship.fleet_defense, ship.rulings.shields_add_up
            )
            force.phalanxes += ship.phalanxes


def update_best_sensors(battle: Battle, ship: Ship, old_sensors: int) -> None:
    """The ship has left, or its sensors have changed from these. Find its team's best again."""
    force = ship.force
    if old_sensors < force.best_sensors:
        return
    force.best_sensors = 0
    for other in battle.ships:
        if other.force is force and other.fighting:
            force.best_sensors = max(force.best_sensors, other.sensors)
            if force.best_sensors >= old_sensors:  # damage makes no sensors better
                return


def update_jamming(battle: Battle) -> bool:
    """Lower each team's sensors by the best enemy jammer that is out. Is that a change?"""
    changed = False
    for force in battle.forces:
        strongest = 0
        for ship in battle.ships:
            if ship.deployed and ship.force is not force:
                for fighter in ship.fighters:
                    if fighter.deployed:
                        strongest = max(strongest, fighter.craft.jamming)
        changed = changed or strongest != force.jammed
        force.jammed = strongest
    for ship in battle.ships:
        apply_jamming(ship)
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
    was_jamming = fighter.deployed and fighter.craft.jamming > 0
    if fighter.deployed:
        place_fighter(battle, ship, fighter, False)
    fighter.hull = 0
    ship.stowed -= 1
    if was_jamming and update_jamming(battle):
        table.tell(SightChanged(battle.round))


def leave_battle(table: Table, battle: Battle, ship: Ship, status: Status) -> None:
    """Take out a ship that is destroyed or has got away."""
    ship.status = status
    ship.force.ships -= 1
    drop_enemy(battle.enemies, ship)
    if status == Status.DESTROYED:
        table.tell(Destroyed(ship))
    else:
        table.tell(Left(ship))

    # It no longer shields its fleet
    ship.force.phalanxes -= ship.phalanxes
    if ship.fleet_defense:
        count_fleet_defenses(battle, ship.team)

    # The fighters that it has out are lost
    if ship.deployed:
        table.tell(Stranded(ship, ship.deployed))
        for fighter in ship.fighters:
            if fighter.deployed:
                lose_fighter(table, battle, ship, fighter)

    # Its team may see less without it
    update_best_sensors(battle, ship, ship.sensors)
    if team_sees_as_well(battle, ship, ship.sensors, ship.vs_cloak):
        table.tell(LooksChanged(ship))
    else:
        table.tell(SightChanged(battle.round))


def team_sees_as_well(battle: Battle, ship: Ship, sensors: int, vs_cloak: int) -> bool:
    """Does the ship's team still have sensors as good as these?

    Those of a better hidden ship do not count, since the public report may have to do without them.
    """
    # Only the story needs the answer. With no early return, a simulation drops the whole loop.
    found = False
    for other in battle.ships:
        as_visible = other is ship or (other.stealth <= ship.stealth and not other.cloaked)
        as_keen = other.sensors >= sensors and other.vs_cloak >= vs_cloak
        found |= other.team == ship.team and other.fighting and as_visible and as_keen
    return found
