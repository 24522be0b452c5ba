"""From designs to the ships of a battle."""

import functools
from collections.abc import Callable, Sequence

from starkeel.kit import (
    NEVER,
    Berth,
    Design,
    Refused,
    Rules,
    Shot,
    Status,
    Table,
    choice_of,
    enum_member,
    join_words,
    memoized,
    plane,
)
from starkeel.kit.plane import carrier_named
from starkeel.rulesets.proposed.catalog import Part, Role
from starkeel.rulesets.proposed.damage import lose_parts, take_stock
from starkeel.rulesets.proposed.design import (
    BASE_VIEW,
    Fitted,
    damage_of,
    fitted,
    fixed_rounding,
    projectors,
    total,
)
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT, shoot
from starkeel.rulesets.proposed.placement import damage_parts
from starkeel.rulesets.proposed.state import (
    QUARTERS,
    Aim,
    Battle,
    Build,
    Feature,
    Fitting,
    Gift,
    Gun,
    Rate,
    Rulings,
    Ship,
)
from starkeel.rulesets.proposed.tactics import JUMP_AT

STANDING_ORDERS = (
    *plane.STANDING_ORDERS,
    choice_of(Role, "aim", "what to aim at on an enemy", Role.HULL),
)
Load = tuple[Fitting, Callable[[], Gun] | None]  # an external part, and what makes its gun


@memoized
def outfit(design: Design, aim: str) -> tuple[Build, list[Load]]:
    """What all the ships of one design and aim share."""
    rules = design.rules
    stats = design.evaluation
    parts = fitted(design)
    externals = [line for line in parts if line.part.is_external]
    internals = [line for line in parts if not line.part.is_external]
    build = Build(
        ship_class=stats["ship_class"],
        internals=join_words(line.title for line in internals),
        gifts=gifts_of(
            internals, stats["maneuverability"] - total(parts, "maneuverability"), BASE_VIEW
        ),
        message_range=max((line.part.message_range for line in internals), default=0),
        fixed_rounding=fixed_rounding(rules) if any(line.fixed for line in parts) else 0,
        bonus_per_projector=rules.chose(
            "core_shields", "per_projector", matters=total(parts, "shield_bonus") > 0
        ),
        bay_capacity=stats["bay_capacity"],
        hidden_bays=all(line.part.role != Role.BAYS for line in externals),
        escape_rounds=rules.ruling("escape_rounds", matters=total(parts, "escapes") > 0),
        aim=Aim(enum_member(Role, aim)),
    )
    return build, [
        load for line in externals for load in [load_of(rules, line, parts)] * line.copies
    ]


def launch(berth: Berth) -> Ship:
    rules = berth.design.rules
    stats = berth.design.evaluation
    build, loads = outfit(berth.design, berth.orders["aim"])
    features = [
        Feature(fitting, fitting.full_health, gun() if gun else None) for fitting, gun in loads
    ]
    has_drive = build.gifts[Gift.DRIVES] or any(fitting.gifts[Gift.DRIVES] for fitting, _ in loads)
    hull = QUARTERS * stats["hull"]
    ship = Ship(
        hull=hull,
        full_hull=hull,
        size=stats["length"],
        speed=0,
        doctrine=plane.Doctrine.of(berth.orders, hull, JUMP_AT if has_drive else 0),
        scrutiny=EXTERNALS_IN_SIGHT,
        build=build,
        guns=tuple(feature.gun for feature in features if feature.gun),
        features=tuple(features),
        kinetic_shield=stats["kinetic_shield"],
        energy_shield=stats["energy_shield"],
        aboard=berth.placement["aboard"],
    )
    if any(berth.placement["damage"].values()):
        damage_parts(ship, berth.placement["damage"])
        lose_parts(Table(), rulings_of(rules, [ship]), ship)
    return ship


