"""Events in words. Flying and firing are done in the open; only a ship's friends hear of its
stations, and by whom.
"""

from typing import Any

from starkeel.kit import Dice, Scene, as_words, join_words, with_count
from starkeel.rulesets.starships import events
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.events import Blow, Feat, Outcome
from starkeel.rulesets.starships.initiative import TIE_BREAK
from starkeel.rulesets.starships.piloting import GROUND_DC
from starkeel.rulesets.starships.state import OUT_OF_RANGE, Member, Ship, Trip
from starkeel.rulesets.starships.stations import TRIP_SUCCESSES, successes
from starkeel.rulesets.starships.view import scanned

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
WORKS = {  # what is tried, and what comes of a success
    Action.ISSUE_ORDER: ("issues an order to {mate}", "an extra move"),
    Action.AID: ("aids {mate}", "+{effect} on the next roll"),
    Action.RESEARCH: ("searches the database for {mate}", "+{effect} on the next roll"),
    Action.SCAN_TARGET: ("scans {target}", "+{effect} to {scan}"),
    Action.DEFENSIVE_SCAN: ("makes a defensive scan", "+{effect} Defense"),
    Action.ANGLE_SHIELDS: ("angles the shields at {target}", "{effect} off its hits"),
    Action.RESTORE_SHIELDS: ("restores the shields", "+{detail}{dice}, to {shields:,}"),
    Action.COORDINATE_SHIPS: ("coordinates with {target}", "+{effect} on its attacks"),
    Action.JAM: ("jams {target}", "it cannot coordinate"),
    Action.COUNTERMEASURES: (
        "runs countermeasures against {target}",
        "jamming and its locks are cleared",
    ),
    Action.INTERCEPT: (
        "intercepts {target}",
        "+{effect} on Pilot checks against it, which {plans}",
    ),
    Action.CALCULATE_TRIP: ("calculates a trip", "{successes} successes"),
    Action.LOAD_TRIP: ("loads the trip", "the drive is ready"),
    Action.JURY_RIG: ("jury-rigs the {system}", "mended"),
    Action.FIX_HULL: ("fixes the hull", "+{detail}{dice}, to {hull:,}"),
    Action.REDUCE_POWER: ("reduces power to the {system}", "it is free to route"),
    Action.ROUTE_POWER: ("routes power to the {system}", "+{effect} on their rolls"),
    Action.DIVERT_TO_SHIELDS: ("diverts energy to the shields", "up to +{effect}"),
    Action.DIVERT_TO_ENGINES: ("diverts energy to the engines", "+{effect} on Pilot checks"),
}
ACTS = {
    Action.FLY_CASUALLY: "flies casually",
    Action.KEEP_FORMATION: "keeps formation",
    Action.BREAK_FORMATION: "breaks formation",
    Action.ENTER_FORMATION: "joins the wing of {target}",
    Action.FLY: "goes to {speed} speed",
    Action.JUMP: "activates the hyperdrive",
    Action.DOGFIGHT: "chooses a maneuver against {target}: {maneuver}",
    Action.RELOAD: "reloads, leaving {detail} spare",
    Action.COORDINATE_CREW: "changes the turn order, for next round: {order}",
    Action.COORDINATE_ATTACK: "coordinates the attack on {target}: d20 {called} for the gunners to use",
    Action.MOTIVATE: "motivates the crew: +{effect} on Command checks",
}
IN_THE_OPEN = (Action.BREAK_FORMATION, Action.ENTER_FORMATION, Action.FLY, Action.JUMP)


