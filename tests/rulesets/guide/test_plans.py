import pytest
from guide_builders import LASER, fleet, ship

import starkeel
from starkeel.core.fields import read_table
from starkeel.core.rulebook.rules import Rules
from starkeel.rulesets.guide.battle.setup.standing_orders import WEAPON_TYPES
from starkeel.rulesets.guide.catalog import WeaponType

GUIDE = starkeel.ruleset("guide")


def options(own, enemies):
    return GUIDE.plan_options(own.rules, fleet(own).berths[0], enemies.berths)


def test_a_plain_duel_has_little_to_choose():
    assert set(options(ship(LASER), fleet(ship(LASER)))) == {"ram", "retreat_at"}


def test_weapons_go_by_type_where_that_tells_them_apart():
    own = ship(LASER, "AA Battery 1 laser", "Standard Weapon 2 plasma")
    assert sorted(options(own, fleet(ship()))["weapon"]) == ["Weapon2", "Weapon3", "plasma"]


@pytest.mark.parametrize("name", ["aerie", "shade", "sovereign", "maul"])
def test_every_option_is_an_order_that_a_file_could_give(name):
    offered = options(starkeel.load(f"guide:{name}"), starkeel.load("guide:home-fleet"))
    assert offered["target_ship"] == ["Sovereign", "Aerie", "Bulwark"]
    for key, values in offered.items():
        for value in values:
            assert read_table(GUIDE.standing_orders, {key: value})[key] == value


def test_an_order_can_name_every_type_of_weapon():
    assert sorted(Rules.as_written(GUIDE).names(WeaponType)) == WEAPON_TYPES
