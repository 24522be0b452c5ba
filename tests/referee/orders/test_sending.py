"""Orders that meet other orders, and orders that an edit has made impossible."""

import json
from random import Random

import pytest
from referee.games import SAVED, code_for, duel, every_ruleset, random_orders, three_sides

import starkeel
from starkeel.core.errors import Refused
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game
from starkeel.storage.order_intake import UnseenOrders, fingerprint

HOLD = {"Picket": {"hold": True}}
MOVE = {"Picket": {"move_to": [3, 4]}}


def test_orders_replace_only_those_that_their_sender_has_seen(start):
    game = start()
    game.give(0, HOLD, seen=fingerprint(None))
    with pytest.raises(UnseenOrders) as refusal:
        game.give(0, MOVE, seen=fingerprint(None))
    assert refusal.value.stored == Game(game.store.path).orders(0) == HOLD
    assert game.give(0, {"picket": {"hold": "yes"}}, seen=fingerprint(None)) == HOLD
    assert game.give(0, MOVE, seen=fingerprint(HOLD)) == MOVE


def test_of_two_senders_at_once_the_second_is_refused_unless_they_agree(start):
    path = start().store.path
    first, agreeing, differing, enemy = (Game(path) for _ in range(4))
    first.give(0, HOLD)
    agreeing.give(0, HOLD)
    enemy.give(1, {})
    with pytest.raises(Refused):
        differing.give(0, MOVE)
    assert Game(path).file.orders == [HOLD, {}]


def test_a_later_code_names_just_what_is_lost(start):
    game = start()
    game.give(0, {"Picket": {"hold": True, "target": "Raider"}})
    message = [("the code", code_for(game, 0, {"Picket": {"target": "Raider", "range": 3}}))]
    assert game.would_replace(message) == [("Picket", ["Picket, hold: yes"])]
    game.receive(message)
    assert game.replaced == [("Picket", ["Picket, hold: yes"])]
    game.receive(message)
    assert game.replaced == []


def test_a_removed_target_costs_a_ship_neither_its_move_nor_its_other_orders(start):
    picket, raider = duel()
    game = start([picket, Fleet.of(raider, 2)])
    gun = "Medium Energy Cannon 1"
    sent = game.give(
        0,
        {
            "Picket": {
                "target": "Raider 1",
                "move_to": [-3, 1],
                gun: {"target": "Raider 1", "fire": "hold"},
            }
        },
    )
    game.remove("Raider 1")
    assert [lapse.path for lapse in game.lapses(0)] == [
        ("Picket", "target"),
        ("Picket", gun, "target"),
    ]
    game.lock()
    game.resolve()
    assert (game.values("Picket")["x"], game.values("Picket")["y"]) == ("-3", "1")
    assert game.history.latest["orders"][0] == sent
    assert game.history.latest["carried_out"][0] == {
        "Picket": {"move_to": [-3, 1], gun: {"fire": "hold"}}
    }
    assert "in place of “target: Raider 1”" in " ".join(game.report(0).summary)
    assert "target: Raider 1" not in starkeel.report(game.report(1))
    game.end()
    assert verify(json.loads(export(game))).history.round == 1


def single_orders(orders, path=()):
    """Each order that holds no other, with the keys that lead to it."""
    if isinstance(orders, dict):
        return [
            each for key, value in orders.items() for each in single_orders(value, (*path, key))
        ]
    if isinstance(orders, list):
        return [each for value in orders for each in single_orders(value, path)]
    return [(path, orders)]


@every_ruleset
def test_removing_a_ship_drops_only_the_orders_that_name_it(start, name):
    game = start(three_sides(name))
    game.resolve(rounds=2 if name == "proposed" else 1)  # until there are enemies in sight
    random = Random(1)
    names = {mark.name: mark.tag for mark in game.report(0).ships_seen if mark.side != 0}
    tried = 0
    for _ in range(150):
        before = single_orders(random_orders(game, 0, random))
        named = [value for _, value in before if value in names]
        if tried == 4:
            break
        if named:
            tried += 1
            game.remove(f"Contact {names[named[0]]}")
            kept, lapses = game.history.split_orders(0, game.orders(0))
            lost = [each for each in before if each not in single_orders(kept)]
            assert lapses
            assert all(value == named[0] or path[-1] == "aim" for path, value in lost), lost
            game.undo(step=True)
    assert tried


def test_edits_and_lapses_that_the_first_format_logged_play_again_as_they_went():
    history = verify(SAVED / "version-1-edited.json").history
    resolute, _, wreck, _ = sorted(history.battle().ships, key=lambda ship: (ship.side, ship.name))
    assert (resolute.x, resolute.y, resolute.full_hull) == (-8, 0, 99)
    assert (wreck.status.name, wreck.hull) == ("DESTROYED", 3)
