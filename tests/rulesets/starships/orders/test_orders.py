"""Players' orders, and a referee's edits."""

import pytest
from rulesets.starships.yard import CLOSE, LASER, TURRET, drill, example, shields, ship

from starkeel.core.battle.state import Status
from starkeel.core.errors import Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import launch, muster
from starkeel.referee.game import Game
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import System


def test_the_form_has_a_group_for_each_person_and_between_them_every_action():
    linked = {"part": "Torpedo Launcher", "fire_linked": True, "count": 2}
    bout = drill(ship(linked, "Hyperdrive", *shields(1), manned=True))
    groups = bout.ruleset.order_form(bout.scene(0), bout.red)[2:]
    assert [group.key for group in groups] == [person.name for person in bout.red.crew]
    offered = {action for group in groups for action in group.fields[0].options}
    assert len(offered - {"wait"}) == len(Action)


@pytest.mark.parametrize(
    ("orders", "complaint"),
    [
        ({"Pilot": {"action": "fly", "second_action": "dogfight"}}, "has no time for"),
        ({"Pilot": {"action": "ram", "second_action": "fire forward"}}, "has no time for"),
        ({"Pilot": {"action": "fire forward", "evade": "mild"}}, "cannot attack"),
        (
            {"Pilot": {"action": "fire forward", "weapon": "turret Laser Cannon"}},
            "only front weapons",
        ),
        ({"Pilot": {"close_on": "Blue", "back_off": "Blue"}}, "only one of"),
        ({"Pilot": {"speed": "ramming"}}, "unknown speed"),
        ({"Gunner": {"action": "fly"}}, "unknown action"),
    ],
)
def test_orders_that_break_a_rule_are_refused(orders, complaint):
    bout = drill(ship(LASER, TURRET, people=2))
    with pytest.raises(Unusable, match=complaint):
        bout.order(bout.red, **orders)


def test_people_may_be_named_like_orders_or_each_other():
    crew = [{"name": name, "station": "gunner"} for name in ("Target", "Kim", "kim", "")]
    bout = drill(ship(crew=crew, people=4))
    keys = [field.key.lower() for field in bout.ruleset.order_form(bout.scene(0), bout.red)]
    assert len(set(keys)) == len(keys) == 6


def test_an_order_whose_target_is_gone_falls_back():
    bout = drill(ship(LASER | {"count": 2}), Fleet.of(ship(name="Blue", hull=1), 2))
    orders = {"action": "fire forward", "target": "Blue 1", "second_action": "fire forward"}
    told = bout.round([20, 1, 1, 1, 1], orders)
    assert "picks its own" in told
    assert "at Blue 2" in told


def test_a_ship_added_in_battle_starts_at_long_range_and_rolls_its_initiative():
    bout = drill(ship(LASER), ship(LASER, name="Blue"))
    bout.round([], {"maneuver": "go offensive"})
    newcomer = launch(Fleet.of(ship(LASER, name="Green")).berths[0], 1, bout.blue.team)
    battle = muster(bout.matchup.rules, [*bout.battle.ships, newcomer])
    assert (bout.red.ranges, bout.red.is_pursuing) == ([1, 1, 4], True)
    bout.blue.status = Status.LEFT
    bout.ruleset.recount(battle)
    bout.ruleset.play_round(Seeded(1), battle)
    assert (newcomer.has_initiative, bout.red.rival) == (True, None)


def test_a_referee_sets_range_damage_and_initiative(tmp_path):
    game = Game.create(tmp_path / "g.game", [example("gunship"), example("station")])
    game.edit("Warden", {"range": "edge of sensor"})
    game.resolve()
    game.edit("Warden", {"range": "close", "damaged": "4"})
    battle = game.battle()
    ship, station = sorted(battle.ships, key=lambda each: each.side)
    assert ship.ranges[station.number] == station.ranges[ship.number] == CLOSE
    # The engineer may have routed power to the weapons.
    assert ship.system_modifiers[System.WEAPONS] in (-2, -1)
    for value, place in ("-999", 1), ("9999", 0):
        game.edit("Warden", {"initiative": value, "range": "edge of sensor"})
        game.resolve()
        assert game.battle().turns[place].name == "Warden"
