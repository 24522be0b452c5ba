"""Going over a budget is a fault, and so is carrying what house rules ban."""

import json

import pytest
from scenario_builders import chase, getaway, ships

import starkeel
from starkeel.core.errors import Refused, Unusable
from starkeel.rulesets import ruleset, ruleset_names

PICKET = 74  # points


def pickets(**more):
    return {"ruleset": "proposed", "name": "Line", "ships": [ships("proposed:picket", 2)], **more}


@pytest.mark.parametrize(("spare", "is_legal"), [(1, True), (0, True), (-1, False)])
def test_a_budget_may_be_met_but_not_passed(spare, is_legal):
    assert starkeel.check("proposed:picket", budget=PICKET + spare).legal == is_legal
    budget = 2 * PICKET + spare
    assert starkeel.check(pickets(), budget=budget).legal == is_legal
    assert starkeel.check(pickets(budget=budget), budget=1000).legal == is_legal
    assert starkeel.check(chase(budget=budget)).legal == is_legal
    assert starkeel.check(chase(runner={"budget": budget}, budget=1000)).legal == is_legal
    assert starkeel.check(pickets(), scenario=chase(budget=budget)).legal == is_legal


def test_checking_a_budget_leaves_the_design_as_it_was():
    design = starkeel.design("proposed:picket")
    assert not starkeel.check(design, budget=1).legal
    assert starkeel.check(design).legal


def test_a_fleet_over_its_budget_fights_only_if_allowed():
    with pytest.raises(Refused, match="costs 148, and its budget is 100. Save 48"):
        starkeel.fight(pickets(budget=100), "proposed:raider")
    fight = starkeel.fight(chase(budget=145), allow_illegal=True, tactics="usual")
    assert fight.data()["illegal"] == ["Runner"]


def test_a_budget_is_saved_with_its_fleet(tmp_path):
    starkeel.save(starkeel.load(pickets(budget=150)), tmp_path / "line.toml")
    assert starkeel.load(tmp_path / "line.toml").budget == 150
    assert starkeel.load(starkeel.sheet(pickets(budget=150))).budget == 150


def test_on_the_command_line(run):
    assert run("check", "starships:fighter", "--budget", "83,600").status == 0
    assert run("check", "starships:fighter", "--budget", "lots").status == 2
    over = run("check", "proposed:picket", "--budget", 73, "--json")
    assert (over.status, over.json["legal"]) == (1, False)
    assert over.json["findings"][0]["code"] == "over-budget"

    over = run("check", "proposed:home-guard", "--budget", 500, "--json")
    *designs, fleet = map(json.loads, over.out.splitlines())
    assert (over.status, fleet["name"], fleet["legal"]) == (1, "Home Guard", False)
    assert all(design["legal"] for design in designs)


def test_a_fleet_is_checked_for_one_side_of_a_scenario():
    assert not starkeel.check(pickets(), scenario=getaway(), side="Runner").legal  # it has no Mule
    assert starkeel.check(pickets(), scenario=getaway(), side="hunters").legal


@pytest.mark.parametrize("system", ruleset_names())
def test_a_banned_part_is_a_fault_of_just_the_designs_that_carry_it(system):
    sides = [starkeel.load(f"{system}:{name}") for name in ruleset(system).examples]
    designs = [side for side in sides if isinstance(side, starkeel.Design)]
    for part in {line.part for line in designs[0].parts + designs[1].parts}:
        house = {"parts": {part: {"banned": True}}}
        for design in designs:
            faults = starkeel.check(design, house_rules=house).errors
            carries_it = any(line.part == part for line in design.parts)
            assert [fault.code for fault in faults] == ["banned"] * carries_it


@pytest.mark.parametrize(
    ("section", "row", "banned", "allowed"),
    [
        ("hulls", "Patrol Boat", "loe:wasp", "loe:escort"),
        ("hulls", "Heavy Frame", "sphere:hoplite", "sphere:seraph"),
        ("upgrades", "Mega", "sphere:sapper", "sphere:lancer"),
        ("sizes", "D", "starships:fighter", "starships:freighter"),
        ("weapon_types", "plasma", "guide:kestrel", "guide:corsair"),
    ],
)
def test_a_hull_or_another_row_can_be_banned(section, row, banned, allowed):
    house = {section: {row: {"banned": True}}}
    (fault,) = starkeel.check(banned, house_rules=house).errors
    assert fault.problem == f"{row} is banned by the house rules."
    assert starkeel.check(allowed, house_rules=house).legal


def test_a_name_is_not_a_part():
    design = starkeel.design("loe:escort").but(name="Patrol Boat", notes="Patrol Boat")
    assert starkeel.check(design, house_rules={"hulls": {"Patrol Boat": {"banned": True}}}).legal


def test_a_ban_cannot_be_for_one_level():
    house = {"parts": {"Core": {"levels": {"3": {"banned": True}}}}}
    with pytest.raises(Unusable, match="covers every level"):
        starkeel.check("guide:kestrel", house_rules=house)


def test_a_fleet_that_is_brought_cannot_give_itself_more_hull():
    def entry(**placement):
        return {"ruleset": "guide", "ships": [ships("guide:kestrel", **placement)]}

    assert starkeel.check(entry(hull_lost=3), scenario=chase("guide")).legal
    assert not starkeel.check(entry(built_hull=9000), scenario=chase("guide")).legal
