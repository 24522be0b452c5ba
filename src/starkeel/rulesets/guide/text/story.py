"""Events in words, for those who witness them.

An enemy's dice show only to sensors that make out all its modules.
"""

from collections.abc import Sequence

from starkeel.kit import Dice, Roll, Scene, count_of
from starkeel.rulesets.guide.battle import events
from starkeel.rulesets.guide.battle.events import Throw
from starkeel.rulesets.guide.battle.sensors import can_see_fighter
from starkeel.rulesets.guide.battle.state import Action, Fighter, Module, Ship
from starkeel.rulesets.guide.text.view import fact_of

VERBS = {
    Action.ATTACK: "attack",
    Action.DEPLOY: "deploy its fighters",
    Action.RECALL: "recall its fighters",
    Action.CLOAK: "cloak",
    Action.DECOY: "deploy a decoy",
    Action.RAM: "ram",
    Action.RETREAT: "retreat",
}


def narrate(event: object, scene: Scene) -> str | None:
    return (
        narrate_turn(event, scene) or narrate_attack(event, scene) or narrate_damage(event, scene)
    )


def narrate_turn(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Initiative(ship) if scene.is_friend(ship):
            return f"{name(ship)} has initiative {ship.initiative}{scene.dice}."
        case events.TieBroken(ship) if scene.is_friend(ship):
            # The size of the die would give away how many others were tied
            dice = scene.dice if all_known(scene) else ""
            return f"{name(ship)} wins a tie for initiative{dice}."
        case events.Surprised(ship) if scene.is_friend(ship):
            return f"{name(ship)} is taken by surprise, and loses its turn."
        case events.Acted(ship, action) if scene.sees(ship):
            deed = action_words(scene, ship, action)
            return f"{name(ship)} {deed}." if deed else None
        case events.Uncloaked(ship) if scene.sees(ship):
            return f"{name(ship)} drops its cloak."
        case events.Repaired(ship, points) if scene.knows(ship, "damage"):
            return f"{name(ship)} repairs {points} hull{hull_left(scene, ship, 0)}."
        case events.Thwarted(ship, action) if scene.commands(ship):
            return f"{name(ship)} can no longer {VERBS[action]}, and chooses for itself."
        case events.WeaponLost(ship, weapon) if scene.commands(ship):
            return f"{name(ship)} cannot fire its disabled {weapon.name}, and chooses for itself."
        case events.NoFighters(ship) if scene.commands(ship):
            return f"{name(ship)} finds none of the fighters that it was told to attack."
    return None


def all_known(scene: Scene) -> bool:
    return all(map(scene.is_friend, scene.battle.ships))


def action_words(scene: Scene, ship: Ship, action: Action) -> str | None:
    """Say what a ship did, if the witnesses can tell."""
    own = scene.is_friend(ship)
    match action:
        case Action.DEPLOY | Action.RECALL if own or has_visible_fighters(ship):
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


def has_visible_fighters(ship: Ship) -> bool:
    return any(fighter.hull and not fighter.craft.cloak for fighter in ship.fighters)


def narrate_attack(event: object, scene: Scene) -> str | None:
    match event:
        case events.Fired() if scene.sees(event.target):
            return narrate_shot(event, scene)
        case events.Fired(ship, weapon) if scene.sees(ship):
            return f"{weapon_name(scene, ship, weapon)} fires on an unseen ship."
        case events.Strafed() if scene.sees(event.target):
            return narrate_strafing(event, scene)
        case events.Rammed() if scene.sees(event.target):
            return narrate_ramming(event, scene)
        case events.DecoyTried(ship, _, drawn) if scene.sees(ship):
            return narrate_decoy(event, scene) if drawn or scene.is_friend(ship) else None
        case events.Swept(ship, weapon, throw, attack, count) if scene.sees(ship):
            shot = f"{weapon_name(scene, ship, weapon)} fires on {count_of(count, 'fighter')}"
            roll = roll_words(scene, ship, "attack", attack, throw, scene.rolls)
            return f"{shot}: {roll}." if roll else f"{shot}."
        case events.Dogfight(ship, fighter, attack) if sees_fighter(scene, ship, fighter):
            roll = f": attack {attack}{scene.dice}" if scene.knows(ship, "modules") else ""
            return f"{fighter_name(scene, ship, fighter)} attacks a fighter{roll}."
        case events.FighterHit(ship, fighter, damage) if sees_fighter(scene, ship, fighter):
            if not fighter.hull:
                fate = "is shot down"
            elif damage:
                fate = f"takes {damage} ({fighter.hull} left)"
            else:
                fate = "is unharmed"
            return f"{fighter_name(scene, ship, fighter)} {fate}."
    return None


def narrate_shot(event: events.Fired, scene: Scene) -> str:
    ship, weapon, target, offense, attack, guard, defense, damage = event
    attack_dice = offense.dice + offense.added + offense.taken
    details = [
        roll_words(scene, ship, "attack", attack, offense, scene.rolls[:attack_dice]),
        roll_words(scene, target, "defense", defense, guard, scene.rolls[attack_dice:]),
    ]
    if weapon.fitting.anti_fighter and scene.knows(ship, "weapons"):
        details.append("halved for AA")
    result = result_words(scene, target, damage, details)
    return f"{weapon_name(scene, ship, weapon)} fires on {scene.name(target)}: {result}."


def narrate_strafing(event: events.Strafed, scene: Scene) -> str:
    ship, fighter, target, throw, attack, defense, damage = event
    details = [roll_words(scene, ship, "attack", attack, throw, scene.rolls)]
    if scene.knows(target, "modules"):
        details.append(f"defense {defense}")
    dives = fighter.craft.kamikaze and sees_fighter(scene, ship, fighter)
    verb = "dives into" if dives else "attacks"
    result = result_words(scene, target, damage, details)
    return f"{fighter_name(scene, ship, fighter)} {verb} {scene.name(target)}: {result}."


def narrate_ramming(event: events.Rammed, scene: Scene) -> str:
    ship, target, blow, throw, defense, damage, recoil = event
    details = [f"blow {blow}"] if scene.knows(ship, "size") else []
    details.append(roll_words(scene, target, "defense", defense, throw, scene.rolls))
    result = result_words(scene, target, damage, details)
    text = f"{scene.name(ship)} rams {scene.name(target)}: {result}."
    if recoil > 0 and scene.knows(ship, "damage"):
        text += f" It takes {recoil} itself{hull_left(scene, ship, recoil)}."
    return text


def narrate_decoy(event: events.DecoyTried, scene: Scene) -> str:
    result = "draws an attack, and is destroyed" if event.drawn else "fools nobody"
    if scene.knows(event.ship, "modules"):
        result += f" [d100: {scene.rolls[-1].face}, needs {event.chance} or less]"
    return f"{scene.name(event.ship)}'s decoy {result}."


def narrate_damage(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.ModuleHit(ship, module) if sees_module(scene, ship, module):
            dice = scene.dice if scene.is_friend(ship) else ""
            return f"{name(ship)}'s {damage_words(module)}{dice}."
        case events.MarksPassed(ship, core, marks) if sees_module(scene, ship, core):
            cause = " at a hull mark" if marks == 1 else f" at {marks} hull marks"
            return f"{name(ship)}'s {damage_words(core)}{cause if scene.is_friend(ship) else ''}."
        case events.ShutDown(ship, module) if sees_module(scene, ship, module):
            reason = " to spare the Core" if scene.knows(ship, "core") else ""
            return f"{name(ship)} shuts down its {module.name}{reason}."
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


def damage_words(module: Module) -> str:
    fate = f"damaged ({module.damage} of {module.fitting.level})" if module.sound else "disabled"
    return f"{module.name} is {fate}"


def formula(throw: Throw) -> str:
    """Such as "2d12+1d6-1d6+5"."""
    text = str(Dice(throw.dice, throw.sides)) if throw.dice else ""
    if throw.added > 0:
        text += f"+{throw.added}d6"
    if throw.taken > 0:
        text += f"-{throw.taken}d6"
    if throw.plus:
        text += f"{throw.plus:+}"
    return text.removeprefix("+") or "0"


def roll_words(
    scene: Scene, ship: Ship, what: str, total: int, throw: Throw, rolls: Sequence[Roll]
) -> str:
    """Such as "attack 9 [2d6+2: 3 4]", or nothing if the ship's dice do not show."""
    if not scene.knows(ship, "modules"):
        return ""
    if not rolls:
        return f"{what} {total}"
    faces = " ".join(str(roll.face) for roll in rolls)
    return f"{what} {total} [{formula(throw)}: {faces}]"


def result_words(scene: Scene, target: Ship, damage: int, details: Sequence[str]) -> str:
    """List the details of an attack that show, and then its effect."""
    if not damage:
        effect = "no damage"
    elif scene.knows(target, "damage"):
        effect = f"{damage} damage{hull_left(scene, target, damage)}"
    else:
        effect = "a hit"
    return ", ".join(words for words in [*details, effect] if words)


def hull_left(scene: Scene, ship: Ship, damage: int) -> str:
    return f" ({max(0, ship.hull - damage):,} left)" if scene.is_friend(ship) else ""


def weapon_name(scene: Scene, ship: Ship, weapon: Module) -> str:
    if scene.knows(ship, "weapons"):
        return f"{scene.name(ship)}'s {weapon.name}"
    return scene.name(ship)


def fighter_name(scene: Scene, ship: Ship, fighter: Fighter) -> str:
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
