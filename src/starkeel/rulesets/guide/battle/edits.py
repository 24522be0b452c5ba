"""What a referee may change on a ship."""

from collections.abc import Iterator
from functools import partial

from starkeel.kit import Editable, Whole, attribute, by_name, number_duplicates
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    yield attribute(ship, "crew")
    yield attribute(ship, "supply", "supply remaining", "in years")
    if ship.cloak or ship.cloaked:
        yield attribute(ship, "cloaked")
    if ship.mobile:
        yield attribute(ship, "charged", "drive charged", f"rounds, of {ship.charge_time}")

    names = number_duplicates(list(ship.module_names().values()))
    for name, module in zip(names, ship.modules, strict=True):
        level = module.fitting.level
        field = Whole(f"{name} damage", f"{level} disables it", high=level)
        yield Editable(field, module.damage, partial(set_damage, module), "modules")
        if module.shut_down:
            yield attribute(module, "shut_down", f"{name} disabled for the Core", group="modules")
        for load in ("cargo", "passengers"):
            if getattr(module, load) or getattr(module.fitting.outputs[0], load):
                yield attribute(module, load, f"{load} in {name}", group="holds")

    for name, fighter in by_name(ship.fighters).items():
        yield attribute(
            fighter, "hull", f"{name} hull", f"of {fighter.craft.hull}", group="fighters"
        )


def set_damage(module: Module, damage: int) -> None:
    module.sound = module.fitting.level - damage