def gifts_of(
    parts: Sequence[Fitted], maneuverability: int = 0, view_range: int = 0
) -> tuple[int, ...]:
    gifts = {
        Gift.MANEUVERABILITY: maneuverability + total(parts, "maneuverability"),
        Gift.VIEW_RANGE: view_range + total(parts, "view_range"),
        Gift.KINETIC_SHIELD: total(parts, "kinetic_shield"),
        Gift.ENERGY_SHIELD: total(parts, "energy_shield"),
        Gift.KINETIC_PROJECTORS: projectors(parts, "kinetic_shield"),
        Gift.ENERGY_PROJECTORS: projectors(parts, "energy_shield"),
        Gift.SHIELD_BONUS: total(parts, "shield_bonus"),
        Gift.ENERGY_DAMAGE: total(parts, "energy_damage"),
        Gift.DRIVES: total(parts, "escapes"),
    }
    return tuple(gifts[kind] for kind in Gift)


def firepower(damage: int, usual: Rate) -> int:
    """Damage in a while, for tactics."""
    return -(-24 * damage * usual.shots // usual.period)


def load_of(rules: Rules, line: Fitted, parts: Sequence[Fitted]) -> Load:
    part = line.part
    place = rules.names(Part).index(part.name)
    health = QUARTERS * line.health
    fitting = Fitting(
        part.name, place, part.role, health, gifts_of([line._replace(copies=1)]), part.message_range
    )
    if not part.is_weapon:
        return fitting, None
    idle = int(rules.chose("cooldown", "wait"))
    damage = damage_of(line, parts)
    single = Rate(part.shots, part.cooldown + idle)
    usual = (
        Rate(part.burst_shots, max(1, part.burst_cooldown) + idle) if part.burst_shots else single
    )
    gun = functools.partial(
        Gun,
        name=part.name,
        fixed=line.fixed,
        kind=part.type,
        range=part.range,
        damage=damage_of(line, []),  # `take_stock` adds the core's
        split_damage=part.split_damage,
        hit_rating=part.hit_rating,
        firepower=firepower(damage, usual),
        usual=usual,
        single=single,
    )
    return fitting, gun


def rulings_of(rules: Rules, ships: Sequence[Ship]) -> Rulings:
    movement = rules.ruling("movement")
    has_bays = any(ship.build.bay_capacity for ship in ships)
    aiming = any(ship.build.aim.role == Role.SHIELDS for ship in ships)
    return Rulings(
        base_speed=movement["base"],
        maneuverability_per_speed=movement["maneuverability_per_point"],
        projector_drains=rules.chose("projector_loss", "drains", matters=aiming),
        shield_recovery=rules.ruling("shield_recovery"),
        docking_range=rules.ruling("docking_range", matters=has_bays),
        has_craft=has_bays,
        shields_in_sight=rules.ruling("shields_in_sight", matters=False),
        sight_needs_relay=rules.chose("shared_sight", "by_relay", matters=False),
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    rulings = rulings_of(rules, ships)
    for ship in ships:
        take_stock(rulings, ship)
    for ship in ships:
        if ship.aboard:
            stow(ship, carrier_named(ship.aboard, ship, ships))
    chase = rules.ruling("chase_rounds", matters=any(ship.doctrine.retreat_hull for ship in ships))
    ground = plane.ground_for(rules, ships, rules.ruling("start_distance"), chase)
    return Battle(ships=ships, wings=plane.wings_of(ships), ground=ground, rulings=rulings)


def stow(craft: Ship, carrier: Ship) -> None:
    """If the bays are wrecked, it starts outside."""
    craft.aboard = ""
    if carrier.build.bay_capacity and not carrier.bays_work:
        return
    if not carrier.has_room_for(craft):
        free = carrier.build.bay_capacity - carrier.bays_used
        reason = f"it is {craft.size:,} m long, and the bays have {free:,} m free"
        reason = "it has bays of its own" if craft.build.bay_capacity else reason
        raise Refused(f"{craft.name} cannot start aboard {carrier.name}: {reason}.")
    carrier.bays_used += craft.size
    craft.status = Status.STOWED
    craft.carrier = carrier


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    batteries: dict[tuple[str, bool], list[Gun]] = {}
    for gun in ship.guns:
        if gun.ready != NEVER:
            batteries.setdefault((gun.name, gun.fixed), []).append(gun)
    return [
        Shot(
            name,
            functools.partial(shoot, ship=ship, gun=guns[0], target=target, feature=None),
            len(guns) * guns[0].usual.shots,
            "fixed" if fixed else "",
        )
        for (name, fixed), guns in batteries.items()
    ]
