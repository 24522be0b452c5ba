"""Events in words, for those who witness them. An enemy's dice show only to sensors that make out
all its modules.
"""

from collections.abc import Sequence

from starkeel.kit import Dice, Roll, Scene, count_of
from starkeel.rulesets.guide import events
from starkeel.rulesets.guide.events import Throw
from starkeel.rulesets.guide.sensors import can_see_fighter
from starkeel.rulesets.guide.state import Action, Fighter, Module, Ship
from starkeel.rulesets.guide.view import fact_of

DEEDS = {
    Action.ATTACK: "attack",
    Action.DEPLOY: "deploy its fighters",
    Action.RECALL: "recall its fighters",
    Action.CLOAK: "cloak",
    Action.DECOY: "deploy a decoy",
    Action.RAM: "ram",
    Action.RETREAT: "retreat",
}


def narrate(event: object, scene: Scene) -> str | None:
    return of_turns(event, scene) or of_attacks(event, scene) or of_damage(event, scene)


def of_turns(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Initiative(ship) if scene.is_friend(ship):
            return f"{name(ship)} has initiative {ship.initiative}{scene.dice}."
        case events.TieBroken(ship) if scene.is_friend(ship):
            return f"{name(ship)} wins a tie for initiative{scene.dice * all_known(scene)}."
        case events.Surprised(ship) if scene.is_friend(ship):
            return f"{name(ship)} is taken by surprise, and loses its turn."
        case events.Acted(ship, action) if scene.sees(ship):
            deed = deed_of(scene, ship, action)
            return deed and f"{name(ship)} {deed}."
        case events.Uncloaked(ship) if scene.sees(ship):
            return f"{name(ship)} drops its cloak."
        case events.Repaired(ship, points) if scene.knows(ship, "damage"):
            return f"{name(ship)} repairs {points} hull{left(scene, ship, 0)}."
        case events.Thwarted(ship, action) if scene.commands(ship):
            return f"{name(ship)} can no longer {DEEDS[action]}, and chooses for itself."
        case events.WeaponLost(ship, weapon) if scene.commands(ship):
            return f"{name(ship)} cannot fire its disabled {weapon.name}, and chooses for itself."
        case events.NoFighters(ship) if scene.commands(ship):
            return f"{name(ship)} finds none of the fighters that it was told to attack."
    return None


def all_known(scene: Scene) -> bool:
    return all(map(scene.is_friend, scene.battle.ships))


def deed_of(scene: Scene, ship: Ship, action: Action) -> str | None:
    own = scene.is_friend(ship)
    match action:
        case Action.DEPLOY | Action.RECALL if own or any(
            f.hull and not f.craft.cloak for f in ship.fighters
        ):
            return f"{action.name.lower()}s its fighters"
        case Action.CLOAK:
            return "stays cloaked" if ship.cloaked else "cloaks"
        case Action.DECOY:
            return "deploys a decoy"
        case Action.RETREAT if scene.knows(ship, "FTL"):
            return f"charges its drive ({ship.charged} of {count_of(ship.charge_time, 'round')})"
        case Action.ATTACK if own:
            return "attacks nothing"
        case Action.HOLD if own:
            return "cannot act" if ship.helpless else "holds"
    return None


def of_attacks(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Fired(ship, weapon, target, offense, attack, guard, defense, damage) if (
            scene.sees(target)
        ):
            count = offense.dice + offense.added + offense.taken
            rolls = [
                rolled(scene, ship, "attack", attack, offense, scene.rolls[:count]),
                rolled(scene, target, "defense", defense, guard, scene.rolls[count:]),
            ]
            halved = [
                "halved for AA"
                if weapon.fitting.anti_fighter and scene.knows(ship, "weapons")
                else ""
            ]
            return f"{gunner(scene, ship, weapon)} fires on {name(target)}{result(scene, target, damage, rolls + halved)}"
        case events.Fired(ship, weapon) if scene.sees(ship):
            return f"{gunner(scene, ship, weapon)} fires on an unseen ship."
        case events.Strafed(ship, fighter, target, throw, attack, defense, damage) if scene.sees(
            target
        ):
            rolls = [
                rolled(scene, ship, "attack", attack, throw, scene.rolls),
                f"defense {defense}" if scene.knows(target, "modules") else "",
            ]
            verb = (
                "dives into"
                if fighter.craft.kamikaze and sees_fighter(scene, ship, fighter)
                else "attacks"
            )
            return f"{pilot(scene, ship, fighter)} {verb} {name(target)}{result(scene, target, damage, rolls)}"
        case events.Rammed(ship, target, blow, throw, defense, damage, recoil) if scene.sees(
            target
        ):
            rolls = [
                f"blow {blow}" if scene.knows(ship, "size") else "",
                rolled(scene, target, "defense", defense, throw, scene.rolls),
            ]
            shaken = recoil > 0 and scene.knows(ship, "damage")
            shock = f" It takes {recoil} itself{left(scene, ship, recoil)}." if shaken else ""
            return f"{name(ship)} rams {name(target)}{result(scene, target, damage, rolls)}{shock}"
        case events.DecoyTried(ship, chance, drawn) if scene.sees(ship) and (
            drawn or scene.is_friend(ship)
        ):
            roll = (
                f" [d100: {scene.rolls[-1].face}, needs {chance} or less]"
                if scene.knows(ship, "modules")
                else ""
            )
            return f"{name(ship)}'s decoy {'draws an attack, and is destroyed' if drawn else 'fools nobody'}{roll}."
        case events.Swept(ship, weapon, throw, attack, count) if scene.sees(ship):
            roll = rolled(scene, ship, "attack", attack, throw, scene.rolls)
            return f"{gunner(scene, ship, weapon)} fires on {count_of(count, 'fighter')}{': ' * bool(roll)}{roll}."
        case events.Dogfight(ship, fighter, attack) if sees_fighter(scene, ship, fighter):
            roll = f": attack {attack}{scene.dice}" if scene.knows(ship, "modules") else ""
            return f"{pilot(scene, ship, fighter)} attacks a fighter{roll}."
        case events.FighterHit(ship, fighter, damage) if sees_fighter(scene, ship, fighter):
            fate = f"takes {damage} ({fighter.hull} left)" if damage else "is unharmed"
            return f"{pilot(scene, ship, fighter)} {fate if fighter.hull else 'is shot down'}."
    return None


def of_damage(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.ModuleHit(ship, module) if sees_module(scene, ship, module):
            return f"{name(ship)}'s {harmed(module)}{scene.dice if scene.is_friend(ship) else ''}."
        case events.MarksPassed(ship, core, marks) if sees_module(scene, ship, core):
            cause = " at a hull mark" if marks == 1 else f" at {marks} hull marks"
            return f"{name(ship)}'s {harmed(core)}{cause if scene.is_friend(ship) else ''}."
        case events.ShutDown(ship, module) if sees_module(scene, ship, module):
            return f"{name(ship)} shuts down its {module.name}{' to spare the Core' if scene.knows(ship, 'core') else ''}."
        case events.Spilled(ship, _, passengers, cargo) if scene.knows(ship, "holds"):
            losses = f"{count_of(passengers, 'passenger')} and {cargo} cargo"
            return f"{name(ship)} loses {losses}{scene.dice if scene.is_friend(ship) else ''}."
        case events.LostInHangar(ship, fighter) if scene.is_friend(ship):
            return f"{name(ship)} loses a {fighter.name} in its hangar."
        case events.Stranded(ship, count) if scene.is_friend(ship):
            return f"{name(ship)} leaves {count_of(count, 'fighter')} stranded and lost."
        case events.CrewShort(ship) if scene.is_friend(ship):
            return f"{name(ship)} {'can no longer act' if ship.helpless else 'is now undercrewed'}."
    return None


def harmed(module: Module) -> str:
    fate = f"damaged ({module.damage} of {module.fitting.level})" if module.sound else "disabled"
    return f"{module.name} is {fate}"


def formula(throw: Throw) -> str:
    """Such as "2d12+1d6-1d6+5"."""
    own = str(Dice(throw.dice, throw.sides)) if throw.dice else ""
    extras = (f"+{throw.added}d6" if throw.added > 0 else "") + (
        f"-{throw.taken}d6" if throw.taken > 0 else ""
    )
    return (own + extras + (f"{throw.plus:+}" if throw.plus != 0 else "")).removeprefix("+") or "0"


def rolled(
    scene: Scene, ship: Ship, what: str, total: int, throw: Throw, rolls: Sequence[Roll]
) -> str:
    faces = f" [{formula(throw)}: {' '.join(str(roll.face) for roll in rolls)}]" if rolls else ""
    return f"{what} {total}{faces}" if scene.knows(ship, "modules") else ""


def result(scene: Scene, target: Ship, damage: int, rolls: Sequence[str]) -> str:
    effect = (
        f"{damage} damage{left(scene, target, damage)}"
        if scene.knows(target, "damage")
        else "a hit"
    )
    return f": {', '.join(filter(None, [*rolls, effect if damage else 'no damage']))}."


def left(scene: Scene, ship: Ship, damage: int) -> str:
    return f" ({max(0, ship.hull - damage):,} left)" if scene.is_friend(ship) else ""


def gunner(scene: Scene, ship: Ship, weapon: Module) -> str:
    return scene.name(ship) + (f"'s {weapon.name}" if scene.knows(ship, "weapons") else "")


def pilot(scene: Scene, ship: Ship, fighter: Fighter) -> str:
    if not sees_fighter(scene, ship, fighter):
        return "An unseen fighter"
    return f"{scene.name(ship)}'s {fighter.name}" if scene.sees(ship) else f"A {fighter.name}"


def sees_fighter(scene: Scene, carrier: Ship, fighter: Fighter) -> bool:
    if scene.is_friend(carrier) or not fighter.craft.cloak:
        return True
    return any(
        scene.is_friend(ship) and ship.fighting and can_see_fighter(ship, fighter)
        for ship in scene.battle.ships
    )


def sees_module(scene: Scene, ship: Ship, module: Module) -> bool:
    return scene.knows(ship, fact_of(module))
