"""What these rules add to the board: initiative, fighters and modules, as far as sensors show."""

from starkeel.kit import Marker, ModuleLight, OrderAids, Scene, Shortcut, Sighting, as_words
from starkeel.rulesets.guide.battle.actions import is_possible
from starkeel.rulesets.guide.battle.state import Action, Module, Ship
from starkeel.rulesets.guide.text.view import MODULE_FACTS, fact_of


def marker(scene: Scene, ship: Ship) -> Marker:
    modules = []
    for fact in MODULE_FACTS.values():
        if scene.knows(ship, fact):
            modules += [light_of(module) for module in ship.modules if fact_of(module) == fact]
    if scene.is_friend(ship):
        return Marker(ship.size, ship.initiative or None, ship.deployed, ship.stowed, modules)

    seen = Sighting(scene.contacts[ship].facts, ship.number)
    fighters = seen.inventory("fighters out") + seen.inventory("cloaked fighters out")
    size = ship.size if scene.knows(ship, "size") else None
    return Marker(size, fighters_out=fighters.total(), modules=modules)


def light_of(module: Module) -> ModuleLight:
    if not module.output.working:
        return ModuleLight(module.name, "disabled")
    return ModuleLight(module.name, "damaged" if module.damage else "sound")


def order_aids(scene: Scene, ship: Ship) -> OrderAids:
    actions = [as_words(action.name) for action in Action if is_possible(ship, action)]
    return OrderAids(shortcuts=[Shortcut(name.capitalize(), ["action"], name) for name in actions])
