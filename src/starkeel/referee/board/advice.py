"""What helps with a side's orders but is slower to work out, so that a served page asks later."""

from collections.abc import Mapping
from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Berth
from starkeel.referee.board.clashes import OrderTester
from starkeel.referee.board.moments import scene_after
from starkeel.referee.board.order_facts import Forms, aids_for, enemies_in, kind_of
from starkeel.referee.board.quick_odds import quick_odds
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.lapses import split_orders
from starkeel.referee.orders.ship_orders import STANDING_ORDERS
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.state.ship_names import ships_left
from starkeel.referee.state.views import view_of
from starkeel.reports.board.shared_values import SharedValues

MOST_PAIRS = 600  # of a ship and an enemy; a larger battle has odds only for the nearest
MOST_KINDS = 12  # of ship, whose orders are all tried against each other


def advice(history: GameHistory, side: int, forms: Forms) -> dict[str, Any]:
    """Each ship's odds, the orders that it cannot combine, and its last orders to give again."""
    return {
        **clash_table(history, side, forms),
        "odds": odds_table(history, side, forms),
        "repeat": orders_to_repeat(history, side),
    }


def clash_table(history: GameHistory, side: int, forms: Forms) -> dict[str, Any]:
    """The slowest part, where a ship has a crew with many orders."""
    scene = scene_after(history, side, history.latest)
    berths = berths_after(history.setup, history.log.in_force())
    own = ships_left(scene.battle, side)
    shared = SharedValues()
    by_kind: dict[object, int] = {}
    clashes = {}
    for name, form in forms.items():
        kind = kind_of(own[name], berths, form)
        if kind not in by_kind and len(by_kind) < MOST_KINDS:
            tester = OrderTester(history.ruleset, scene, own[name], form)
            by_kind[kind] = shared.number_of(tester.all_clashes())
        clashes[name] = by_kind.get(kind)
    return {"clashes": clashes, "shared": shared.all}


def odds_table(history: GameHistory, side: int, forms: Forms, target: str = "") -> dict[str, Any]:
    """By a ship's name and an enemy's tag: against the nearest enemies, or the one `target`."""
    ruleset = history.ruleset
    scene = scene_after(history, side, history.latest)
    berths = berths_after(history.setup, history.log.in_force())
    own = ships_left(scene.battle, side)
    enemies = [enemy for enemy in enemies_in(scene) if target in ("", enemy.tag)]
    most_each = max(1, MOST_PAIRS // max(1, len(forms)))

    # Find the pairs, and the enemies that a ship cannot be told to attack.
    attackers = {name: own[name] for name in forms if own[name].fighting}
    aids = {name: aids_for(ruleset, scene, ship, forms[name]) for name, ship in attackers.items()}
    pairs = []
    for name, ship in attackers.items():
        for enemy in _nearest(scene, ship, enemies, most_each):
            pairs.append((name, enemy, _can_target(history, scene, ship, forms[name], enemy)))

    scene = scene_after(history, side, history.latest)  # without the orders that were tried
    ships = {ship.tag: ship for ship in scene.contacts}
    scene.battle.round += 1  # what lasted only through the last round is over
    shared = SharedValues()
    worked_out: dict[object, int] = {}
    table: dict[str, dict[str, int]] = {name: {} for name in attackers}
    for name, enemy, is_allowed in pairs:
        pair = (ships[own[name].tag], ships[enemy.tag])
        band = (aids[name].bands_to or {}).get(enemy)
        likenesses = tuple(_likeness(scene, ship, berths) for ship in pair)
        key = (likenesses, tuple(aids[name].weapons), band, is_allowed)
        if key not in worked_out:
            odds = quick_odds(history.setup.rules, scene, *pair, aids[name])
            worked_out[key] = shared.number_of(odds | {"isAllowed": is_allowed})
        table[name][enemy.tag] = worked_out[key]
    return {"table": table, "shared": shared.all}


def _nearest(scene: Scene, ship: Any, enemies: list[Any], most: int) -> list[Any]:
    if len(enemies) > most and scene.contacts[ship].position:
        return sorted(enemies, key=ship.squared_distance_to)[:most]
    return enemies[:most]


def _can_target(history: GameHistory, scene: Scene, ship: Any, form: Any, enemy: Any) -> bool:
    if not any(field.key == "target" for field in form):
        return True
    tester = OrderTester(history.ruleset, scene, ship, form)
    return tester.allows((("target",), scene.name(enemy)))


def _likeness(scene: Scene, ship: Any, berths: Mapping[str, Berth]) -> object:
    """The same for ships whose odds are the same."""
    design = id(berths[ship.tag].design) if ship.tag in berths else ship.tag
    contact = scene.contacts[ship]
    return design, contact.identified, tuple(contact.facts.items())


def orders_to_repeat(history: GameHistory, side: int) -> Mapping[str, Values]:
    """The side's last orders, as far as they can still be given.

    A ship that got to where it was sent is to make the same move again.
    """
    by_round = history.log.in_force("start", "round")
    if len(by_round) < 2:
        return {}
    first = by_round[-1]["first"]  # the later rounds of a run have no orders
    battle = history.battle()
    own = ships_left(battle, side)
    starts, ends = (_places(history, side, by_round[round]) for round in (first - 1, first))
    now = _places(history, side, history.latest)

    repeated = {}
    for name, given in by_round[first]["orders"][side].items():
        orders = {key: value for key, value in given.items() if key != STANDING_ORDERS}
        tag = own[name].tag if name in own else ""
        if tag in starts and tag in now and tuple(orders.get("move_to", ())) == ends.get(tag):
            moved = zip(now[tag], starts[tag], ends[tag], strict=True)
            orders["move_to"] = [here + end - start for here, start, end in moved]
        repeated[name] = orders
    kept, _ = split_orders(history.ruleset, battle, side, repeated)
    return kept


def _places(history: GameHistory, side: int, entry: Any) -> dict[str, tuple[int, int]]:
    return {ship.tag: ship.position for ship in view_of(entry, side).ships if ship.position}
