"""Initiative, orders, secrets, and whether the game plays."""

import pytest
from builders import Bout
from hypothesis import given
from hypothesis import strategies as st
from rulesets.starships.yard import CLOSE, LASER, LONG, TURRET, Drill, drill, shields, ship

import starkeel
from starkeel.core.battle.state import Ending, Status
from starkeel.core.catalog import columns
from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Scripted, Seeded
from starkeel.engine.fight import fight, ships_in_view
from starkeel.engine.matchup import Matchup, launch, muster
from starkeel.referee.game import Game
from starkeel.reports.ships.sheets import sheet
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.initiative import crew_initiative
from starkeel.rulesets.starships.targeting import most_appealing


def example(name):
    return starkeel.load(f"starships:{name}")


def rates(*sides):
    result = starkeel.simulate(*sides, battles=2000, seed=1, workers=1)
    return [count / 2000 for count in (*result.wins, result.draws)]


def test_initiative_is_a_pilot_or_command_check_and_then_a_flat_d20_each():
    crew = [
        {"name": "Kim", "station": "pilot"},
        {"name": "Lee", "station": "commander", "command": 9},
    ]
    bout = Bout(ship(size="S", crew=crew, people=2), ship(name="Blue", size="D"))
    red, blue = bout.ships
    for each in bout.ships:
        bout.order(each, **{person.name: {"action": "wait"} for person in each.crew})
    rolls = {red: [5, 1, 3, 17], blue: [8, 1]}
    bout.dice.faces = [face for each in bout.battle.ships for face in rolls[each]]
    bout.play(2)
    assert "d20 5 + 9 command + 1 size = 15" in bout.told()
    assert "d20 8 + 4 pilot + 4 size = 16" in bout.told()
    assert (bout.battle.turns, [person.name for person in red.turns]) == (
        [blue, red],
        ["Lee", "Kim"],
    )


@given(st.lists(st.integers(1, 20), min_size=2, max_size=30))
def test_a_crew_acts_from_the_highest_die_down_and_ties_go_as_listed(dice):
    crew = [{"name": f"Hand {number}", "station": "gunner"} for number in range(len(dice))]
    bout = drill(ship(crew=crew, people=len(crew)))
    crew_initiative(Scripted(dice), bout.battle, bout.red)
    assert [person.place for person in bout.red.turns] == sorted(
        range(len(dice)), key=lambda place: -dice[place]
    )


@given(st.integers(0, 10**6))
def test_each_team_keeps_track_of_its_enemies(seed):
    bout = Bout(
        *(Fleet.of(example(name), 3) for name in ("bomber", "smuggler", "fighter")),
        dice=Seeded(seed),
    )
    for _ in range(6):
        bout.battle.round += 1
        bout.ruleset.play_round(bout.dice, bout.battle)
        for each in bout.ships:
            assert bout.battle.enemies[each.team].ships == list(
                filter(each.is_against, bout.battle.turns)
            )


@pytest.mark.parametrize("takes", ["free", "move", "standard", "full"])
@pytest.mark.parametrize(
    "action", ["dogfight", "strafe", "enter formation", "attack", "fire forward", "aid"]
)
def test_tactics_spend_no_time_that_they_lack_whatever_an_action_takes(action, takes):
    house = {"ruleset": "starships", "house_rules": {"actions": {action: {"takes": takes}}}}
    sides = [
        Fleet.of(starkeel.design(example(name).write() | house), 2)
        for name in ("interceptor", "bomber")
    ]
    bout = Bout(*sides, dice=Seeded(1))
    for _ in range(12):
        bout.battle.round += 1
        bout.ruleset.play_round(bout.dice, bout.battle)
        assert all(person.halves >= 0 for each in bout.ships for person in each.crew)


def test_the_form_has_a_group_for_each_person_and_between_them_every_action():
    linked = {"part": "Torpedo Launcher", "fire_linked": True, "count": 2}
    bout = drill(ship(linked, "Hyperdrive", *shields(1), manned=True))
    groups = bout.ruleset.order_form(bout.scene(0), bout.red)[2:]
    assert [group.key for group in groups] == [person.name for person in bout.red.crew]
    assert len(
        {action for group in groups for action in group.fields[0].options} - {"wait"}
    ) == len(Action)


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


