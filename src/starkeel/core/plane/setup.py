"""Setting a battle up: the teams' formations, where they start, and lining them up there."""

from collections.abc import Iterable

from starkeel.core.battle.state import SightChanged
from starkeel.core.dice import Table
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.nearest import find_nearest_enemies
from starkeel.core.plane.state import (
    DIRECTION_SCALE,
    Battlefield,
    Formation,
    PlaneBattle,
    PlaneShip,
    ShipType,
    StartLine,
    make_start_lines,
)
from starkeel.core.rulebook.rules import Rules


def make_formations(ships: tuple[ShipType, ...]) -> list[Formation[ShipType]]:
    teams = sorted({ship.team for ship in ships})
    return [Formation([ship for ship in ships if ship.team == team]) for team in teams]


def make_battlefield(
    rules: Rules, ships: tuple[ShipType, ...], start_distance: int, chase_rounds: int = MAX_DISTANCE
) -> Battlefield:
    """Lay the battlefield out.

    The rule system needs the rulings `formation_spacing`, `backing_speed` and `escape_distance`.
    """
    teams = len({ship.team for ship in ships})
    return Battlefield(
        start_lines=make_start_lines(teams, start_distance),
        spacing=rules.ruling("formation_spacing", matters=len(ships) > teams),
        backing_speed=rules.ruling("backing_speed"),
        escape_distance=rules.ruling("escape_distance", matters=may_any_retreat(ships)),
        chase_rounds=chase_rounds,
    )


def may_any_retreat(ships: Iterable[PlaneShip]) -> bool:
    """Has any of the ships a standing order to retreat?"""
    return any(ship.standing_orders.retreat_hull for ship in ships)


def line_up(table: Table, battle: PlaneBattle[ShipType]) -> None:
    """Each team forms a line abreast."""
    formations = battle.formations
    battlefield = battle.battlefield

    # Three or more teams draw lots for their places, which are not quite alike.
    if len(formations) > 2:
        for last in range(len(formations) - 1, 0, -1):
            drawn = table.face(last + 1) - 1
            formations[last], formations[drawn] = formations[drawn], formations[last]

    for index in range(len(formations)):
        form_line(formations[index], battlefield.start_lines[index], battlefield.spacing)
    for place in battlefield.start_places:
        battle.ships[place.ship].x = place.x
        battle.ships[place.ship].y = place.y
    find_nearest_enemies(battle)
    table.tell(SightChanged(battle.round))


def form_line(formation: Formation[ShipType], line: StartLine, spacing: int) -> None:
    count = 0
    for ship in formation.ships:
        if ship.fighting:
            count += 1

    offset = -((count - 1) // 2) * spacing
    for ship in formation.ships:
        ship.x = line.x + (offset * line.along_x + DIRECTION_SCALE // 2) // DIRECTION_SCALE
        ship.y = line.y + (offset * line.along_y + DIRECTION_SCALE // 2) // DIRECTION_SCALE
        if ship.fighting:
            offset += spacing
