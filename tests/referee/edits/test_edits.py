import contextlib
import dataclasses
import json
from random import Random

import pytest
from referee.games import duel, every_ruleset, three_sides

import starkeel
from starkeel.core.battle.state import Status
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game


@every_ruleset
def test_edits_survive_later_rounds_reloading_and_replay(start, name):
    sides = three_sides(name)
    game = start(sides)
    game.resolve()
    names = game.ship_names()
    own = next(each for each in names if each.startswith(sides[0].berths[0].name))
    enemy = next(each for each in names if each.startswith(sides[1].berths[0].name))
    game.edit(
        own, {"Full Hull": 90_000, "hull": "90000", "name": "Boss"}, note="The story needs it."
    )
    game.remove(enemy)
    game.add(
        1,
        dataclasses.replace(
            sides[2], berths=[b._replace(name=f"New {b.name}") for b in sides[0].berths]
        ),
    )
    game.edit(f"New {sides[0].berths[1].name}", {}, side=2)
    game.resolve(rounds=12)
    game = Game(game.store.path)
    assert game.values("Boss")["full_hull"] == "90000"
    assert [s.status.name for s in game.battle().ships if s.side == 1][:1] == ["LEFT"]
    added = [ship for ship in game.battle().ships if ship.name.startswith("New")]
    assert sorted(ship.side for ship in added if not ship.auxiliary) == [1, 2]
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
    game.edit(ship, {"hull": 1})
    sequel = start(
        [*three_sides(name)[:2], Fleet("Left", [each.berth for each in game.survivors(2)])]
    )
    first = sequel.survivors(2)[0].ship
    assert first.hull == first.GRAIN


def test_a_newcomer_does_not_revert_earlier_edits(start):
    game = start()
    game.edit("Picket", {"speed": 33})
    game.edit(None, {"rulings.shield_recovery": 2})
    game.add(1, duel()[1])
    assert (game.values("Picket")["speed"], game.values()["rulings.shield_recovery"]) == ("33", "2")


def test_an_edit_of_what_ships_share_changes_one_ship(start):
    game = start([Fleet.of(design, 2) for design in duel()])
    game.edit(
        "Picket 1", {"externals.1.spec.full_health": 99, "standing_orders.priority": "Weakest"}
    )
    one = game.values("Picket 1")
    other = game.values("Picket 2")
    assert (one["externals.1.spec.full_health"], one["standing_orders.priority"]) == (
        "99",
        "weakest",
    )
    assert "99" not in (
        one["externals.2.spec.full_health"],
        other["externals.1.spec.full_health"],
    )


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"hul": 1}, 'mean "hull"'),
        ({"hull": "0.1"}, "steps of 1/4"),
        ({"x": "far"}, "whole"),
        ({"team": 1}, "unknown"),
    ],
)
def test_a_bad_edit_changes_nothing(start, values, reason):
    game = start()
    before = game.store.path.read_bytes()
    with pytest.raises(Unusable, match=reason):
        game.edit("Picket", {"y": 1} | values)
    assert (game.store.path.read_bytes(), game.values("Picket")["y"]) == (before, "0")


@every_ruleset
def test_no_edited_number_crashes_a_game(start, name):
    game = start(three_sides(name)[:2])
    random = Random(3)
    played = 0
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
    assert list(game.forms(0)) == [f"Picket {number}" for number in range(1, 6)]


def test_an_illegal_ship_joins_only_when_allowed(start):
    game = start()
    boss = starkeel.design(
        {"ruleset": "proposed", "length": 20, "parts": ["Heavy Energy Cannon"] * 9}
    )
    with pytest.raises(Refused, match="allow_illegal=True"):
        game.add(1, boss)
    assert "Illegal" in game.add(1, boss, allow_illegal=True)
    assert [each.berth.name for each in game.survivors(1)] == ["Raider", "Unnamed"]


@every_ruleset
def test_an_edit_of_a_status_leaves_every_other_ship_as_it_was(start, name):
    game = start(three_sides(name))
    random = Random(5)
    for status in ("left", "fighting", "destroyed") * 3:
        if not game.over:
            game.resolve()
        tag = random.choice(game.battle().ships).tag
        before = {
            s.tag: (s.status, s.hull)
            for s in game.battle().ships
            if s.tag != tag and s.status != Status.STOWED
        }
        game.edit(f"Contact {tag}", {"status": status})
        assert {s.tag: (s.status, s.hull) for s in game.battle().ships if s.tag in before} == before


def test_a_renamed_value_is_still_found_under_its_old_key(start, monkeypatch):
    renames = [("full_hull", "most_hull")]
    monkeypatch.setattr("starkeel.referee.edits.values.old_names", lambda hint: renames)
    game = start()
    assert "most_hull" not in game.values("Picket")
    assert game.edit("Picket", {"most_hull": 50}) == "Picket: most_hull from 24 to 50."
    game.add(0, "proposed:picket")
    assert game.values("Picket")["full_hull"] == "50"
    game.end()
    assert verify(json.loads(export(game))).replayed