def received(enemy):
    bout = Bout(example("fighter"), enemy, dice=Seeded(3))
    bout.order(bout.ships[0], Pilot={"action": "wait"})
    bout.order(bout.ships[1], **{person.name: {"action": "wait"} for person in bout.ships[1].crew})
    bout.play(3)
    scenes = [bout.scene(viewer) for viewer in (0, -2)]
    return (
        bout.told(0),
        bout.told(-2),
        [ships_in_view(scene) for scene in scenes],
        bout.ruleset.order_form(scenes[0], bout.ships[0]),
    )


def test_what_an_enemy_cannot_see_changes_nothing_that_it_receives():
    plain = ship(TURRET, name="Blue", crew=[{"name": "Kim", "station": "pilot"}])
    hidden = LASER | {"concealed": True}, "Hyperdrive", "Sensor Mask", *shields(9)
    other = ship(
        TURRET,
        *hidden,
        name="Blue",
        hull=7,
        crew=[{"name": "Lee", "station": "pilot"}],
        orders={"ram": True},
    )
    assert received(plain) == received(other)


def test_a_scan_shows_hull_shields_and_concealed_weapons_for_a_while():
    bout = drill(ship(), ship(LASER | {"concealed": True}, *shields(9), name="Blue"))
    bout.round([16], {"action": "scan target"})
    facts = bout.scene(0).contacts[bout.blue].facts
    assert [facts[key] for key in ("hull", "shields", "weapons")] == [
        "1,000 of 1,000",
        "9 of 9",
        "Laser Cannon 1",
    ]
    assert not any("hull" in contact.facts for contact in bout.scene(-2).contacts.values())
    bout.round()
    bout.round()
    assert not bout.scene(0).knows(bout.blue, "hull")


def test_a_cloaked_ship_is_nameless_until_it_attacks():
    bout = drill(ship(LASER), ship(LASER, "Cloaking Device", name="Blue"))
    assert "Blue" not in repr(ships_in_view(bout.scene(0)))
    bout.round([1], None, {"action": "fire forward"})
    assert bout.told(0).startswith("Blue fires")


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


@pytest.mark.parametrize(
    "side",
    [
        lambda: ship(),
        lambda: ship(
            LASER,
            {"part": "Armor", "level": 20},
            house={"parts": {"Laser Cannon": {"levels": {"1": {"damage": "1d10"}}}}},
        ),
        lambda: ship(LASER, speed=0, house={"rulings": {"start_range": "bombardment"}}),
        lambda: ship(TURRET, speed=0, ground="covered"),
    ],
    ids=["unarmed", "armored", "out of range", "out of sight"],
)
def test_ships_that_cannot_hurt_each_other_draw_at_once(side):
    battle = fight(Matchup([side(), side()], allow_illegal=True), 1).battle
    assert (battle.ending, battle.round <= 8) == (Ending.STALEMATE, True)


def test_a_referee_sets_range_damage_and_initiative(tmp_path):
    game = Game.create(tmp_path / "g.game", [example("gunship"), example("station")])
    game.edit("Warden", {"range": "edge of sensor"})
    game.resolve()
    game.edit("Warden", {"range": "close", "damaged": "4"})
    battle = game.battle()
    ship, station = sorted(battle.ships, key=lambda each: each.side)
    assert ship.ranges[station.number] == station.ranges[ship.number] == CLOSE
    assert ship.trim[System.WEAPONS] in (-2, -1)  # the engineer may have routed power to them
    for value, place in ("-999", 1), ("9999", 0):
        game.edit("Warden", {"initiative": value, "range": "edge of sensor"})
        game.resolve()
        assert game.battle().turns[place].name == "Warden"


def test_ships_out_of_torpedoes_draw():
    sides = [ship("Torpedo Launcher", people=2)] * 2
    battle = fight(Matchup(sides, allow_illegal=True), 1).battle
    assert (battle.ending, battle.attacks) == (Ending.STALEMATE, 4)


