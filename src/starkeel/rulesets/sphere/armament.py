"""What a unit brings to each of its weapons: this is where vehicles, ships and missiles attack
differently.
"""

from collections.abc import Mapping, Sequence

from starkeel.kit import NEVER, Rules
from starkeel.kit.plane import EDGE
from starkeel.rulesets.sphere.catalog import Kind, Mission, Part
from starkeel.rulesets.sphere.design import Fitted
from starkeel.rulesets.sphere.state import Duty, Weapon
from starkeel.rulesets.sphere.weapons import Finished


def skills(
    part: Part, stats: Mapping[str, int], warship: bool, mission: Mission
) -> tuple[int, int]:
    """What an attack sets against a vehicle's agility, and what it adds to accuracy against a
    ship.
    """
    if part.type == Kind.MISSILE:
        return part.guidance, part.guidance
    if warship:
        return stats["sensors"], 0
    return max(stats["agility"], stats["speed"]) if mission.uses_speed else stats["agility"], stats[
        "agility"
    ]


def usual_duty(part: Part, line: Finished, defend: str) -> Duty:
    handy = line.accuracy >= 0 and line.period == 1 and not line.shots
    defends = part.type != Kind.MISSILE and (defend == "all" or (defend == "handy" and handy))
    return Duty.EITHER if defends else Duty.ATTACK


def arm(
    rules: Rules,
    parts: Sequence[Fitted],
    stats: Mapping[str, int],
    warship: bool,
    mission: Mission,
    defend: str,
) -> list[tuple[Weapon, int]]:
    """The guns, with the best at defending first, and then the missiles. Each comes with its
    shots.
    """
    loads = []
    for part, copies, _, variant, line in parts:
        if line is None:
            continue
        missile = part.type == Kind.MISSILE
        tracking, steadiness = skills(part, stats, warship, mission)
        dives = not missile and rules.ruling("weak_points", matters=False)
        weapon = Weapon(
            name=part.name,
            variant=variant,
            kind=part.type,
            range=min(EDGE, line.range),
            damage=line.damage,
            penetration=line.penetration,
            strength=line.strength,
            accuracy=line.accuracy,
            point_blank_accuracy=line.point_blank_accuracy,
            still_accuracy=line.still_accuracy,
            period=line.period,
            limited=line.shots > 0,
            tracking=tracking,
            ship_accuracy=steadiness + mission.ship_accuracy,
            weak_points=max(0, steadiness) if dives else 0,
            jammable=rules.ruling("missile_jamming") if missile else warship,
            evasion=part.evasion,
            defence=line.accuracy + tracking + mission.defensive_accuracy,
            duty=usual_duty(part, line, defend),
        )
        loads += [(weapon, line.shots or NEVER)] * copies
    return sorted(loads, key=lambda load: (load[0].kind == Kind.MISSILE, -load[0].defence))
