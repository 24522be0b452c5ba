from random import Random

import pytest
from referee.games import code_for, duel, every_ruleset, order_code, random_orders, three_sides

from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.core.ships.sampling import sample_table
from starkeel.referee.game import Game
from starkeel.referee.order_templates import order_template
from starkeel.referee.orders.ship_orders import standing_orders_field
from starkeel.referee.reports.report import Report
from starkeel.storage.secret import Secret

HOLD = {"Picket": {"hold": True}}


def values_left(game):
    return [game.values(f"Contact {each.ship.tag}") for each in game.survivors(0)]


def send(game, text, sender=None):
    return game.receive([("sent", text)], sender)


def test_orders_are_understood_however_they_are_spelt_and_can_be_changed_until_the_lock(start):
    game = start()
    typed = {" PICKET": {"Move-To": ["3", -4], "medium energy cannon 2": {"FIRE": "Hold"}}}
    assert game.give(0, typed) == {
        "Picket": {"move_to": [3, -4], "Medium Energy Cannon 2": {"fire": "hold"}}
    }
    game.give(0, HOLD)
    assert (Game(game.store.path).orders(0), game.waiting) == (HOLD, [1])
    game.lock()
    with pytest.raises(Refused, match="locked"):
        game.give(0, {})
    game.undo(step=True)
    assert game.give(0, {}) == {}


def test_an_order_holds_for_one_round(start):
    game = start()
    game.give(0, {"Picket": {f"Medium Energy Cannon {n}": {"fire": "hold"} for n in (1, 2)}})
    game.resolve(rounds=2)
    assert [len(entry["rolls"]) for entry in game.log.in_force("round")] == [0, 2]


def test_standing_orders_can_be_changed_and_changed_back(start):
    game = start(duel(60))
    game.give(0, {"Picket": {"standing orders": {"target": "largest", "retreat_at": 50}}})
    game.resolve(rounds=2)
    assert [
        game.values("Picket")[f"standing_orders.{key}"] for key in ("priority", "retreat_hull")
    ] == [
        "largest",
        "48",
    ]
    game.give(0, {"Picket": {"standing orders": {"target": "nearest"}}})
    game.resolve()
    assert [
        game.values("Picket")[f"standing_orders.{key}"] for key in ("priority", "retreat_hull")
    ] == [
        "nearest",
        "48",
    ]
    assert game.survivors(0)[0].berth.orders["retreat_at"] == 50


@every_ruleset
def test_standing_orders_given_in_the_first_round_are_as_if_the_fleet_had_them(start, name):
    sides = three_sides(name)
    random = Random(5)
    form = standing_orders_field(sides[0].rules.ruleset)
    for _ in range(5):
        said = {
            key: value
            for key, value in sample_table(form.fields, random).items()
            if value is not None
        }
        game = start(sides)
        game.give(0, {berth.name: {form.key: form.write(said)} for berth in sides[0].berths})
        berths = [berth._replace(orders=berth.orders | said) for berth in sides[0].berths]
        twin = start([Fleet("Red", berths), *sides[1:]])
        for each in (game, twin):
            each.resolve(rounds=6)
        assert game.history.latest["ships"] == twin.history.latest["ships"]
        assert values_left(game) == values_left(twin)


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ({"Raider": {"hold": True}}, 'unknown ship of yours "Raider"'),
        ({"Picket": {"hold": True, "range": 3}}, "Picket: give only one of"),
        ({"Picket": {"target": "Picket"}}, "unknown target"),
        ({"Picket": "attack"}, "must be a table"),
        ({"Picket": {}, "picket": {}}, "twice"),
    ],
)
def test_an_illegal_order_is_refused_with_the_reason_and_the_earlier_ones_stay(
    start, orders, reason
):
    game = start()
    game.give(0, HOLD)
    with pytest.raises(Unusable, match=reason):
        game.give(0, orders)
    assert Game(game.store.path).orders(0) == HOLD


def test_an_order_that_has_become_impossible_falls_back_visibly(start):
    game = start([Fleet.of(design, 2) for design in duel()])
    game.give(0, {"Picket 1": {"target": "Raider 1"}, "Picket 2": {"hold": True}})
    game.remove("Raider 1")
    game.remove("Picket 2")
    game.resolve()
    own = "\n".join(game.report(0).summary)
    enemy = "\n".join(game.report(1).summary)
    assert "Picket 1 falls back on its standing orders" in own
    assert "Picket 2 is not there" in own
    assert "orders" not in enemy


