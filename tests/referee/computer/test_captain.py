"""Games in which the computer plays a side."""

import json

import pytest
from referee.games import SECRET, duel, every_ruleset, examples, three_sides

import starkeel
from starkeel.core.battle.scene import Scene
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.backends import kernels
from starkeel.engine.backends.compiling import NoCompiler
from starkeel.engine.backends.packing import pack
from starkeel.referee import exports
from starkeel.referee.computer.belief import imagine
from starkeel.referee.computer.knowledge import knowledge_of
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.storage.memory_store import MemoryStore

FLEETS = ["proposed:home-guard", "proposed:strike-force"]


def new_game(sides, **options):
    return Game.create(MemoryStore(BATTLE), sides, secret=SECRET, **options)


def logged_orders(game, side):
    return [entry["orders"][side] for entry in game.log.in_force("round")]


@every_ruleset
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_its_orders_are_legal_and_the_game_verifies_without_it(name, difficulty, monkeypatch):
    game = new_game(three_sides(name), computer=["Blue", "C"], difficulty=difficulty)
    while not game.over and game.round < 4:
        orders = game.orders_due("C")
        assert game.understand(2, orders) == orders
        game.play("C", orders)
    if not game.over:
        game.end()
    monkeypatch.delattr("starkeel.referee.computer.captain.decide")
    assert exports.verify(json.loads(exports.export(game))).replayed


@every_ruleset
def test_it_imagines_the_ships_that_it_sees_as_they_look(name):
    fleets = [side for side in examples(name) if isinstance(side, Fleet)]
    game = new_game(fleets[:2])
    observe = game.setup.ruleset.observe
    compared = 0
    while not game.over and game.round < 12:
        game.resolve()
        imagined = imagine(knowledge_of(game.history, 0)).battle
        pack(imagined)  # every link leads to a ship of the right kind
        twins = {(ship.side, ship.name): ship for ship in imagined.ships}
        for ship, contact in Scene(game.battle(), observe, 0).contacts.items():
            twin = twins[ship.side, ship.name]
            if contact.identified and ship.fighting and (look := observe(imagined, twin, 0)):
                assert look.position == contact.position
                for fact in ("hull", "damage", "barrier", "shots left", "externals"):
                    if fact in contact.facts and fact in look.facts:
                        assert look.facts[fact] == contact.facts[fact]
                        compared += 1
    assert compared


def test_it_beats_usual_tactics_with_the_same_fleet():
    wins = [0, 0]
    for example in ("picket", "raider", "bomber", "cruiser"):
        fleet = Fleet.of(starkeel.design(f"proposed:{example}"), 4)
        game = new_game([fleet, fleet], computer="B")
        game.resolve(until="end")
        assert not any(logged_orders(game, 0))
        for side in game.winners:
            wins[side] += 1
    assert wins[1] > wins[0]


@pytest.mark.parametrize("name", ["Bomber", "Queen's Gambit"])
def test_it_remembers_which_guns_it_has_seen_fire(name):
    bomber = starkeel.design("proposed:bomber")
    game = new_game([bomber.but(name=name), bomber.but(name="Rook")])
    while not any(gun.ready for gun in game.battle().ships[0].guns):
        game.resolve()
    imagined = imagine(knowledge_of(game.history, 1)).battle
    real_guns = game.battle().ships[0].guns
    assert [gun.ready for gun in imagined.ships[0].guns] == [gun.ready for gun in real_guns]


def test_nobody_waits_for_it():
    game = new_game(FLEETS, computer="Strike Force")
    assert game.waiting == [0]
    assert "The computer plays Strike Force" in starkeel.report(game.report())


def test_it_keeps_the_orders_that_its_files_give():
    game = new_game(FLEETS, computer="B", difficulty="easy")
    game.resolve(rounds=4)
    berths = berths_after(game.setup, game.log.in_force()).values()
    lancers = [berth for berth in berths if berth.design.name == "Lancer"]
    assert lancers
    assert any(logged_orders(game, 1))
    assert all(berth.orders["target"] == "largest" for berth in lancers)


def test_the_lock_fixes_its_orders_and_an_undo_repeats_the_round():
    game = new_game(FLEETS, computer="B", difficulty="easy")
    game.resolve()
    game.lock()
    locked = game.log.in_force()[-1]["orders"]
    game.resolve()
    first = game.history.latest
    game.undo()
    game.resolve()
    assert first["orders"] == game.history.latest["orders"] == locked
    assert first["rolls"] == game.history.latest["rolls"]


def test_the_referee_may_overrule_it():
    game = new_game(duel(), computer="B")
    game.give("B", {"Raider": {"hold": True}})
    game.resolve()
    assert logged_orders(game, 1) == [{"Raider": {"hold": True}}]


def test_it_plays_ships_that_are_added_or_handed_over():
    game = new_game(["loe:carrier-group", "loe:battle-line"], computer="B")
    game.resolve()
    game.add("B", "loe:aerie")
    game.add("A", "loe:wasp")
    game.edit(game.ship_names()[0], {}, side="B")
    game.resolve(rounds=2)
    assert game.round == 3


def test_of_two_plays_of_one_round_only_the_first_counts():
    game = new_game(duel(apart=60), computer="B", solo=True)
    stale = Game(game.store)
    game.play("A", {"Picket": {"hold": True}})
    with pytest.raises(Refused):
        stale.play("A", {})
    assert logged_orders(Game(game.store), 0) == [{"Picket": {"hold": True}}]


def test_with_no_compiler_it_plays_by_usual_tactics_and_says_so(monkeypatch):
    def no_kernel(*_):
        raise NoCompiler("Numba is not installed.")

    monkeypatch.setattr(kernels, "kernel", no_kernel)
    game = new_game(FLEETS, computer="B")
    game.resolve(rounds=2)
    assert logged_orders(game, 1) == [{}, {}]
    assert "usual tactics" in game.computer_warning()


def test_reset_takes_a_ship_back_to_its_first_standing_orders():
    game = new_game(duel(apart=90))
    before = game.battle().ships[0].standing_orders
    game.play("A", {"Picket": {"standing_orders": {"range": 50, "target": "weakest"}}})
    game.play("A", {"Picket": {"standing_orders": {"reset": True, "range": 40}}})
    (orders, _) = [berth.orders for berth in berths_after(game.setup, game.log.in_force()).values()]
    assert orders["range"] == 40
    assert orders["target"] != "weakest"
    game.play("A", {"Picket": {"standing_orders": {"reset": True}}})
    assert game.battle().ships[0].standing_orders == before


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"computer": "Z"}, "side"),
        ({"computer": "B", "difficulty": "brutal"}, "difficulty"),
        ({"solo": True}, "every side but one"),
    ],
)
def test_bad_options_are_refused(options, complaint):
    with pytest.raises(Unusable, match=complaint):
        new_game(duel(), **options)