def narrate(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Attacked():
            return attacked(event, scene)
        case events.Piloted():
            return piloted(event, scene)
        case events.Worked(ship) if scene.is_friend(ship):
            return worked(event, scene)
        case events.Worked(ship, _, Action.JAM, target, check, dc) if (
            scene.is_friend(target) and check.total >= dc
        ):
            return f"{name(ship)} jams {name(target)}."
        case events.Acted(ship, member, action) if scene.is_friend(ship) or action in IN_THE_OPEN:
            return f"{who(scene, ship, member)} {ACTS[action].format_map(Blanks(event, scene))}."
        case events.Commanded(ship, die, bonus):
            terms = {"command": bonus - ship.build.size_modifier, "size": ship.build.size_modifier}
            return f"{name(ship)} rolls initiative: {summed(die, terms)}."
        case events.Mustered(ship) if scene.is_friend(ship):
            order = join_words(f"{member.name} {member.initiative}" for member in ship.turns)
            crew = f"; its crew roll a d20 each: {order}" if len(ship.crew) > 1 else ""
            return f"{name(ship)} breaks ties with d{TIE_BREAK} {scene.rolls[0].face}{crew}."
        case events.RangeChanged(ship, other, band):
            at = (
                "out of range"
                if band == OUT_OF_RANGE
                else f"at {ship.build.bands[band].name} range"
            )
            return f"{name(ship)} and {name(other)} are now {at}."
        case events.Dogfought():
            return dogfought(event, scene)
        case events.Raked(ship, mount, target, check):
            result = "on target" if check.total >= GROUND_DC else "wide"
            roll = f"{summed(check.die, named(check.terms))} against DC {GROUND_DC}"
            return (
                f"{name(ship)} rakes {name(target)} with its {mount.weapon.name}: {roll}, {result}."
            )
        case events.Saved(ship, dc, saved, blow):
            roll = summed(scene.rolls[-1].face, {"reflex": ship.build.reflex})
            taken = f"{'half' if saved else 'full'} damage, {blow.rolled:,}{faces(scene, 0, -1)}"
            return f"{name(ship)} takes cover: {roll} against DC {dc}, for {taken}: {landed(scene, ship, blow)}."
        case events.Collided(ship, blow):
            return f"{name(ship)} collides{scene.dice}: {landed(scene, ship, blow)}."
        case events.SystemDamaged(ship, system) if scene.is_friend(ship):
            what = as_words(System(system).name)
            harm = (
                f"takes damage to its {what}"
                if ship.damaged >> system & 1
                else f"has no {what} to be damaged"
            )
            return f"{name(ship)} {harm}{scene.dice}."
        case events.Regenerated(ship, points) if scene.is_friend(ship):
            return f"{name(ship)}'s generator restores {points:,} to the shields."
        case events.Unable(ship, member, action, reason) if scene.commands(ship):
            return f"{who(scene, ship, member)} cannot follow the order “{as_words(action.name)}”: {reason}."
    return None


def who(scene: Scene, ship: Ship, member: Member) -> str:
    return (
        f"{member.name} of {scene.name(ship)}"
        if scene.is_friend(ship) and len(ship.crew) > 1
        else scene.name(ship)
    )


def named(terms: Any, **labels: str) -> dict[str, int]:
    return {labels.get(key, as_words(key)): amount for key, amount in terms._asdict().items()}


def summed(die: int, terms: dict[str, int]) -> str:
    """Such as "d20 14 + 2 gunner + 4 size - 2 close = 18"."""
    words = "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)} {label}"
        for label, amount in terms.items()
        if amount
    )
    return f"d20 {die}{words} = {die + sum(terms.values())}"


def faces(scene: Scene, first: int, last: int | None = None) -> str:
    rolls = scene.rolls[first:last]
    return (
        f" [{Dice(len(rolls), rolls[0].sides)}: {' '.join(str(roll.face) for roll in rolls)}]"
        if rolls
        else ""
    )


def landed(scene: Scene, ship: Ship, blow: Blow) -> str:
    own = scene.is_friend(ship)
    shares = [
        f"{blow.stopped:,} stopped" if blow.stopped else "",
        f"{blow.shields:,} to the shields" + (f" ({ship.shields:,} left)" if own else "")
        if blow.shields
        else "",
        f"{blow.hull:,} to the hull" + (f" ({max(0, ship.hull):,} left)" if own else "")
        if blow.hull
        else "",
    ]
    return ", ".join(filter(None, shares)) or "no harm"


def attacked(event: events.Attacked, scene: Scene) -> str:
    ship = event.ship
    target = event.target
    weapon = event.mount.weapon
    terms = event.terms
    band = ship.build.bands[ship.ranges[target.number]].name
    labels = {"range": band, "pursuit": as_words(ship.pursuit.name)}
    if event.called:
        die = ship.called_die
        modifiers = named(terms._replace(gunner=ship.called_skill), gunner="commander", **labels)
    else:
        die = scene.rolls[0].face
        modifiers = named(terms, **labels)
    fired = with_count(event.weapons, weapon.name)
    natural = event.hit != (die + sum(modifiers.values()) >= event.defense)
    result = (f"but a natural {die} " if natural else "") + ("hits" if event.hit else "misses")
    line = f"{who(scene, ship, event.member)} fires {fired} at {scene.name(target)}: {summed(die, modifiers)}"
    line += f" against Defense {event.defense}, {result}."
    if not event.hit:
        return line
    dice = faces(scene, 0 if event.called else 1) + (
        f" × {weapon.multiplier}" if weapon.multiplier > 1 else ""
    )
    return f"{line} Damage {event.blow.rolled:,}{dice}: {landed(scene, target, event.blow)}."


