"""From designs to the ships of a battle."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from starkeel.kit import (
    Answer,
    Berth,
    Design,
    Identity,
    Refused,
    Rules,
    Status,
    Table,
    column_total,
    enum_member,
    join_words,
    memoized,
)
from starkeel.kit.plane import (
    StandingOrders,
    find_carrier,
    make_battlefield,
    make_formations,
    may_any_retreat,
)
from starkeel.rulesets.proposed.battle.damage import lose_parts, update_stats
from starkeel.rulesets.proposed.battle.gunnery import firepower_of
from starkeel.rulesets.proposed.battle.placement import damage_parts
from starkeel.rulesets.proposed.battle.sight import EXTERNALS_IN_SIGHT
from starkeel.rulesets.proposed.battle.state import (
    QUARTERS,
    Aim,
    Battle,
    Build,
    ExternalPart,
    FireRate,
    Gun,
    PartBonus,
    PartSpec,
    Reputation,
    Rulings,
    Ship,
)
from starkeel.rulesets.proposed.battle.tactics import JUMP_AT
from starkeel.rulesets.proposed.catalog import Part, Role
from starkeel.rulesets.proposed.design.hit_rating import fixed_rounding
from starkeel.rulesets.proposed.design.parts import (
    FittedPart,
    count_projectors,
    damage_of,
    fit_part,
    fitted_parts,
)
from starkeel.rulesets.proposed.design.stats import BASE_VIEW_RANGE, bare_hull


class PartTemplate(NamedTuple):
    """What each ship makes one of its external parts from."""

    spec: PartSpec
    make_gun: Callable[[], Gun] | None

    def make(self) -> ExternalPart:
        gun = self.make_gun() if self.make_gun else None
        return ExternalPart(self.spec, self.spec.full_health, gun)


class Outfit(NamedTuple):
    """What all the ships of one design and standing orders share."""

    build: Build
    templates: list[PartTemplate]
    has_drive: bool


@memoized
def outfit_of(design: Design, aim: str | None, bursts: bool | None, launch: bool | None) -> Outfit:
    rules = design.rules
    stats = design.evaluation
    parts = fitted_parts(design)
    externals = [fitted for fitted in parts if fitted.part.is_external]
    internals = [fitted for fitted in parts if not fitted.part.is_external]
    hull_maneuverability = stats["maneuverability"] - column_total(parts, "maneuverability")
    has_core = column_total(parts, "shield_bonus") > 0
    has_drive = column_total(parts, "escapes") > 0
    build = Build(
        ship_class=stats["ship_class"],
        internals=join_words(fitted.title for fitted in internals),
        bonuses=bonuses_of(internals, hull_maneuverability, BASE_VIEW_RANGE),
        message_range=max((fitted.part.message_range for fitted in internals), default=0),
        fixed_rounding=fixed_rounding(rules) if any(fitted.fixed for fitted in parts) else 0,
        bonus_per_projector=rules.chose("core_shields", "per_projector", matters=has_core),
        bay_capacity=stats["bay_capacity"],
        hidden_bays=all(fitted.part.role != Role.BAYS for fitted in externals),
        escape_rounds=rules.ruling("escape_rounds", matters=has_drive),
        bare_hull=QUARTERS * bare_hull(design),
        aim=Aim(enum_member(Role, aim or "hull")),
        has_aim_order=aim is not None,
        bursts=Answer.of(bursts),
        launch=Answer.of(launch),
    )
    templates = []
    for fitted in externals:
        template = template_of(rules, fitted.part.name, fitted.fixed, damage_of(fitted, parts))
        templates += [template for _ in range(fitted.copies)]
    return Outfit(build, templates, has_drive)


def bonuses_of(
    parts: Sequence[FittedPart], maneuverability: int = 0, view_range: int = 0
) -> tuple[int, ...]:
    """What some parts add up to for each `PartBonus`, on top of the figures given."""
    bonuses = {
        PartBonus.MANEUVERABILITY: maneuverability + column_total(parts, "maneuverability"),
        PartBonus.VIEW_RANGE: view_range + column_total(parts, "view_range"),
        PartBonus.KINETIC_SHIELD: column_total(parts, "kinetic_shield"),
        PartBonus.ENERGY_SHIELD: column_total(parts, "energy_shield"),
        PartBonus.KINETIC_PROJECTORS: count_projectors(parts, "kinetic_shield"),
        PartBonus.ENERGY_PROJECTORS: count_projectors(parts, "energy_shield"),
        PartBonus.SHIELD_BONUS: column_total(parts, "shield_bonus"),
        PartBonus.ENERGY_DAMAGE: column_total(parts, "energy_damage"),
        PartBonus.DRIVES: column_total(parts, "escapes"),
    }
    return tuple(bonuses[bonus] for bonus in PartBonus)


@memoized
def template_of(rules: Rules, name: str, fixed: bool, boosted_damage: int) -> PartTemplate:
    fitted = fit_part(rules, name, 1, fixed)
    part = fitted.part
    index = rules.names(Part).index(part.name)
    spec = PartSpec(
        name=part.name,
        part=index,
        aim=Aim(part.role, index),
        role=part.role,
        full_health=QUARTERS * fitted.health,
        bonuses=bonuses_of([fitted]),
        message_range=part.message_range,
    )
    if not part.is_weapon:
        return PartTemplate(spec, None)

    wait = 1 if rules.chose("cooldown", "wait") else 0
    single_rate = FireRate(part.shots, part.cooldown + wait)
    burst_rate = FireRate(part.burst_shots, max(1, part.burst_cooldown) + wait)
    usual_rate = burst_rate if part.burst_shots else single_rate
    make_gun = partial(
        Gun,
        name=part.name,
        fixed=fitted.fixed,
        kind=part.type,
        range=part.range,
        damage=damage_of(fitted, []),  # `update_stats` adds the power core's
        split_damage=part.split_damage,
        hit_rating=part.hit_rating,
        firepower=firepower_of(boosted_damage, usual_rate),
        usual_rate=usual_rate,
        single_rate=single_rate,
    )
    return PartTemplate(spec, make_gun)


def launch(berth: Berth) -> Ship:
    stats = berth.design.evaluation
    orders = berth.orders
    outfit = outfit_of(berth.design, orders["aim"], orders["bursts"], orders["launch"])
    externals = [template.make() for template in outfit.templates]
    hull = QUARTERS * stats["hull"]
    ship = Ship(
        hull=hull,
        full_hull=hull,
        size=stats["length"],
        speed=0,  # `update_stats` sets it
        standing_orders=StandingOrders.read(orders, hull, JUMP_AT if outfit.has_drive else 0),
        identity=Identity.of(berth),
        detail_per_cent=EXTERNALS_IN_SIGHT,
        build=outfit.build,
        guns=tuple(external.gun for external in externals if external.gun),
        externals=tuple(externals),
        kinetic_shield=stats["kinetic_shield"],
        energy_shield=stats["energy_shield"],
        aboard=berth.placement["aboard"],
    )
    if any(berth.placement["damage"].values()):
        damage_parts(ship, berth.placement["damage"])
        lose_parts(Table(), rulings_of(berth.design.rules, [ship]), ship)
    return ship


def rulings_of(rules: Rules, ships: Sequence[Ship]) -> Rulings:
    movement = rules.ruling("movement")
    has_bays = any(ship.build.bay_capacity for ship in ships)
    aims_at_shields = any(ship.build.aim.role == Role.SHIELDS for ship in ships)
    return Rulings(
        base_speed=movement["base"],
        maneuverability_per_speed=movement["maneuverability_per_point"],
        projector_drains=rules.chose("projector_loss", "drains", matters=aims_at_shields),
        shield_recovery=rules.ruling("shield_recovery"),
        docking_range=rules.ruling("docking_range", matters=has_bays),
        has_craft=has_bays,
        shields_in_sight=rules.ruling("shields_in_sight", matters=False),
        sight_needs_relay=rules.chose("shared_sight", "by_relay", matters=False),
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    rulings = rulings_of(rules, ships)
    for ship in ships:
        update_stats(rulings, ship)
    for ship in ships:
        if ship.aboard:
            stow(ship, find_carrier(ship.aboard, ship, ships))
    share_reputations(ships)
    chase_rounds = rules.ruling("chase_rounds", matters=may_any_retreat(ships))
    return Battle(
        ships=ships,
        formations=make_formations(ships),
        battlefield=make_battlefield(rules, ships, rules.ruling("start_distance"), chase_rounds),
        rulings=rulings,
    )


def share_reputations(ships: Sequence[Ship]) -> None:
    by_looks: dict[object, Reputation] = {}
    for ship in ships:
        looks = (ship.team, ship.size, *(external.spec.part for external in ship.externals))
        own = ship.reputation or Reputation(ship.build.bare_hull)
        ship.reputation = by_looks.setdefault(looks, own)


def stow(craft: Ship, carrier: Ship) -> None:
    """Put a craft aboard before the battle. If the bays are wrecked, it starts outside."""
    craft.aboard = ""
    if carrier.build.bay_capacity and not carrier.bays_work:
        return
    if not carrier.has_room_for(craft):
        if craft.build.bay_capacity:
            reason = "it has bays of its own"
        else:
            free = carrier.build.bay_capacity - carrier.bays_used
            reason = f"it is {craft.size:,} m long, and the bays have {free:,} m free"
        raise Refused(f"{craft.name} cannot start aboard {carrier.name}: {reason}.")
    carrier.bays_used += craft.size
    craft.status = Status.STOWED
    craft.carrier = carrier
