"""Events in words. All see flying and firing, but only a ship's friends hear of its stations."""

from starkeel.kit import Scene, as_words, join_words, with_count
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle import events
from starkeel.rulesets.starships.battle.events import DogfightResult, Feat
from starkeel.rulesets.starships.battle.rules.initiative import TIE_BREAK_DIE
from starkeel.rulesets.starships.battle.rules.strafing import GROUND_DC
from starkeel.rulesets.starships.battle.scales import CLOSER, MILD, OUT_OF_RANGE
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.text.phrases import (
    actor,
    describe_damage,
    describe_dice,
    describe_roll,
    label_terms,
)
from starkeel.rulesets.starships.text.station_story import tell_action, tell_skill_check

FEATS = {
    Feat.INITIATIVE: "rolls initiative",
    Feat.EVADE: "tries to evade",
    Feat.CLOSE: "tries to close on {other}",
    Feat.HOLD: "tries to hold the range to {other}",
    Feat.OPEN: "tries to back off from {other}",
    Feat.CONTEST: "turns against {other}",
    Feat.RECKLESS: "flies recklessly",
    Feat.STRAFE: "starts a strafing run on {other}",
    Feat.RAM: "tries to ram {other}",
}
VISIBLE_ACTIONS = (Action.BREAK_FORMATION, Action.ENTER_FORMATION, Action.FLY, Action.JUMP)


def narrate(event: object, scene: Scene) -> str | None:
    match event:
        # What everyone sees
        case events.Attacked():
            return tell_attack(event, scene)
        case events.Piloted():
            return tell_pilot_check(event, scene)
        case events.Commanded(ship, die, bonus, situation):
            size = ship.build.size_modifier
            roll = describe_roll(die, {"command": bonus - size, "size": size}, situation)
            return f"{scene.name(ship)} rolls initiative: {roll}."
        case events.RangeChanged():
            return tell_range(event, scene)
        case events.Dogfought():
            return tell_dogfight(event, scene)
        case events.Raked():
            return tell_ground_attack(event, scene)
        case events.Saved():
            return tell_reflex_save(event, scene)
        case events.Collided(ship, damage):
            harm = describe_damage(scene, ship, damage)
            return f"{scene.name(ship)} collides{scene.dice}: {harm}."

        # What only some are told
        case events.Worked(ship) if scene.is_friend(ship):
            return tell_skill_check(event, scene)
        case events.Worked(ship, action=Action.JAM, target=target) if scene.is_friend(target):
            if event.check.total >= event.dc:
                return f"{scene.name(ship)} jams {scene.name(target)}."
        case events.Acted(ship, action=action) if (
            scene.is_friend(ship) or action in VISIBLE_ACTIONS
        ):
            return tell_action(event, scene)
        case events.Mustered(ship) if scene.is_friend(ship):
            return tell_crew_initiative(ship, scene)
        case events.SystemDamaged(ship) if scene.is_friend(ship):
            return tell_system_damage(event, scene)
        case events.Regenerated(ship, points) if scene.is_friend(ship):
            return f"{scene.name(ship)}'s generator restores {points:,} to the shields."
        case events.Unable(ship, member, action, reason) if scene.commands(ship):
            order = as_words(action.name)
            return f"{actor(scene, ship, member)} cannot follow the order “{order}”: {reason}."
    return None


def tell_attack(event: events.Attacked, scene: Scene) -> str:
    ship = event.ship
    target = event.target
    weapon = event.mount.weapon

    # The roll to hit is the commander's or the gunner's.
    terms = event.terms
    labels = {
        "range": ship.build.bands[ship.range_to(target)].name,
        "pursuit": as_words(ship.pursuit.name),
    }
    if event.called:
        die = ship.commander_die
        damage_rolls = scene.rolls
        terms = terms._replace(gunner=ship.commander_skill)
        labels["gunner"] = "commander"
    else:
        die = scene.rolls[0].face
        damage_rolls = scene.rolls[1:]

    result = "hits" if event.hit else "misses"
    if event.hit != (die + sum(terms) + event.situation >= event.defense):
        result = f"but a natural {die} {result}"
    fired = with_count(event.weapons, weapon.name)
    roll = describe_roll(die, label_terms(terms, **labels), event.situation)
    line = (
        f"{actor(scene, ship, event.member)} fires {fired} at {scene.name(target)}: "
        f"{roll} against Defense {event.defense}, {result}."
    )
    if not event.hit:
        return line

    dice = describe_dice(damage_rolls)
    if weapon.multiplier > 1:
        dice += f" × {weapon.multiplier}"
    harm = describe_damage(scene, target, event.blow)
    return f"{line} Damage {event.blow.rolled:,}{dice}: {harm}."