def test_a_code_survives_a_forum(start):
    game = start()
    code = code_for(game, 0, HOLD)
    assert send(game, f"> My orders:\r\n> {code[:30]}\r\n> {code[30:].lower()} Thanks!") == [0]
    assert game.orders(0) == HOLD


def test_a_code_is_good_only_for_its_side_round_and_game(start):
    game = start()
    other = start(secret=Secret())
    code = code_for(game, 0, HOLD)
    heading = game.heading(0)
    with pytest.raises(Refused, match="key"):
        send(other, code)
    with pytest.raises(Refused, match="key"):
        send(game, order_code(heading | {"side": "Raider"}, ships={}))
    with pytest.raises(Unusable, match="no key"):
        send(game, order_code({"side": "Raider", "round": 1}, ships={}))
    with pytest.raises(Unusable, match="ship of yours"):
        send(game, order_code(heading, ships={"Raider": {"hold": True}}))
    with pytest.raises(Refused, match="came from Raider"):
        send(game, code, 1)
    game.resolve()
    with pytest.raises(Refused, match="for round 1"):
        send(game, code)
    with pytest.raises(Refused, match="key"):
        send(game, order_code(heading | {"round": 2}, ships=HOLD))
    assert game.waiting == other.waiting == [0, 1]


def test_of_several_messages_all_are_taken_or_none(start):
    game = start()
    with pytest.raises(Unusable, match="two sets"):
        send(game, code_for(game, 1, {}) + code_for(game, 0, HOLD) + code_for(game, 0, {}))
    assert game.waiting == [0, 1]


def test_a_fault_in_a_file_has_its_line(start):
    with pytest.raises(
        Unusable, match='sent, line 3: Picket: unknown key "hodl". Did you mean "hold"'
    ):
        send(start(), "[ships.picket]\nrange = 2\nhodl = true", 0)


@every_ruleset
def test_the_template_orders_nothing_as_it_stands_and_each_of_its_lines_is_a_known_choice(
    start, name
):
    game = start(three_sides(name))
    game.resolve()
    text = order_template(game, 0)
    assert (send(game, text), game.orders(0)) == ([0], {})
    heading, first, *_ = text.split("\n\n")
    table, *choices = first.splitlines()
    taken = 0
    for line in [line for line in choices if line.startswith("# ")][:25]:
        try:
            send(game, f"{heading}\n{table}\n{line[2:]}")
            taken += bool(game.orders(0))
        except Unusable as error:
            assert "TOML" not in str(error) and "unknown key" not in str(error)
    assert taken


@every_ruleset
def test_orders_that_were_accepted_never_lapse_by_themselves(start, name):
    game = start(three_sides(name))
    random = Random(2)
    while not game.over and game.round < 8:
        for side in range(3):
            random_orders(game, side, random)
        game.resolve()
    assert any(any(entry["orders"]) for entry in game.log.in_force("round"))
    assert [
        line.text for line in Report(game.history, -1, whole=True).lines if line.kind == "Lapsed"
    ] == []


@pytest.mark.parametrize(
    "message", ["Hi!\n```toml\n{}```\nThanks, Ann", "See [code]{}[/code] and good luck"]
)
def test_orders_are_found_in_a_code_block_amid_a_message(start, message):
    game = start()
    game.receive([("the message", message.format('[ships.Picket]\nmove_to = "(3, -4)"\n'))], 0)
    assert game.orders("Picket") == {"Picket": {"move_to": [3, -4]}}


@pytest.mark.parametrize(
    ("message", "cause"),
    [("Just hold, please", "holds no orders: a code begins"), ("<!doctype html>", "is a page")],
)
def test_a_message_without_orders_is_refused_with_the_cause(start, message, cause):
    with pytest.raises(Unusable, match=cause):
        start().receive([("the message", message)], 0)


def test_a_message_may_be_as_long_as_the_limit_and_no_longer(start):
    game = start()
    message = code_for(game, 0, HOLD).ljust(1_000_000, "!")
    assert game.receive([("the message", message)]) == [0]
    with pytest.raises(Unusable, match="the limit is 1,000,000"):
        game.receive([("the message", message + "!")])
