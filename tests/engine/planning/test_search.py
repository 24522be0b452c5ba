"""The search for plans, in a game whose answers are known. Its orders have their own defaults."""

import re
import threading
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel import rulesets
from starkeel.core.ships.orders import given_orders
from starkeel.files import codes
from starkeel.files.saving import side_data
from starkeel.referee.state.setup import berths_from_data, berths_to_data

CAREFUL = {"aim": "careful"}
SIGNS = ["rock", "paper", "scissors"]
SIGNS_COUNT = {"rulings": {"signs_count": 1}}


@pytest.fixture(scope="module", autouse=True)
def showdown():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rulesets, "_from_folders", {})  # other tests list the rule systems
        yield starkeel.load_ruleset(Path(__file__).with_name("showdown"))


def ship(skill, name="", **orders):
    name = name or f"Skill {skill}"
    return {"ruleset": "showdown", "name": name, "skill": skill, "orders": orders}


def fleet(name, *lines, **more):
    return {"ruleset": "showdown", "name": name, "ships": list(lines), **more}


def simulate(*sides, **options):
    return starkeel.simulate(*sides, **{"battles": 20_000, "seed": 1, **options})


def chosen(result):
    return [[plan.orders for plan in plans] for plans in result.plans]


def words(result):
    return " ".join(starkeel.report(result).split())


def duel_rate(own, enemy):
    """The chance of hitting first and alone, from each side's hits in ten."""
    hits = own / 10
    is_hit = enemy / 10
    return hits * (1 - is_hit) / (1 - (1 - hits) * (1 - is_hit))


@settings(max_examples=8)
@given(st.integers(1, 4), st.integers(1, 4))
def test_both_sides_find_the_order_that_pays_and_no_other(own, enemy):
    result = simulate(ship(own), ship(enemy))
    assert chosen(result) == [[CAREFUL], [CAREFUL]]
    assert result.wins[0] / 20_000 == pytest.approx(duel_rate(own + 2, enemy + 2), abs=0.015)
    assert result.data()["settled"]


def test_usual_tactics_search_nothing():
    result = simulate(ship(1), ship(3), tactics="usual")
    assert (result.data()["tactics"], result.data()["plans"]) == ("usual", [[], []])
    assert result.wins[0] / 20_000 == pytest.approx(duel_rate(1, 3), abs=0.015)


def hasty_sides():
    design = {"design": ship(2)}
    return [
        ship(2, aim="hasty"),
        fleet("Line", {**design, "orders": {"aim": "hasty"}}),
        fleet("Whole", design, orders={"aim": "hasty"}),
        fleet("Over", {"design": ship(2, aim="careful"), "orders": {"aim": "hasty"}}),
    ]


@pytest.mark.parametrize("side", hasty_sides(), ids=lambda side: side["name"])
def test_a_default_that_is_written_out_is_obeyed_and_kept(side, tmp_path):
    loaded = starkeel.load(side)
    starkeel.save(loaded, tmp_path / "side.toml")
    for source in (loaded, tmp_path / "side.toml", codes.encode(side_data(loaded))):
        assert chosen(simulate(source, ship(3), battles=1)) == [[], [CAREFUL]]


def test_a_game_keeps_which_orders_were_given(showdown):
    side = starkeel.load(fleet("Two", {"design": ship(2, aim="hasty")}, {"design": ship(3)}))
    berths = berths_from_data(side.rules, berths_to_data(side.berths))
    kept = [given_orders(showdown.standing_orders, berth.orders) for berth in berths]
    assert kept == [{"aim": "hasty"}, {}]


def test_the_rates_under_usual_tactics_are_told_where_they_differ_much():
    result = simulate(ship(1), ship(2, aim="hasty"))
    expected = [duel_rate(1, 2), duel_rate(2, 1)]
    assert result.data()["usual_win_rates"] == pytest.approx(expected, abs=0.02)
    assert "under usual tactics Skill 1 wins 2" in words(result)
    assert simulate(ship(2, **CAREFUL), ship(3, **CAREFUL)).data()["usual_win_rates"] is None


def test_a_side_that_must_lose_does_not_hide_but_is_told_that_it_could_leave():
    result = simulate(ship(1), ship(10))
    assert chosen(result)[0] == [CAREFUL]
    assert result.data()["could_get_away"] == [0]
    assert "Skill 1 could get away" in words(result)
    assert simulate(ship(1, retreat_at=0), ship(10)).data()["could_get_away"] == []


def test_plans_that_go_round_are_reported_with_their_range():
    result = simulate(ship(2, **CAREFUL), ship(3, **CAREFUL), house_rules=SIGNS_COUNT)
    data = result.data()
    assert not data["settled"]
    assert data["win_ranges"][0] == pytest.approx((0, duel_rate(10, 5)), abs=0.02)
    assert data["win_ranges"][1] == pytest.approx((0, duel_rate(10, 4)), abs=0.02)
    told = words(result)
    assert told.index("No plan settles") < told.index("Under other plans")
    assert "95% interval" not in told


def guessing_game():
    return [ship(2, **CAREFUL), ship(3, **CAREFUL)]