def tell_pilot_check(event: events.Piloted, scene: Scene) -> str:
    ship, feat, other, check, dc = event
    tried = FEATS[feat].format(other=scene.name(other))
    roll = describe_roll(check.die, label_terms(check.terms), check.situation)
    line = f"{scene.name(ship)} {tried}: {roll}"
    if dc <= 0:
        return f"{line}."

    if check.total < dc:
        result = "fails"
    elif feat == Feat.EVADE:
        evasion = next(each for each in scene.battle.rulings.evasions[MILD:] if each.dc == dc)
        result = f"+{evasion.dodge} dodge"
    else:
        result = "made"
    against = "Defense" if feat == Feat.RAM else "DC"
    return f"{line} against {against} {dc}, {result}."


def tell_crew_initiative(ship: Ship, scene: Scene) -> str:
    tie_break, *crew_rolls = scene.rolls
    line = f"{scene.name(ship)} breaks ties with d{TIE_BREAK_DIE} {tie_break.face}"
    if len(ship.crew) > 1:
        order = [f"{member.name} {crew_rolls[member.place].face}" for member in ship.turns]
        line += f"; its crew roll a d20 each: {join_words(order)}"
    return f"{line}."


def tell_range(event: events.RangeChanged, scene: Scene) -> str:
    both = f"{scene.name(event.ship)} and {scene.name(event.other)}"
    if event.band == OUT_OF_RANGE:
        return f"{both} are now out of range."
    return f"{both} are now at {event.ship.build.bands[event.band].name} range."


def tell_dogfight(event: events.Dogfought, scene: Scene) -> str:
    ship = event.ship
    name = scene.name(ship)
    other = scene.name(event.other)
    chosen = f"{as_words(ship.maneuver.name)} against {as_words(event.other.maneuver.name)}"
    match event.outcome:
        case DogfightResult.PURSUES:
            shot = f"{ship.pursuit_bonus:+} to hit next round" if ship.has_shot else "with no shot"
            return f"{name} is behind {other} in {as_words(ship.pursuit.name)}, {shot} ({chosen})."
        case DogfightResult.LOSES_RIVAL:
            return f"{name} is no longer behind {other} ({chosen})."
        case DogfightResult.LURES:
            direction = "toward" if ship.lure == CLOSER else "away from"
            return f"{name} draws {other} {direction} a friend."
    return f"Neither {name} nor {other} gets behind the other."


def tell_ground_attack(event: events.Raked, scene: Scene) -> str:
    ship, mount, target, check = event
    roll = describe_roll(check.die, label_terms(check.terms), check.situation)
    result = "on target" if check.total >= GROUND_DC else "wide"
    return (
        f"{scene.name(ship)} rakes {scene.name(target)} with its {mount.weapon.name}: "
        f"{roll} against DC {GROUND_DC}, {result}."
    )


def tell_reflex_save(event: events.Saved, scene: Scene) -> str:
    ship, dc, saved, damage = event
    *damage_rolls, save = scene.rolls
    roll = describe_roll(save.face, {"reflex": ship.build.reflex})
    share = "half" if saved else "full"
    return (
        f"{scene.name(ship)} takes cover: {roll} against DC {dc}, for {share} damage, "
        f"{damage.rolled:,}{describe_dice(damage_rolls)}: {describe_damage(scene, ship, damage)}."
    )


def tell_system_damage(event: events.SystemDamaged, scene: Scene) -> str:
    name = scene.name(event.ship)
    system = as_words(System(event.system).name)
    if event.ship.is_damaged(event.system):
        return f"{name} takes damage to its {system}{scene.dice}."
    return f"{name} has no {system} to be damaged{scene.dice}."
