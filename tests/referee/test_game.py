import contextlib
import dataclasses
import json
from random import Random

import pytest
from referee.games import duel, every_ruleset, three_sides

import starkeel
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fleet import Fleet
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup
from starkeel.engine.tables import Scripted
from starkeel.referee.game import Game
from starkeel.referee.reports import FullLog, Report
from starkeel.referee.tabletop import BadDie, DiceWanted
from starkeel.referee.verifying import export, verify
from starkeel.reports.formats import render


def rolls(game):
    return game.course.latest["rolls"]


@every_ruleset
def test_the_same_dice_give_the_same_end_as_the_simulator(start, name):
    sides = three_sides(name)
    teams = Matchup(sides).teams
    sides = sorted(sides, key=lambda side: teams[sides.index(side)])
    game = start(sides)
    game.resolve(until=["end"])
    dice = Scripted(face for entry in game.log for _, face in entry["rolls"])
    narrator = Narrator(game.setting.ruleset, Matchup(sides).muster(), dice)
    narrator.begin()
    while not narrator.battle.over:
        narrator.play_round()
    ends = [
        (b.round, b.attacks, [(s.name, s.status, s.hull) for s in b.ships]) for b in (narrator.battle, game.battle())
    ]
    assert ends[0] == ends[1]
    assert dice.faces == []


def test_undoing_and_resolving_again_gives_the_same_dice(start):
    game = start()
    game.give(0, {"Picket": {"hold": True}})
    game.lock()
    game.resolve(mix="forum 41")
    first = game.course.latest.data
    assert first["rolls"]
    assert game.undo() == "round 1"
    game = Game(game.store.path)
    assert (game.round, game.locked, game.orders(0)) == (0, False, {"Picket": {"hold": True}})
    game.lock()
    with pytest.raises(Refused, match="keeps its dice"):
        game.resolve(mix="a better one")
    game.resolve()
    assert game.course.latest.data == first


def test_a_public_value_needs_a_lock_and_changes_the_dice(start):
    plain, mixed = start(), start()
    with pytest.raises(Refused, match="lock first"):
        mixed.resolve(mix="7")
    mixed.lock()
    mixed.resolve(mix="7", rounds=3)
    plain.resolve(rounds=3)
    assert [e["rolls"] for e in plain.log.standing("round")] != [e["rolls"] for e in mixed.log.standing("round")]


def test_orders_for_a_later_round_lapse_if_the_round_before_goes_otherwise(start):
    game = start()
    game.resolve()
    game.give(1, {"Raider": {"hold": True}})
    game.undo()
    game.resolve()
    assert game.waiting == [0]
    game.undo()
    game.give(0, {"Picket": {"retreat": True}})
    game.resolve()
    assert game.waiting == [0, 1]


def test_once_the_secret_is_out_new_rounds_need_a_public_value(start):
    game = start()
    game.end()
    export(game)
    game.undo(step=True)
    with pytest.raises(Refused, match="can be foreseen"):
        game.resolve()
    game.lock()
    assert game.resolve(mix="9").last == 1


@pytest.mark.parametrize("trigger", ["loss", "half-hull"])
def test_a_run_stops_in_the_first_round_that_sets_off_its_trigger(start, trigger):
    sides = [Fleet.of(design, 3) for design in duel(30)]
    run, slow = start(sides).resolve(until=[trigger]), start(sides)
    while not any(s.hull <= (0 if trigger == "loss" else s.full_hull / 2) for s in slow.battle().ships):
        slow.resolve()
    assert (run.first, run.last, len(run.stopped_by)) == (1, slow.round, 1)


def test_a_run_stops_at_a_new_contact_or_after_its_rounds(start):
    game = start()
    game.edit("Picket", {"x": 0, "speed": 0, "sight": 100})
    game.edit("Raider", {"x": 112, "speed": 5, "sight": 200})  # it closes to 107, 102 and 97
    assert game.resolve(rounds=1, until=["contact"]) == (1, 1, [])
    assert game.resolve(until=["contact"]) == (2, 3, ["a new contact"])


def test_real_dice_are_used_in_order_and_marked(start):
    game = start()
    with pytest.raises(DiceWanted, match="after 1 die the round needs a d6 .Picket, Medium Energy Cannon, Raider"):
        game.resolve(dice=[1])
    with pytest.raises(BadDie, match="die 2 is a d6, which cannot show 7"):
        game.resolve(dice=[1, 7])
    with pytest.raises(BadDie, match="3 dice typed, and 2 needed"):
        game.resolve(dice=[1, 6, 6])
    assert Game(game.store.path).round == game.round == 0
    game.resolve(dice=[1, 6])
    raider = game.values("Raider")
    assert int(raider["full_hull"]) - int(raider["hull"]) == 3  # one hit of a Medium Energy Cannon
    assert "Round 1: real dice, typed in." in render(Report(game.course).document())
    game.undo()
    game.resolve()
    assert rolls(game) == [[6, 1], [6, 6]]


def test_luck_credits_a_loss_to_the_side_that_dealt_it(start):
    picket, raider = duel()
    game = start([picket, raider, raider.but(name="Bystander")])
    game.edit("Bystander", {"x": 5000})
    game.give(0, {"Picket": {"target": "Raider"}})
    game.resolve(dice=[1, 1])
    game.end()
    first, second, bystander = FullLog(game.course).luck
    assert (first.dealt, second.taken, second.dealt) == (6, 6, first.taken)  # two hits of 3
    assert bystander == (0, 0, 0, 0, 0)