def test_sides_whose_plans_go_round_show_each_sign_as_often_as_the_others():
    result = simulate(*guessing_game(), house_rules=SIGNS_COUNT)
    for mix in result.data()["mixed_plans"]:
        signs = Counter()
        for plan in mix:
            orders = plan["plans"][0]["orders"] if plan["plans"] else {}
            signs[orders.get("sign", "rock")] += plan["per_cent"]
        assert signs == pytest.approx({"rock": 33, "paper": 33, "scissors": 33}, abs=4)

    # It outguesses the enemy in a third of the battles, and in another third neither does.
    expected = (duel_rate(10, 5) + duel_rate(4, 5)) / 3
    assert result.wins[0] / 20_000 == pytest.approx(expected, abs=0.02)
    assert "drawn by lot" in words(result)
    assert all("with its likeliest plan" in file[0] for file in result.files())
    assert re.search(r"Skill 2, in 3\d% of battles", words(result))


def test_each_battle_draws_the_same_plans_however_it_is_fought():
    options = {"seed": 5, "house_rules": SIGNS_COUNT}
    fights = [starkeel.fight(*guessing_game(), trial=trial, **options) for trial in range(12)]
    compiled = starkeel.simulate(*guessing_game(), battles=12, workers=2, **options)
    plain = starkeel.simulate(*guessing_game(), battles=12, plain=True, **options)
    assert compiled.tally == plain.tally
    assert compiled.wins == [sum(fight.winners == [side] for fight in fights) for side in (0, 1)]
    assert compiled.tally.attacks == sum(fight.battle.attacks for fight in fights)

    # A told fight shows the signs that its ships really had.
    shown = set()
    for fight in fights:
        for ship_in_fight in fight.battle.ships:
            orders = chosen(fight)[ship_in_fight.side] or [{}]
            assert orders[0].get("sign", "rock") == SIGNS[ship_in_fight.sign]
            shown.add((ship_in_fight.side, ship_in_fight.sign))
    assert len(shown) == 6
    assert "drawn by lot" in words(fights[0])


def test_three_teams_whose_plans_go_round_keep_one_each():
    sides = [ship(skill, **CAREFUL) for skill in (1, 2, 3)]
    assert simulate(*sides, house_rules=SIGNS_COUNT).data()["mixed_plans"] is None


def test_a_mirror_match_stays_even_although_every_plan_has_an_answer():
    wins = simulate(ship(2, "One"), ship(2, "Other"), house_rules=SIGNS_COUNT).wins
    assert wins[0] == pytest.approx(wins[1], abs=500)


def test_allies_and_a_third_team_all_plan():
    sides = [ship(skill, hide=False) for skill in (1, 2, 3, 4)]
    assert chosen(simulate(*sides, allies=[(1, 2)])) == [[CAREFUL]] * 4


def test_a_large_battle_is_planned_too():
    red = fleet("Red", {"design": ship(1), "count": 150})
    blue = fleet("Blue", {"design": ship(3, aim="hasty"), "count": 145})
    assert chosen(simulate(red, blue, battles=10)) == [[CAREFUL], []]


def test_pasted_orders_keep_those_that_the_file_gave():
    plan = simulate(ship(2, sign="rock", prayers=1), ship(3), battles=1).plans[0][0]
    assert tomllib.loads(plan.paste) == {"orders": {**CAREFUL, "sign": "rock", "prayers": 1}}
    assert plan.words == "aim: careful (how to aim), besides the orders already given"


def test_survivors_keep_their_own_orders():
    fights = [starkeel.fight(ship(4), ship(1), seed=1, trial=trial) for trial in range(8)]
    won = next(fight for fight in fights if fight.winners == [0])
    assert chosen(won)[0] == [CAREFUL]
    assert won.survivors(0).berths[0].orders["aim"] == "hasty"


def test_damage_a_round_is_the_chance_of_a_hit():
    strengths = simulate(ship(2), ship(3)).data()["strengths"]
    assert [each["damage_a_round"] for each in strengths] == pytest.approx([0.4, 0.5], abs=0.015)
    assert [each["rounds_to_kill"] for each in strengths] == pytest.approx([2.5, 2], abs=0.08)


def test_one_round_leaves_both_afloat_as_often_as_both_miss():
    data = simulate(ship(2), ship(3), rounds=1).data()
    assert data["endings"]["round limit"] / 20_000 == pytest.approx(0.6 * 0.5, abs=0.015)
    assert data["lengths"] == {"1": 20_000}


def test_a_search_can_be_stopped():
    stop = threading.Event()
    stop.set()
    result = simulate(ship(2), ship(3), stop=stop)
    assert (result.battles, result.data()["interrupted"]) == (0, True)
    assert "Stopped before the first battle" in words(result)


@pytest.mark.parametrize("options", [{"tactics": "clever"}, {"rounds": 0}, {"rounds": "many"}])
def test_bad_options_are_refused(options):
    with pytest.raises(starkeel.Unusable, match=next(iter(options))):
        simulate(ship(2), ship(3), **options)
