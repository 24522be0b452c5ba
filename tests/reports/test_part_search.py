import pytest

from starkeel.core.rulebook.rules import Rules
from starkeel.reports.part_search import find_rows, search_words
from starkeel.reports.rulebook import catalog_rows, row_summary
from starkeel.rulesets import ruleset, ruleset_names


def found(rules, typed):
    return {row.name for row in find_rows(typed, rules, catalog_rows(rules))}


@pytest.mark.parametrize(
    ("system", "typed", "meant", "not_meant"),
    [
        ("guide", "laser", "Standard Weapon", "Hangar"),
        ("guide", "Missiles", "AA Battery", "Ram"),
        ("guide", "armor", "Primary Defense", "Stinger"),
        ("guide", "armour", "Primary Defense", "Core"),
        ("guide", "shield", "Primary Defense", "Standard Weapon"),
        ("guide", "point defence", "Primary Defense", "Phalanx"),
        ("guide", "dcm", "Defense Coordination", "Fire Control"),
        ("guide", "engine", "Standard FTL", "Scanners"),
        ("loe", "laser", "Energy Gun", "Impact Gun"),
        ("loe", "shields", "Barrier Field", "Steel Armor"),
        ("proposed", "armour", "Reinforced Hull", "Carrier Bays"),
        ("proposed", "railgun", "Magnetic Rail System", "Heavy Energy Cannon"),
        ("proposed", "cannon heavy", "Heavy Energy Cannon", "Light Energy Cannon"),
        ("sphere", "armour", "Polarized Armor", "Laser"),
        ("sphere", "multi missile", "Multi-Missile", "Strike Missile"),
        ("starships", "missile", "Torpedo Launcher", "Ion Cannon"),
        ("starships", "radar", "Sensor Array", "Comm Array"),
    ],
)
def test_a_search_finds_what_a_player_means(system, typed, meant, not_meant):
    names = found(Rules.as_written(ruleset(system)), typed)
    assert meant in names
    assert not_meant not in names


@pytest.mark.parametrize("system", ruleset_names())
def test_every_row_is_found_by_the_words_of_its_name(system):
    rules = Rules.as_written(ruleset(system))
    for row in catalog_rows(rules):
        assert all(word in search_words(rules, row) for word in row.name.lower().split()), row.name


def test_what_house_rules_add_is_found():
    house = {
        "parts": {"Ω Lance (Mk. 2)": {"like": "Standard Weapon"}},
        "weapon_types": {"gravity": {"like": "laser"}},
    }
    rules = Rules(ruleset("guide"), house)
    assert {"Ω Lance (Mk. 2)", "Standard Weapon"} <= found(rules, "gravity")
    assert found(rules, "(mk. ω") == {"Ω Lance (Mk. 2)"}


def test_a_weapon_with_levels_shows_its_dice():
    rules = Rules.as_written(ruleset("guide"))
    summary = row_summary(rules, rules.row(rules.ruleset.sections[0], "Standard Weapon"))
    assert summary == "Level 1: slots 1, crew 1, cost 3, attack 2d12. Level 10: attack 3d12+3."