@every_ruleset
def test_the_hull_that_sides_deal_is_the_hull_that_they_lose(start, name, monkeypatch):
    monkeypatch.setattr("starkeel.referee.luck.MOST", 8)
    game = start(three_sides(name))
    game.resolve(until=["loss"])
    if not game.over:
        game.end()
    sides = FullLog(game.course).luck
    assert sum(side.dealt for side in sides) == pytest.approx(sum(side.taken for side in sides), rel=0.1)
    assert sum(side.dealt for side in sides) > 0


def test_luck_is_damage_against_its_expectation(start):
    game = start()
    game.resolve(dice=[1, 1, 1, 1], rounds=2)
    game.end()
    picket, raider = FullLog(game.course).luck
    assert (picket.dealt, raider.taken) == (12, 12)
    assert picket.expected_dealt == pytest.approx(4 * 3 * 4 / 6, abs=0.5)  # four shots of 3, each hitting under 5
    assert picket.taken == picket.expected_taken  # Raider's weapons cannot miss it
    assert picket.swing == pytest.approx(-raider.swing)
    assert picket.swing == pytest.approx(4 / (4 * 9 * 2 / 9) ** 0.5, abs=0.25)


@every_ruleset
def test_edits_survive_later_rounds_reloading_and_replay(start, name):
    sides = three_sides(name)
    game = start(sides)
    game.resolve()
    own, enemy = (f"{sides[side].berths[0].name}" for side in (0, 1))
    own, enemy = (next(n for n in game.ship_names() if n.startswith(each)) for each in (own, enemy))
    game.edit(own, {"Full Hull": 90_000, "hull": "90000", "name": "Boss"}, note="The story needs it.")
    game.remove(enemy)
    game.add(1, dataclasses.replace(sides[2], berths=[b._replace(name=f"New {b.name}") for b in sides[0].berths]))
    game.edit(f"New {sides[0].berths[1].name}", {}, side=2)
    game.resolve(rounds=12)
    game = Game(game.store.path)
    assert game.values("Boss")["full_hull"] == "90000"
    assert [s.status.name for s in game.battle().ships if s.side == 1][:1] == ["LEFT"]
    assert [
        sum(s.name.startswith("New") and not s.auxiliary for s in game.battle().ships if s.side == n) for n in range(3)
    ] == [0, 1, 1]
    if not game.over:
        game.end()
    remarks = verify(json.loads(export(game))).remarks
    assert sum(remark.startswith("Edit after round 1.") for remark in remarks) == 4


@every_ruleset
def test_every_listed_value_can_be_set_to_itself_and_carried_to_a_new_game(start, name):
    game = start(three_sides(name))
    game.resolve()
    ship = f"Contact {game.survivors(2)[0].ship.tag}"
    values = game.values(ship)
    game.edit(ship, values)
    assert game.values(ship) == values
    game.edit(ship, {"hull": 2})
    sequel = start([*three_sides(name)[:2], Fleet("Left", [each.berth for each in game.survivors(2)])])
    first = sequel.survivors(2)[0].ship
    assert first.hull == 2 * first.GRAIN


def test_a_newcomer_does_not_revert_earlier_edits(start):
    game = start()
    game.edit("Picket", {"speed": 33})
    game.edit(None, {"rulings.shield_recovery": 2})
    game.add(1, duel()[1])
    assert (game.values("Picket")["speed"], game.values()["rulings.shield_recovery"]) == ("33", "2")


def test_an_edit_of_what_ships_share_changes_one_ship(start):
    game = start([Fleet.of(design, 2) for design in duel()])
    game.edit("Picket 1", {"features.1.fitting.full_health": 99, "doctrine.priority": "Weakest"})
    one, other = game.values("Picket 1"), game.values("Picket 2")
    assert (one["features.1.fitting.full_health"], one["doctrine.priority"]) == ("99", "weakest")
    assert "99" not in (one["features.2.fitting.full_health"], other["features.1.fitting.full_health"])


@pytest.mark.parametrize(
    ("values", "reason"),
    [({"hul": 1}, 'mean "hull"'), ({"hull": "0.1"}, "steps of 1/4"), ({"x": "far"}, "whole"), ({"team": 1}, "unknown")],
)
def test_a_bad_edit_changes_nothing(start, values, reason):
    game = start()
    before = game.store.path.read_bytes()
    with pytest.raises(Unusable, match=reason):
        game.edit("Picket", {"y": 1} | values)
    assert (game.store.path.read_bytes(), game.values("Picket")["y"]) == (before, "0")


@every_ruleset
def test_no_edited_number_crashes_a_game(start, name):
    game, random, played = start(three_sides(name)[:2]), Random(3), 0
    ship = game.ship_names()[0]
    numbers = [key for key, value in game.values(ship).items() if value.isdigit()]
    for key in random.sample(numbers, min(20, len(numbers))):
        with contextlib.suppress(StarkeelError):
            game.edit(ship, {key: random.choice([0, -1, 999])})
            played += bool(game.resolve())
    assert played


def test_removing_the_last_enemy_ends_the_battle_and_can_be_taken_back(start):
    game = start()
    game.remove("raider")
    assert (game.over, game.winners) == (True, [0])
    assert (game.undo(step=True), game.over) == ("an edit", False)


def test_removing_a_carrier_takes_its_craft_too(start):
    game = start([starkeel.load("proposed:home-guard"), starkeel.load("proposed:raider")])
    game.remove("Old Faithful")
    assert list(game.forms(0)) == ["Picket 1", "Picket 2", "Picket 3"]


def test_an_illegal_ship_joins_only_when_allowed(start):
    game, boss = start(), starkeel.design({"ruleset": "proposed", "length": 20, "parts": ["Heavy Energy Cannon"] * 9})
    with pytest.raises(Refused, match="--allow-illegal"):
        game.add(1, boss)
    assert "Illegal" in game.add(1, boss, allow_illegal=True)
    assert [each.berth.name for each in game.survivors(1)] == ["Raider", "Unnamed"]
