"""Seats and live rounds. Mara, Dex, Oru and Vale fly the starter freighter against a fighter."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.core.errors import Refused, Unusable
from starkeel.hosting.hosted_battle import HostedBattle
from starkeel.referee.dice.real_dice import DiceWanted
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.secret import Secret

SIDES = ["starships:freighter", "starships:fighter"]
ORDERS = {
    "Mara": {"action": "fly", "close_on": ["Kestrel"]},
    "Dex": {"action": "attack", "target": "Kestrel"},
    "Oru": {"action": "angle shields"},
    "Vale": {"action": "defensive scan"},
}


def new_game(where=None, sides=SIDES):
    return Game.create(where or MemoryStore(BATTLE), sides, secret=Secret("ab" * 32))


@pytest.fixture
def game():
    return new_game()


def to_the_turn_of_dex(game):
    """Past his roll for a place in the turn order."""
    game.crew.take("Dex", real_dice=True)
    game.crew.begin()
    game.crew.roll("Dex", [10])


def story(game, side=0):
    return " ".join(line.text for line in game.report(side).lines)


def verified(game):
    if not game.over:
        game.end()
    return verify(json.loads(export(game)))


def test_four_players_who_send_at_once_erase_nothing(tmp_path):
    path = tmp_path / "a.game"
    new_game(path).give(0, {"Long Odds": {"retreat": False}})
    opened = {name: Game(path) for name in ORDERS}  # none has seen the others' orders
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: opened[name].crew.give(name, ORDERS[name]), ORDERS))
    assert Game(path).orders(0) == {"Long Odds": {"retreat": False, **ORDERS}}
    seen = {each.seat.name: each.choices for each in Game(path).crew.station("Oru").crew}
    assert seen["Dex"] == "attack: Kestrel"


def test_a_side_is_awaited_until_each_of_its_players_has_sent(game):
    game.crew.take("Mara")
    game.crew.take("Dex")
    game.crew.give("Mara", ORDERS["Mara"])
    assert game.waiting == [0, 1]
    game.crew.give("Dex", {})
    assert game.waiting == [1]


def test_a_live_round_stops_at_each_turn_and_shows_what_came_before(game):
    for name in ORDERS:
        game.crew.take(name)
    game.crew.begin()
    acted = []
    while game.round == 0:
        name = game.crew.report().pause.seat.name
        so_far = " ".join(game.crew.station(name).lines)
        assert ("Dex of Long Odds fires" in so_far) == ("Dex" in acted)
        with pytest.raises(Refused, match="is not"):
            game.crew.give(next(other for other in ORDERS if other != name), {})
        game.crew.give(name, ORDERS[name])
        acted.append(name)
    assert acted == [member.name for member in game.battle().ships[0].turns]
    assert "Vale of Long Odds makes a defensive scan" in story(game)
    assert game.report(0).data()["orders"][0]["orders"] == ORDERS
    verified(game)


def test_a_live_round_in_which_nobody_decides_is_the_usual_round(game):
    usual = new_game()
    usual.resolve()
    game.crew.take("Dex", real_dice=True)
    game.crew.begin(turns=False)
    while game.round == 0:
        game.crew.roll("Dex")
    assert game.log.entries[-1]["rolls"] == usual.log.entries[-1]["rolls"]
    assert story(game) == story(usual)


def test_real_dice_and_a_modifier_decide_an_attack(game):
    to_the_turn_of_dex(game)
    game.crew.give("Dex", {"action": "attack", "second_action": "wait"})
    roll = game.crew.station("Dex").roll
    need = int(roll.against.removeprefix("Defense ")) - roll.dice.plus
    assert game.crew.report().question.startswith("Dex of Long Odds is to roll. Attack on Kestrel")

    game.crew.modify("Dex", 3, "a clear shot")
    assert game.crew.station("Dex").roll.dice.plus == roll.dice.plus + 3
    game.crew.roll("Dex", [need - 3])
    assert game.crew.station("Dex").roll.text == "damage of the hit: 3d10"
    game.crew.roll("Dex", [1, 2, 4])

    assert "+ 3 situation" in story(game)
    assert "Damage 14 [3d10: 1 2 4] × 2" in story(game)
    assert "a clear shot" not in story(game, side=1)
    assert "a clear shot" in str(verified(game).data())


def test_a_modifier_changes_nothing_that_has_already_happened(game):
    to_the_turn_of_dex(game)
    before = game.crew.report().lines
    game.crew.modify("Kestrel", 50, whole_round=True)
    game.crew.modify("Long Odds", -50, whole_round=True)
    assert game.crew.report().lines == before


@pytest.mark.parametrize(("whole_round", "uses"), [(False, 1), (True, 2)])
def test_a_modifier_counts_in_an_ordinary_round_too(game, whole_round, uses):
    game.crew.give("Dex", {"action": "scan target", "second_action": "attack"})
    game.crew.modify("Dex", -4, whole_round=whole_round)
    game.resolve()
    assert story(game).count("- 4 situation") == uses
    game.resolve()
    assert "situation" not in story(game)
    verified(game)


@pytest.mark.parametrize("faces", [[0], [21], [3, 4], [2.0]])
def test_dice_that_cannot_be_are_refused(game, faces):
    game.crew.take("Dex", real_dice=True)
    game.crew.begin()
    position = game.crew.position
    with pytest.raises(Unusable, match="nothing added"):
        game.crew.roll("Dex", faces)
    assert Game(game.store).crew.position == position


def test_an_answer_that_is_sent_twice_counts_once(game):
    to_the_turn_of_dex(game)
    game.crew.give("Dex", {"action": "scan target", "second_action": "attack"})
    seen = game.crew.position
    other_phone = Game(game.store)
    game.crew.roll("Dex", [5], seen=seen)
    for sender in (game, other_phone):
        with pytest.raises(Refused, match="moved on"):
            sender.crew.roll("Dex", [5], seen=seen)
    assert "attack" in Game(game.store).crew.station("Dex").roll.purpose


@pytest.mark.parametrize(
    "change",
    [
        Game.resolve,
        Game.lock,
        Game.end,
        lambda game: game.give(1, {}),
        lambda game: game.play(1, {}),
        lambda game: game.edit("Kestrel", {"hull": 1}),
    ],
)
def test_nothing_goes_ahead_under_a_live_round(game, change):
    opened_earlier = Game(game.store)
    to_the_turn_of_dex(game)
    assert "live" in HostedBattle(game).hold
    for each in (game, opened_earlier):
        with pytest.raises(Refused):
            change(each)
    assert len(Game(game.store).log.entries) == 1
    assert Game(game.store).orders(1) is None


def test_what_is_taken_back_stays_in_the_log(game):
    to_the_turn_of_dex(game)
    game.crew.take_back()
    game.crew.roll("Dex", [11])
    game.crew.call_off()
    game.resolve()
    steps = game.log.entries[-1]["live"]["steps"]
    assert [step["faces"] for step in steps if step["kind"] == "roll"] == [[10], [11]]
    assert "took back 3 steps" in str(verified(game).data())


def test_an_undo_comes_back_to_the_last_question(game):
    to_the_turn_of_dex(game)
    game.crew.finish()
    game.undo()
    assert game.crew.report().question == "It is the turn of Dex of Long Odds."


def test_the_computers_dice_cannot_be_passed_off_as_a_players(game):
    to_the_turn_of_dex(game)
    game.crew.finish()
    game.end()
    honest = json.loads(export(game))
    assert len(honest["log"][1]["live"]["real"]) == 1

    # The forger knows the secret, and seals the log again.
    forged = json.loads(export(game))
    forged["log"][1]["live"]["real"].insert(0, 0)
    forged["log"][1]["rolls"][0][1] = forged["log"][1]["rolls"][0][1] % 20 + 1
    previous = forged["commitment"]
    for entry in forged["log"]:
        del entry["seal"]
        text = json.dumps(entry, separators=(",", ":"))
        previous = entry["seal"] = game.log.secret.seal(previous, text)
    with pytest.raises(Refused, match="roll 1 is"):
        verify(forged)


def test_another_side_is_not_told_who_is_awaited(game):
    to_the_turn_of_dex(game)
    game.crew.modify("Dex", 2, "secret reason")
    shown = json.dumps(game.crew.station("Pilot of Kestrel").data())
    assert "Dex" not in shown
    assert "secret reason" not in shown


def test_typed_dice_for_everybody_name_the_person_too(game):
    with pytest.raises(DiceWanted, match="Mara, Pilot check for the ship's initiative: d20"):
        game.resolve(dice=[])


def test_rules_without_crews_say_so():
    with pytest.raises(Refused, match="no crews"):
        new_game(sides=["proposed:raider", "proposed:raider"]).crew.seats()


@settings(max_examples=6, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=True), st.sampled_from(["fighter", "bomber", "gunship"]))
def test_any_open_actions_and_dice_make_a_game_that_verifies(random, enemy):
    game = new_game(sides=["starships:freighter", f"starships:{enemy}"])
    game.edit("Long Odds", {"range": random.choice(["point blank", "close"])})
    crew = game.crew
    for seat in random.sample(crew.seats(), 3):
        crew.take(seat, real_dice=random.random() < 0.7)
    while game.round < 2 and not game.over:
        pause = crew.report().pause
        if not pause:
            crew.begin()
        elif pause.roll:
            dice = pause.roll.dice
            crew.roll(pause.seat, [random.randint(1, dice.sides) for _ in range(dice.count)])
        else:
            orders = {}
            while actions := crew.station(pause.seat, orders).form.open:
                orders = random.choice(actions).toggled
            crew.give(pause.seat, orders)
    assert verified(game)
    assert game.full_log().document()