def test_the_starter_ships_can_each_beat_the_other():
    transport, fighter, draws = rates(example("freighter"), example("fighter"))
    assert min(transport, fighter) > 0.35
    assert draws < 0.01


@pytest.mark.parametrize(
    "name",
    ["fighter", "freighter", "bomber", "smuggler", "gunship", "cruiser", "station", "patrol"],
)
def test_few_even_fights_are_draws(name):
    assert rates(example(name), example(name))[2] < 0.05


@pytest.mark.parametrize("name", ["fighter", "gunship", "cruiser"])
def test_an_ace_crew_beats_a_trained_one(name):
    assert rates(example(name).but(crew_quality="ace"), example(name))[0] > 0.75


def test_fighters_strafe_a_capital_ship():
    matchup = Matchup([Fleet.of(example("bomber"), 16), example("cruiser")])
    lines = [line.text for trial in range(3) for line in fight(matchup, 1, trial).lines]
    assert any("+ 2 strafing" in line and "to the hull" in line for line in lines)


def test_tactics_use_every_station():
    battles = [
        fight(Matchup([example("patrol"), example("free-traders")]), 1, trial) for trial in range(6)
    ]
    battles += [
        fight(Matchup([example("gunship")] * 2), 1),
        fight(Matchup([example("bomber"), example("bunker")]), 1),
    ]
    battles += [fight(Matchup([Fleet.of(example("bomber"), 16), example("cruiser")]), 1)]
    taken = {line.details.get("action") for battle in battles for line in battle.lines}
    unnamed = {
        "fly casually",
        "keep formation",
        "fire forward",
        "attack",
        "linked attack",
        "ram",
        "strafe",
    }
    assert {action.name.lower().replace("_", " ") for action in Action} - unnamed - taken == set()


def test_tactics_turn_to_an_enemy_that_comes_nearer():
    bout = Drill(ship(TURRET, speed=0), Fleet.of(ship(name="Blue"), 2), at=LONG)
    bout.round([20], blue={"close_on": "Red"})
    assert "at Blue 2" in bout.round([1], {"action": "attack"})


@given(st.integers(0, 10**6))
def test_the_short_search_for_a_foe_finds_the_nearest(seed):
    bout = Bout(
        *(Fleet.of(example(name), 3) for name in ("fighter", "freighter", "interceptor")),
        dice=Seeded(seed),
    )
    for _ in range(5):
        bout.ruleset.play_round(bout.dice, bout.battle)
        bout.battle.round += 1
        for each in bout.ships:
            if enemies := [other for other in bout.battle.turns if each.is_against(other)]:
                nearest = min(
                    (each.ranges[e.number], e is not each.foe, i) for i, e in enumerate(enemies)
                )
                assert most_appealing(bout.battle, each) is enemies[nearest[2]]


def test_heavy_fighters_settle_it_in_a_dogfight():
    matchup = Matchup([example("interceptor")] * 2)
    told = " ".join(line.text for trial in range(5) for line in fight(matchup, 1, trial).lines)
    assert all(f"in {pursuit} pursuit" in told for pursuit in ("lead", "maintain", "lag"))


@given(st.data())
def test_no_figure_that_a_column_accepts_breaks_a_battle(data):
    rules = Rules.as_written(starkeel.ruleset("starships"))
    kind = data.draw(st.sampled_from(rules.ruleset.sections))
    numbers = {key: field for key, field in columns(kind).items() if hasattr(field, "high")}
    changes = {
        key: data.draw(st.sampled_from([field.low, field.high])) for key, field in numbers.items()
    }
    if kind.section == "maneuverability":
        del changes["modifier"]  # designs name the row by it
    house = {
        kind.section: {data.draw(st.sampled_from(rules.names(kind))): changes},
        "rulings": {"round_limit": 12},
    }
    sides = [
        starkeel.design(example(name).write() | {"ruleset": "starships", "house_rules": house})
        for name in ("gunship", "bomber")
    ]
    assert sheet(sides[0])
    assert fight(Matchup(sides, allow_illegal=True), 1).battle.over
