"""What a player can tell a ship to do for one round, and what a referee can change on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.fittings import count_weapons, set_working
from starkeel.nocode.battle.muster import band_field
from starkeel.nocode.battle.state import Battery, BatteryOrder, Battle, Map, Orders, Ship


def _keys(ship: Ship) -> dict[str, Battery]:
    """A part may be called anything, so the key of its orders must not be its name alone."""
    names = kit.number_duplicates([f"fire {battery.name}" for battery in ship.batteries])
    return dict(zip(names, ship.batteries, strict=True))


def order_form(scene: kit.Scene, ship: Ship) -> Sequence[kit.Field]:
    mechanics = scene.battle.mechanics
    form: list[kit.Field]
    if mechanics.map == Map.PLANE:
        form = plane.move_order_form(scene, ship)
    else:
        form = [
            scene.enemies("target", "the enemy to fire at", ship),
            kit.Flag("retreat", "give up firing, and try to get away", default=None),
        ]
    if mechanics.map == Map.BANDS:
        form.append(band_field(mechanics.band_names))
    for key, battery in _keys(ship).items():
        if battery.firepower:
            fields = [
                scene.enemies("target", "in place of the ship's target", ship),
                kit.Flag("hold", "do not fire", default=None),
            ]
            about = kit.with_count(battery.firepower, battery.name)
            form.append(kit.Group(key, about, fields=fields, default=None))
    return form


def give_orders(scene: kit.Scene, ship: Ship, values: kit.Values) -> None:
    mechanics = scene.battle.mechanics
    moves = kit.read_table(plane.move_order_form(scene, ship), {}) | dict(values)
    if mechanics.map == Map.BANDS and moves["range"] is not None:
        moves["range"] = mechanics.band_names.index(moves["range"])
    plane.give_move_orders(scene, ship, moves)

    orders = []
    for key, battery in _keys(ship).items():
        order = values.get(key)
        if not order:
            continue
        if order["target"] and values["retreat"]:
            raise kit.Unusable("a retreating ship has given up firing", key)
        if order["target"] and order["hold"]:
            raise kit.Unusable("give a target or hold, not both", key)
        orders.append(BatteryOrder(battery, scene.named(order["target"]), bool(order["hold"])))
    ship.orders = Orders(tuple(orders))


def edit_form(battle: Battle, ship: Ship) -> Iterator[kit.Editable]:
    if ship.full_shields:
        field = kit.Whole("shields", high=ship.full_shields)
        yield kit.Editable(field, ship.shields, partial(setattr, ship, "shields"))
    if battle.mechanics.map == Map.BANDS:
        names = battle.mechanics.band_names
        choice = kit.Choice("range", "that all ships are at", options=names)
        yield kit.Editable(choice, names[battle.band], partial(_set_band, battle))
    for fitting in ship.fittings[1:]:
        field = kit.Whole(f"{fitting.name} working", high=fitting.count)
        yield kit.Editable(field, fitting.working, partial(set_working, ship, fitting), "parts")
    for name, battery in kit.by_name(ship.batteries).items():
        if battery.ammo != kit.NEVER:
            yield kit.attribute(battery, "ammo", f"{name} ammo", group="parts")


def _set_band(battle: Battle, name: str) -> None:
    battle.band = battle.mechanics.band_names.index(name)


def believe(battle: Battle, sightings: Mapping[Ship, kit.Sighting]) -> None:
    """Give the computer's picture of each enemy the damage that its report shows."""
    for ship, sighting in sightings.items():
        lost = sighting.inventory("knocked out")
        for fitting in ship.fittings[1:]:
            set_working(ship, fitting, max(0, fitting.count - lost[fitting.name]))
        for battery in ship.batteries:
            battery.ammo = sighting.figure(f"{battery.name} ammo", battery.ammo)
        ship.shields = sighting.figure("shields", ship.shields)
        count_weapons(ship)


def recount(battle: Battle) -> None:
    for ship in battle.ships:
        ship.intercepts = ship.point_defense
        count_weapons(ship)
