"""A station's form. The figures are the source's, for a trained crew (+4) on a small transport."""

import pytest

from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.rulesets import ruleset
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.secret import Secret


def new_game(enemy="starships:fighter"):
    sides = ["starships:freighter", enemy]
    return Game.create(MemoryStore(BATTLE), sides, secret=Secret("ab" * 32))


def open_to(game, name, orders=None):
    return {action.name: action for action in game.crew.station(name, orders).form.open}


def test_a_gunner_sees_each_action_with_its_cost_and_chance():
    actions = open_to(new_game(), "Dex")
    assert list(actions) == ["attack: Kestrel", "scan target: Kestrel", "wait"]
    scan = actions["scan target: Kestrel"]
    assert (scan.cost, scan.odds, scan.chance) == ("move action", "d20+4 against DC 20", 0.25)

    # Gunner 4, fire control 5, size 1, long range -6, control -2; 10, size 4 and attack speed 2.
    attack = actions["attack: Kestrel"]
    assert (attack.odds, attack.chance) == ("d20+2 against Defense 16", 0.35)
    assert "3d10 × 2" in attack.about


def test_the_chance_counts_the_referees_modifier():
    game = new_game()
    game.crew.modify("Dex", 2)
    assert open_to(game, "Dex")["attack: Kestrel"].chance == 0.45


def test_only_what_fits_in_the_turn_stays_open():
    game = new_game()
    after_aid = open_to(game, "Vale", {"action": "aid"})
    assert {action.cost for action in after_aid.values()} == {"move action", "the rest of the turn"}
    assert open_to(game, "Vale", {"action": "intercept"}) == {}


def test_an_action_opens_when_there_is_a_use_for_it():
    game = new_game()
    assert not {"fix hull", "route power"} & set(open_to(game, "Oru"))
    assert "route power" in open_to(game, "Oru", {"action": "reduce power"})
    game.edit("Long Odds", {"hull": 100})
    assert "fix hull" in open_to(game, "Oru")


def test_taking_an_action_out_takes_its_details_too():
    orders = {"action": "fly", "evade": "severe", "hold": True, "second_action": "wait"}
    evade, wait = new_game().crew.station("Mara", orders).form.chosen
    assert (evade.name, evade.odds) == ("evade", "d20+5 against DC 15")
    assert evade.toggled == {"action": "wait"}
    assert "second_action" not in wait.toggled


def test_a_chosen_action_that_cannot_be_taken_says_why():
    (jump,) = new_game().crew.station("Mara", {"action": "jump"}).form.chosen
    assert not jump.is_possible
    assert "no trip is loaded" in jump.odds


@pytest.mark.parametrize("part", ["Sensor Mask", "Comm Array", "Armor"])
def test_a_form_gives_away_nothing_that_the_enemy_hides(write, part):
    text = ruleset("starships").examples["freighter"].read_text().replace("Long Odds", "Other")
    plain = write("plain.toml", text.replace("tonnage = 1000", "tonnage = 1200"))
    fitted = plain.read_text().replace("parts = [", f'parts = [{{ part = "{part}" }},')
    games = [new_game(plain), new_game(write("fitted.toml", fitted))]
    for name in ("Dex of Long Odds", "Vale of Long Odds"):
        first, second = (game.crew.station(name).data() for game in games)
        assert first == second


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ({"action": "fly", "evade": "mild", "hold": True}, "fly: hold the range, mild evasion"),
        ({"close_on": ["Kestrel"]}, "close on Kestrel"),
        (
            {"action": "research", "mate": "Dex", "second_action": "wait"},
            "research: Dex; then wait",
        ),
    ],
)
def test_the_crew_read_each_others_orders_in_a_few_words(orders, words):
    game = new_game()
    game.crew.give("Mara", orders)
    assert game.crew.station("Dex").crew[0].choices == words


def test_a_gunner_is_told_when_the_commanders_roll_will_hit():
    game = new_game()
    crew = game.crew
    for name in ("Dex", "Vale"):
        crew.take(name, real_dice=True)
    crew.begin()
    crew.roll("Dex", [1])
    crew.roll("Vale", [20])
    crew.give("Vale", crew.orders_for("Vale", "coordinate attack", "wait"))
    crew.modify("Vale", 10)
    crew.roll("Vale", [19])
    attack = open_to(game, "Dex")["attack: Kestrel"]
    assert (attack.odds, attack.chance) == ("hits by the commander's roll", 1)
