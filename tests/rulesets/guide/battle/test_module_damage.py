"""What a hit does to a ship's modules, its core and its load."""

import pytest
from guide_builders import LASER, bout, design, fleet, ship

from starkeel.rulesets.guide.battle.condition import aboard


def damage(each):
    return {module.fitting.label: module.damage for module in each.modules if module.damage}


def struck(target, *faces, **orders):
    """The target after a roll of 2d12, whose faces and those that follow are given."""
    fight, gun, hit = bout(
        ship(LASER, rulings=target.rules.house.get("rulings")), target, faces=faces
    )
    fight.order(gun, action="attack")
    fight.order(hit, action="hold", **orders)
    fight.play()
    assert not fight.dice.faces
    return hit


@pytest.mark.parametrize(
    ("roll", "picks", "points"), [((2, 2), [], {}), ((2, 3), [11], {"Life1": 1})]
)
def test_a_full_threshold_damages_a_module(roll, picks, points):
    assert damage(struck(ship(traits={"hardiness": 5}), *roll, *picks)) == points


def test_modules_are_weighted_by_their_undamaged_levels():
    assert damage(struck(ship(traits={"hardiness": 3}), 4, 5, 41, 10, 10)) == {
        "FTL1": 1,
        "Core": 1,
        "Life1": 1,
    }


@pytest.mark.parametrize(
    ("roll", "points"), [((5, 5), 0), ((5, 6), 1), ((10, 10), 1), ((10, 11), 2)]
)
def test_each_hull_mark_damages_the_core(roll, points):
    assert damage(struck(ship(traits={"hardiness": 100}), *roll)).get("Core", 0) == points


def full(level=2, **fields):
    parts = (
        "Basic Life Support 3",
        "Standard FTL 1",
        LASER,
        "Phalanx 1",
        "Basic Sensors 1",
        "Cargo Compartments 1",
    )
    return design(
        f"Core {level}", *parts, "Decoy Drones 1", "AI Core 1", traits={"hardiness": 100}, **fields
    )


def shut(each):
    return [module.fitting.label for module in each.modules if module.shut_down]


def test_core_damage_disables_a_system_of_the_owners_choice():
    assert shut(struck(full(), 3, 3)) == ["Cargo1"]
    assert shut(struck(full(orders={"sacrifice": "sensor"}), 3, 3)) == ["Sense1"]
    assert shut(struck(full(), 3, 3, sacrifice="Standard Weapon")) == ["Weapon1"]
    assert shut(struck(full(rulings={"core_damage": "per_point"}), 3, 3)) == ["Sense1", "Cargo1"]


def test_an_unused_slot_or_a_disabled_system_meets_core_damage():
    assert (
        shut(struck(full(3), 3, 3)) == shut(struck(fleet(full(), damage={"Sense1": 1}), 3, 3)) == []
    )


@pytest.mark.parametrize(
    ("ruling", "coins", "left"), [("each_unit", [2, 1, 2, 2, 1], 3), ("whole_load", [2], 5)]
)
def test_a_damaged_hold_loses_the_excess_and_chances_the_rest(ruling, coins, left):
    hauler = ship("Cargo Compartments 3", traits={"hardiness": 2}, rulings={"cargo_loss": ruling})
    assert aboard(struck(fleet(hauler, cargo=15), 1, 1, 44, *coins), "cargo") == left


def test_a_disabled_hold_loses_everything():
    liner = fleet(ship("Blended Unit 1", tech={"manufacturing": 2}), cargo=2, passengers=1)
    hit = struck(liner, 1, 1, 42)
    assert aboard(hit, "cargo") == aboard(hit, "passengers") == 0


def test_hangar_damage_destroys_a_fighter_aboard():
    assert struck(ship("Hangar 2", "Hornet 1 x3", tech={"manufacturing": 2}), 1, 1, 43).stowed == 2


def test_a_damaged_ai_can_leave_a_ship_undercrewed():
    automated = fleet(ship("AI Core 5", traits={"hardiness": 2}), crew=0)
    assert (bout(automated, ship())[1].undercrewed, struck(automated, 1, 1, 46).undercrewed) == (
        False,
        True,
    )
