"""What a player can tell a ship to do for one round."""

from collections.abc import Sequence

from starkeel.kit import Choice, Field, Scene, Unusable, Values, Whole, as_words, enum_member
from starkeel.rulesets.guide.battle.actions import is_possible
from starkeel.rulesets.guide.battle.sensors import can_attack, can_see_fighter
from starkeel.rulesets.guide.battle.specs import Engage
from starkeel.rulesets.guide.battle.state import Action, Module, Orders, Ship
from starkeel.rulesets.guide.catalog import Role

AIMS = ["ships", "fighters", "nothing"]
ATTACK_KEYS = (
    "weapon",
    "weapon_at",
    "spread",
    "second_weapon",
    "second_target",
    "fighters_at",
    "fighters_target",
    "fighter_kind",
)


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    form = [] if ship.helpless else _action_fields(scene, ship)
    systems = [module for module in ship.modules if module.fitting.role != Role.CORE]
    working = [module for module in systems if module.output.working]
    if working:
        help = "the system to disable if the Core is damaged"
        form.append(_module_choice("sacrifice", help, ship, working))
    return form


def _action_fields(scene: Scene, ship: Ship) -> list[Field]:
    actions = [as_words(action.name) for action in Action if is_possible(ship, action)]
    form: list[Field] = [
        Choice("action", "its one action this round", options=actions, default=None),
        scene.enemies("target", "the ship to attack or ram", ship),
    ]

    # Its weapons
    weapons = [weapon for weapon in ship.weapons if weapon.output.working]
    if weapons:
        form.append(_module_choice("weapon", "the one to fire", ship, weapons))
        form.append(Choice("weapon_at", "what to fire at", options=AIMS, default=None))
        most = max(weapon.fitting.level for weapon in weapons)
        form.append(Whole("spread", "the most fighters to fire at", low=1, high=most, default=None))
    if ship.double_attack and len(weapons) > 1:
        form.append(_module_choice("second_weapon", "the other one to fire", ship, weapons))
        form.append(scene.enemies("second_target", "for the second weapon, if it is another", ship))

    # Its fighters, and the enemy's
    if ship.deployed:
        form.append(Choice("fighters_at", "what its fighters attack", options=AIMS, default=None))
        form.append(scene.enemies("fighters_target", "for its fighters, if it is another", ship))
    kinds = list(fighters_in_sight(scene, ship))
    if kinds and (weapons or ship.deployed):
        help = "the only enemy fighters to attack"
        form.append(Choice("fighter_kind", help, options=kinds, default=None))
    return form


def _module_choice(key: str, help: str, ship: Ship, modules: Sequence[Module]) -> Choice:
    """A module may also be given by its line on the record sheet, or as a part."""
    names = ship.module_names()
    aliases = {}
    for module in reversed(modules):  # so that a shared alias means the first
        for alias in (module.name, module.fitting.part, module.fitting.label):
            aliases[alias] = names[module]
    options = [names[module] for module in modules]
    return Choice(key, help, options=options, aliases=aliases, default=None)


def fighters_in_sight(scene: Scene, ship: Ship) -> dict[str, int]:
    """The kinds of enemy fighter that the ship can see, by name."""
    alike = ("fighters in sight", ship.team, ship.sensor_rating, ship.vs_cloak)
    return scene.memo.recall(alike, _find_fighters, scene, ship)


def _find_fighters(scene: Scene, ship: Ship) -> dict[str, int]:
    kinds = {}
    for other in scene.battle.ships:
        if other.team != ship.team and other.deployed:
            for fighter in other.fighters:
                if can_see_fighter(ship, fighter):
                    kinds[fighter.name] = fighter.craft.kind
    return dict(sorted(kinds.items()))


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    given = {key: value for key, value in values.items() if value is not None}

    # Refuse orders that contradict each other
    details = [key for key in ATTACK_KEYS if key in given]
    action = enum_member(Action, given.get("action", "attack"))
    if details and action != Action.ATTACK:
        raise Unusable(f"a ship has one action, and {details[0]} is part of an attack", details[0])
    if "weapon" in given and given["weapon"] == given.get("second_weapon"):
        raise Unusable("a weapon fires once in a round", "second_weapon")

    # Some orders imply what the weapon or the fighters go for
    weapon_at = "fighters" if "fighter_kind" in given or "spread" in given else "either"
    fighters_at = "ships" if "fighters_target" in given else "either"

    modules = {name: module for module, name in ship.module_names().items()}
    orders = Orders(
        acts="action" in given or bool(details),
        action=action,
        target=_target(scene, ship, given, "target"),
        weapon=modules.get(given.get("weapon", "")),
        weapon_at=enum_member(Engage, given.get("weapon_at", weapon_at)),
        second_weapon=modules.get(given.get("second_weapon", "")),
        second_target=_target(scene, ship, given, "second_target"),
        fighters_at=enum_member(Engage, given.get("fighters_at", fighters_at)),
        fighters_target=_target(scene, ship, given, "fighters_target"),
        fighter_kind=fighters_in_sight(scene, ship).get(given.get("fighter_kind", ""), 0),
        spread=given.get("spread", 0),
        sacrifice=modules.get(given.get("sacrifice", "")),
    )
    ship.orders = orders if given else None


def _target(scene: Scene, ship: Ship, given: Values, key: str) -> Ship | None:
    target: Ship | None = scene.named(given.get(key))
    if target is not None and not can_attack(ship, target):
        raise Unusable(f"the sensors of {ship.name} cannot find {scene.name(target)}", key)
    return target
