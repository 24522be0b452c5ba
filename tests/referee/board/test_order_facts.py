"""What the board tells a player of an order is what the rules then do."""

import json
import math
import random

import pytest
from referee.games import duel, every_ruleset, three_sides

import starkeel
from starkeel.core.errors import Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.board.advice import advice, odds_table
from starkeel.referee.board.order_facts import order_facts


def facts_of(game, side=0):
    return json.loads(json.dumps(order_facts(game.history, side, game.forms(side))))


def advice_of(game, side=0):
    return json.loads(json.dumps(advice(game.history, side, game.forms(side))))


def place(game, name):
    (ship,) = [ship for ship in game.battle().ships if ship.name == name and ship.side == 0]
    return ship.x, ship.y


def a_move_on_offer(reach, dice):
    """The end of a move at full speed, or a place that is said to be within reach."""
    dx, dy, speed = dice.choice(reach)
    if dice.random() < 0.5:
        return dx, dy
    x = dice.randint(-speed, speed)
    y = dice.randint(-speed, speed)
    sector = int(math.degrees(math.atan2(y, x)) % 360 // 5)
    if all(math.hypot(x, y) <= reach[each % 72][2] for each in (sector, sector + 1)):
        return x, y
    return dx, dy


@pytest.mark.parametrize("name", ["proposed", "loe", "sphere"])
def test_every_move_on_offer_is_made_exactly(start, name):
    game = start(three_sides(name))
    dice = random.Random(1)
    checked = 0
    for _ in range(6):
        facts = facts_of(game)
        orders = {}
        for ship in [ship for ship in facts["ships"] if "reach" in ship]:
            retreat = dice.random() < 0.2
            dx, dy = a_move_on_offer(facts["shared"][ship["reach"][json.dumps(retreat)]], dice)
            x, y = place(game, ship["name"])
            orders[ship["name"]] = {"move_to": [x + dx, y + dy], "retreat": retreat}
        if not orders:
            break
        game.play(0, orders)
        for ship, order in orders.items():
            assert list(place(game, ship)) == order["move_to"]
            checked += 1
    assert checked >= 4


def test_backing_away_is_slower_unless_the_ship_retreats(start):
    game = start(duel(backing_speed=50))
    facts = facts_of(game)
    reach = {key: facts["shared"][number] for key, number in facts["ships"][0]["reach"].items()}
    speed = game.battle().ships[0].speed
    east, west = 0, 36  # the enemy starts to the east
    assert reach["null"][east][:2] == [speed, 0]
    assert reach["null"][west][:2] == [-(speed // 2), 0]
    assert reach["true"][west][:2] == [-speed, 0]


def test_an_unseen_enemy_does_not_shape_the_reach(start):
    facts = facts_of(start(duel(5_000)))
    assert facts["enemies"] == []
    reach = facts["shared"][facts["ships"][0]["reach"]["null"]]
    assert len({speed for _, _, speed in reach}) == 1


def test_the_known_contradictions_are_found(start):
    game = start()
    facts = facts_of(game)
    clashes = facts["shared"][facts["ships"][0]["clashes"]]
    assert {(one[0], other[0]) for one, _, other, _ in clashes} == {
        ("move_to", "range"),
        ("move_to", "hold"),
        ("range", "hold"),
        ("range", "retreat"),
    }
    found = advice_of(game)
    at_odds = [["retreat"], True, ["Medium Energy Cannon 2", "target"], None]
    assert at_odds in found["shared"][found["clashes"]["Picket"]]


@every_ruleset
def test_the_game_refuses_each_pair_of_orders_that_is_said_to_clash(start, name):
    game = start(three_sides(name))
    found = advice_of(game, 2)
    for ship, number in list(found["clashes"].items())[:2]:
        definite = [clash for clash in found["shared"][number] if None not in clash]
        for one, own, other, others in definite[:15]:
            orders = {}
            for path, value in ((one, own), (other, others)):
                holder = orders.setdefault(path[0], {}) if len(path) > 1 else orders
                holder[path[-1]] = value
            with pytest.raises(Unusable):
                game.understand(2, {ship: orders})
    assert any(found["shared"])


def test_the_odds_with_every_gun_in_range_are_those_of_the_odds_command(start):
    game = start()
    found = odds_table(game.history, 0, game.forms(0))
    (number,) = found["table"]["Picket"].values()
    nearest = found["shared"][number]["volleys"][0]
    volley = game.odds("Picket", "Raider", 0).chances.volley
    assert nearest["mean"] == pytest.approx(float(volley.mean), abs=0.005)
    assert nearest["harm"] == pytest.approx(float(volley.at_least(1)), abs=0.0001)
    assert nearest["kill"] is None  # its hull is not known


def test_working_out_odds_for_one_ship_does_not_change_those_of_the_next(start):
    sides = [starkeel.load(f"loe:{name}") for name in ("battle-line", "carrier-group")]
    game = start(sides)
    together = odds_table(game.history, 0, game.forms(0))
    for name, form in game.forms(0).items():
        alone = odds_table(game.history, 0, {name: form})
        for tag, number in alone["table"].get(name, {}).items():
            assert alone["shared"][number] == together["shared"][together["table"][name][tag]]


def test_the_last_orders_are_offered_again_without_what_is_no_longer_possible(start):
    game = start([Fleet.of(design, 2) for design in duel(20, shared_sight="always")])
    x, y = place(game, "Picket 1")
    game.play(0, {"Picket 1": {"move_to": [x, y + 1], "target": "Raider 2"}})
    game.remove("Raider 2")
    assert advice_of(game)["repeat"] == {"Picket 1": {"move_to": [x, y + 2]}}


def test_a_fleet_of_ten_times_the_ships_has_no_more_than_ten_times_the_data(start):
    def size(count):
        designs = [starkeel.design(f"starships:{name}") for name in ("gunship", "freighter")]
        game = start([Fleet.of(design, count) for design in designs])
        return len(json.dumps([facts_of(game), game.report(0).board().data()]))

    assert size(150) < 10 * size(15)
