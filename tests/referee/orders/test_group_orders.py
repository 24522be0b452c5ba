import pytest
from referee.games import every_ruleset, three_sides

from starkeel.core.errors import Unusable

FLEETS = ["proposed:home-guard", "proposed:strike-force"]
PICKETS = [f"Picket {number}" for number in range(1, 6)]


@pytest.mark.parametrize("name", ["Picket", "pickets", " PICKETS "])
def test_a_class_is_addressed_by_its_name(start, name):
    given = start(FLEETS).give(0, {name: {"hold": True}})
    assert given == {picket: {"hold": True} for picket in PICKETS}


def test_a_ship_with_a_name_of_its_own_is_addressed_by_its_design(start):
    assert list(start(FLEETS).give(1, {"Cruiser": {"hold": True}})) == ["Resolve"]


def test_a_ship_comes_before_its_class_and_a_class_before_all(start):
    orders = {
        "all": {"hold": True, "standing_orders": {"target": "weakest", "retreat_at": 10}},
        "Pickets": {"move_to": [0, 0]},
        "Picket 2": {"move_to": [5, 5], "standing_orders": {"retreat_at": 50}},
    }
    given = start(FLEETS).give(0, orders)
    standing = {"target": "weakest", "retreat_at": 10}
    assert given["Old Faithful"] == {"hold": True, "standing_orders": standing}
    assert given["Picket 1"] == {"move_to": [0, 0], "standing_orders": standing}
    assert given["Picket 2"] == {
        "move_to": [5, 5],
        "standing_orders": standing | {"retreat_at": 50},
    }


def test_an_order_for_a_weapon_goes_to_the_ships_that_have_it(start):
    given = start(FLEETS).give(0, {"all ships": {"Heavy Energy Cannon": {"fire": "hold"}}})
    assert list(given) == ["Old Faithful"]


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ({"all": {"hodl": True}}, 'all: .*"hodl"'),
        ({"all": {"hold": True, "move_to": [1, 1]}}, "all: "),
        ({"all": 3}, "table"),
        ({"Pikets": {"hold": True}}, 'Did you mean "Pickets"'),
        ({"all": {"hold": True}, "*": {"hold": True}}, "twice"),
        ({"Raiders": {"hold": True}}, "unknown ship of yours"),
    ],
)
def test_an_order_that_no_ship_can_follow_is_refused(start, orders, words):
    with pytest.raises(Unusable, match=words):
        start(FLEETS).give(0, orders)


@every_ruleset
def test_all_is_as_if_each_ship_had_been_named(start, name):
    game = start(three_sides(name))
    orders = {"standing_orders": {"target": "weakest"}}
    ships = [berth.name for berth in game.setup.matchup.fleets[0].berths]
    assert game.give(0, {"all": orders}) == dict.fromkeys(ships, orders)