def piloted(event: events.Piloted, scene: Scene) -> str:
    ship, feat, other, check, dc = event
    line = f"{scene.name(ship)} {FEATS[feat].format(other=scene.name(other))}: {summed(check.die, named(check.terms))}"
    if dc <= 0:
        return f"{line}."
    made = "made"
    if feat == Feat.EVADE:
        made = next(
            f"+{evasion.dodge} dodge"
            for evasion in scene.battle.rulings.evasions[1:]
            if evasion.dc == dc
        )
    return f"{line} against {'Defense' if feat == Feat.RAM else 'DC'} {dc}, {made if check.total >= dc else 'fails'}."


def worked(event: events.Worked, scene: Scene) -> str:
    task = scene.battle.task(event.action)
    blanks = Blanks(event, scene)
    tried, result = WORKS[event.action]
    terms = named(event.check.terms, skill=as_words(task.skill.name), system="power or damage")
    result = result.format_map(blanks) if event.check.total >= event.dc else "fails"
    roll = f"{summed(event.check.die, terms)} against DC {event.dc}"
    return f"{who(scene, event.ship, event.member)} {tried.format_map(blanks)}: {roll}, {result}."


class Blanks(dict[str, object]):
    """The words for the blanks in WORKS and ACTS, each made only if it is wanted."""

    def __init__(self, event: events.Worked | events.Acted, scene: Scene) -> None:
        ship = event.ship
        effect = scene.battle.task(event.action).effect
        super().__init__(target=scene.name(event.target), effect=effect, detail=event.detail)
        self.update(
            hull=ship.hull, shields=ship.shields, speed=ship.speed.name, called=ship.called_die
        )
        self.event = event
        self.scene = scene

    def __missing__(self, key: str) -> str:
        ship = self.event.ship
        target = self.event.target
        detail = self.event.detail
        match key:
            case "mate":
                return ship.crew[detail].name
            case "system":
                return as_words(System(detail).name)
            case "dice":
                return faces(self.scene, 1)
            case "maneuver":
                dare = f" at DC {ship.dare}" if ship.maneuver == Maneuver.FLY_RECKLESSLY else ""
                return as_words(ship.maneuver.name) + dare
            case "order":
                return join_words(
                    member.name
                    for member in sorted(ship.turns, key=lambda member: -member.initiative)
                )
            case "successes":
                return f"{successes(ship) + 1} of {TRIP_SUCCESSES}"
            case "plans":
                aim = (
                    f"is after {self.scene.name(target.foe)}"
                    if target.foe and not target.retreating
                    else "is retreating"
                )
                return aim + (" and has a trip loaded" if target.trip == Trip.LOADED else "")
        state = ", ".join(
            f"{fact} {value}" for fact, value in scanned(target).items() if fact != "weapons"
        )
        return f"{'damage' if detail else 'attack'} ({state})"


def dogfought(event: events.Dogfought, scene: Scene) -> str:
    ship = scene.name(event.ship)
    other = scene.name(event.other)
    chosen = f"{as_words(event.ship.maneuver.name)} against {as_words(event.other.maneuver.name)}"
    match event.outcome:
        case Outcome.PURSUES:
            shot = (
                f"{event.ship.edge:+} to hit next round" if event.ship.has_shot else "with no shot"
            )
            return f"{ship} is behind {other} in {as_words(event.ship.pursuit.name)}, {shot} ({chosen})."
        case Outcome.LOSES_RIVAL:
            return f"{ship} is no longer behind {other} ({chosen})."
        case Outcome.LURES:
            return (
                f"{ship} draws {other} {'toward' if event.ship.lure < 0 else 'away from'} a friend."
            )
    return f"Neither {ship} nor {other} gets behind the other."
