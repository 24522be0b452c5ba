"""What a page needs so that a side can give its orders on the board, as JSON.

Numbers such as a ship's `form` and `reach` are places in the list of `shared` values.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.battle.markers import ALL_WEAPONS, OrderAids, WeaponRange, no_aids
from starkeel.core.battle.scene import Scene
from starkeel.core.fields import Field, write_table
from starkeel.core.plane.orders import PointField
from starkeel.core.plane.state import PlaneShip
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.fleet import Berth
from starkeel.referee.board.clashes import OrderTester
from starkeel.referee.board.forms import FormWriter
from starkeel.referee.board.moments import scene_after
from starkeel.referee.board.reach import forget_the_unseen, reach_of
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.state.ship_names import ships_left
from starkeel.reports.board.shared_values import SharedValues

Forms = Mapping[str, Sequence[Field]]  # by the name of the ship


def order_facts(history: GameHistory, side: int, forms: Forms) -> dict[str, Any]:
    """Each ship's form, reach, weapons and standing orders."""
    ruleset = history.ruleset
    scene = scene_after(history, side, history.latest)
    berths = berths_after(history.setup, history.log.in_force())
    own = ships_left(scene.battle, side)
    enemies = enemies_in(scene)
    shared = SharedValues()
    writer = FormWriter(shared)
    clashes: dict[object, int] = {}

    ships = {}
    for name, form in forms.items():
        ship = own[name]
        aids = aids_for(ruleset, scene, ship, form)
        if (kind := kind_of(ship, berths, form)) not in clashes:
            tester = OrderTester(ruleset, scene, ship, form)
            clashes[kind] = shared.number_of(tester.main_clashes(aids.shortcuts))
        berth = berths.get(ship.tag)
        standing = write_table(ruleset.standing_orders, berth.orders) if berth else {}
        ships[name] = {
            "name": name,
            "tag": ship.tag,
            "class": class_of(ship, berths),
            "form": shared.number_of(writer.numbers_of(form)),
            "clashes": clashes[kind],
            "standing": shared.number_of(standing),
            "aids": shared.number_of(_aids_data(aids, enemies)),
            "bandNames": shared.number_of(
                ruleset.marker(scene, ship).bands if aids.bands_to else []
            ),
        }

    # This comes last, as it changes the scene's battle.
    movers = [name for name, form in forms.items() if _can_move(own[name], form)]
    if movers:
        forget_the_unseen(scene)
    for name in movers:
        mover: Any = own[name]
        reach = reach_of(scene.battle, mover)
        ships[name]["reach"] = {key: shared.number_of(moves) for key, moves in reach.items()}

    return {
        "round": history.round + 1,
        "ships": list(ships.values()),
        "enemies": [enemy.tag for enemy in enemies],
        "shared": shared.all,
    }


def aids_for(ruleset: Ruleset, scene: Scene, ship: Any, form: Sequence[Field]) -> OrderAids:
    """Rules on the plane that name no weapons get one ring, at the ship's longest range."""
    aids = ruleset.order_aids(scene, ship)
    if ruleset.order_aids is no_aids and _can_move(ship, form) and ship.longest_range:
        return aids._replace(weapons=[WeaponRange(ALL_WEAPONS, ship.longest_range)])
    return aids


def enemies_in(scene: Scene) -> list[Any]:
    return [ship for ship in scene.contacts if ship.fighting and not scene.is_friend(ship)]


def class_of(ship: Any, berths: Mapping[str, Berth]) -> str:
    """The name of its design. Planes and drones have none of their own."""
    return berths[ship.tag].design.name if ship.tag in berths else "Craft"


def kind_of(ship: Any, berths: Mapping[str, Berth], form: Sequence[Field]) -> object:
    """The same for ships whose orders contradict each other in the same ways."""
    return class_of(ship, berths), tuple(field.key for field in form)


def _can_move(ship: Any, form: Sequence[Field]) -> bool:
    has_field = any(isinstance(field, PointField) and field.key == "move_to" for field in form)
    return has_field and isinstance(ship, PlaneShip) and ship.fighting


def _aids_data(aids: OrderAids, enemies: Sequence[Any]) -> dict[str, Any]:
    shortcuts = []
    for shortcut in aids.shortcuts:
        shortcuts.append(
            {
                "label": shortcut.label,
                "path": list(shortcut.path),
                "value": shortcut.value,
                "namesTarget": shortcut.names_target,
                "bands": list(shortcut.bands),
            }
        )
    weapons = [
        {"name": weapon.name, "range": weapon.range, "isReady": weapon.is_ready}
        for weapon in dict.fromkeys(aids.weapons)
    ]
    bands = None
    if aids.bands_to is not None:  # a character for each of the `enemies`
        bands = "".join(chr(ord("A") + aids.bands_to.get(enemy, 0)) for enemy in enemies)
    return {"weapons": weapons, "shortcuts": shortcuts, "bands": bands}
