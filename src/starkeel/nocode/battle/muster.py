"""From designs to the ships of a battle."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.fittings import count_weapons, set_working
from starkeel.nocode.battle.mechanics import (
    figures_of,
    group_number,
    map_of,
    mechanics_of,
    reach_of,
    start_band,
    start_distance,
    weapon_of,
)
from starkeel.nocode.battle.state import (
    NO_GROUP,
    Battery,
    Battle,
    Figures,
    Fitting,
    Map,
    Ship,
    Weapon,
)
from starkeel.nocode.catalog import Component, Hull
from starkeel.nocode.fields import ANY_PART
from starkeel.nocode.game import components_of, game_of, hull_of

NO_PLANE_ORDERS = kit.read_table(plane.PLANE_ORDERS, {})


class Equipment(NamedTuple):
    """What all the ships of one design share of a hull or a part."""

    row: Component
    copies: int
    group: int
    figures: Figures
    weapon: Weapon | None
    reach: int


@kit.memoized
def equipment_of(design: kit.Design) -> list[Equipment]:
    game = game_of(design.rules)
    equipment = []
    for fitted in components_of(design):
        row = fitted.part
        group = group_number(game, "" if row.group == ANY_PART else row.group)
        weapon = weapon_of(game, row) if row.damage else None
        equipment.append(
            Equipment(
                row=row,
                copies=fitted.copies,
                group=NO_GROUP if isinstance(row, Hull) else group,
                figures=figures_of(game, row),
                weapon=weapon,
                reach=reach_of(game, row, weapon) if weapon else 0,
            )
        )
    return equipment


@kit.memoized
def _prefers_distance(design: kit.Design) -> bool:
    for each in equipment_of(design):
        for near, far in itertools.pairwise(each.weapon.attacks if each.weapon else ()):
            hits_more = far.rolls > near.rolls or far.need < near.need
            hits_harder = (
                far.damage.lowest > near.damage.lowest or far.damage.highest > near.damage.highest
            )
            if far.rolls and (hits_more or hits_harder):
                return True
    return False


def pieces(design: kit.Design) -> int:
    """A weapon counts once for each roll that it makes in a round, so that rounds stay short."""
    total = 0
    for each in equipment_of(design):
        rolls = 1
        if each.weapon:
            rolls = each.weapon.shots * max(attack.rolls for attack in each.weapon.attacks)
        total += each.copies * max(1, rolls)
    return total


def standing_orders(game: kit.Values) -> Sequence[kit.Field]:
    """Without the plane, there are no orders about where to be."""
    if map_of(game) == Map.PLANE:
        return plane.PLANE_ORDERS
    orders = kit.common_orders(hold=None, escort=None, screen=None, keep_together=None, leash=None)
    if map_of(game) == Map.NONE:
        return orders
    return [*orders, band_field([band["name"] for band in game["bands"]])]


def band_field(names: Sequence[str]) -> kit.Choice:
    help = "the range band to ask for; a side follows most of its ships that have one"
    return kit.Choice("range", help, options=names, default=None)


def launch(berth: kit.Berth) -> Ship:
    design = berth.design
    game = game_of(design.rules)
    fittings = []
    batteries = []
    for each in equipment_of(design):
        name = each.row.name
        fitting = Fitting(name=name, group=each.group, figures=each.figures, count=each.copies)
        fittings.append(fitting)
        if each.weapon:
            ammo = each.row.ammo or kit.NEVER
            batteries.append(
                Battery(name=name, weapon=each.weapon, fitting=fitting, range=each.reach, ammo=ammo)
            )

    orders = {**NO_PLANE_ORDERS, **berth.orders}
    if map_of(game) == Map.BANDS and orders["range"] is not None:
        orders["range"] = mechanics_of(design.rules).band_names.index(orders["range"])
    hull = design.evaluation["hull"]
    ship = Ship(
        hull=hull,
        full_hull=hull,
        size=hull,
        speed=0,
        standing_orders=plane.StandingOrders.read(orders, hull),
        identity=kit.Identity.of(berth),
        hull_name=hull_of(design).name,
        prefers_distance=_prefers_distance(design),
        is_on_plane=map_of(game) == Map.PLANE,
        fittings=tuple(fittings),
        batteries=tuple(batteries),
        resists=[0] * (1 + len(game["damage_types"])),
    )
    for fitting in fittings:
        set_working(ship, fitting, fitting.count)
    ship.shields = ship.full_shields
    ship.intercepts = ship.point_defense
    count_weapons(ship)
    return ship


def plane_rulings(game: kit.Values) -> dict[str, kit.Values]:
    """The rulings that the kit's plane reads. House rules can change them."""
    if map_of(game) != Map.PLANE:
        return {}
    return {
        "formation_spacing": ruling(1, 100, "The ships of a side begin this far apart, in line."),
        "backing_speed": ruling(
            game["movement"]["backing_speed"],
            100,
            "A ship that backs away and still fires has this per cent of its speed.",
        ),
        "escape_distance": ruling(
            plane.MAX_DISTANCE,
            plane.MAX_DISTANCE,
            "A retreating ship with no enemy this near gets away at once.",
        ),
    }


def ruling(default: int, highest: int, reason: str, lowest: int = 0) -> kit.Values:
    return {
        "standing": "supplied",
        "default": default,
        "range": [lowest, highest],
        "reason": reason,
        "tested_apart": True,
    }


def muster(rules: kit.Rules, ships: tuple[Ship, ...]) -> Battle:
    game = game_of(rules)
    formations = plane.make_formations(ships)
    escape_rounds = game["movement"]["escape_rounds"]
    if map_of(game) == Map.PLANE:
        with kit.track_assumptions():  # these figures are the author's own
            battlefield = plane.make_battlefield(rules, ships, start_distance(rules), escape_rounds)
    else:
        # Every ship stays at one point, so the plane's choice of targets still serves.
        lines = (plane.StartLine(0, 0, 0, 0),) * len(formations)
        battlefield = plane.Battlefield(lines, 0, 0, plane.MAX_DISTANCE, escape_rounds)
    return Battle(
        ships=ships,
        formations=formations,
        battlefield=battlefield,
        mechanics=mechanics_of(rules),
        band=start_band(game),
    )


def plan_options(
    rules: kit.Rules, berth: kit.Berth, enemies: Sequence[kit.Berth]
) -> kit.PlanOptions:
    """The standing orders that are worth searching."""
    game = game_of(rules)
    if map_of(game) == Map.PLANE:
        theirs = {distance for enemy in enemies for distance in _ranges(enemy.design)}
        return plane.plane_plan_options(_ranges(berth.design), theirs, len(enemies) > 1, True)
    options: dict[str, Sequence[object]] = {}
    if map_of(game) == Map.BANDS:
        options["range"] = mechanics_of(rules).band_names
    if len(enemies) > 1:
        options["target"] = ["weakest", "largest", "smallest"]
    return options


def _ranges(design: kit.Design) -> list[int]:
    """The distances at which a design's fire changes."""
    reaches = {each.reach for each in equipment_of(design) if each.weapon}
    ends = mechanics_of(design.rules).band_ends
    return sorted(reaches | {end for end in ends if end < max(reaches, default=0)})
