import pytest
from builders import design_of
from guide_builders import bout, design, part, ship

import starkeel
from starkeel.core.errors import Unusable
from starkeel.reports.formats import render


def housed(house, *parts):
    return design_of("guide", *map(part, parts), house=house)


def trait(score):
    return design("Core 1", traits={"strength": score}).evaluation


def tech(level):
    return design("Core 1", tech={"energy": level}).evaluation


def hold(room):
    return housed(
        {"parts": {"Cargo Compartments": {"cargo": room}}}, "Cargo Compartments 1"
    ).evaluation


def defense_types(count):
    more = {f"screen {number}": {"like": "shields"} for number in range(count - 5)}
    gun = housed({"defense_types": more}, "Standard Weapon 1 laser")
    return starkeel.odds(gun, gun, allow_illegal=True)


@pytest.mark.parametrize(
    ("use", "most"), [(trait, 1_000), (tech, 1_000), (hold, 10_000), (defense_types, 60)]
)
def test_each_limit_is_reached_and_not_passed(use, most):
    assert use(most)
    with pytest.raises(Unusable, match=f"{most:,}"):
        use(most + 1)


@pytest.mark.parametrize(("modules", "boxes"), [(200, True), (201, False)])
def test_a_design_with_too_many_modules_for_a_record_sheet_gets_a_list(modules, boxes):
    built = ship(f"Scanners 1 x{modules - 5}")
    assert ("Sense1: O" in render(built.rules.ruleset.sheet(built, None), "markdown")) == boxes


def test_exact_odds_take_only_so_many_totals():
    def shots(attack):
        house = {
            "parts": {
                "Standard Weapon": {"attack": attack},
                "Primary Defense": {"defense": "1d100"},
            }
        }
        gun = housed(house, "Basic Life Support 1", "Standard FTL 1", "Standard Weapon 1 laser")
        wall = housed(house, "Basic Life Support 1", "Standard FTL 1", "Primary Defense 1 armor")
        fight, *ships = bout(gun, wall)
        return fight.ruleset.shots(fight.battle, *ships)

    assert shots("10d100")
    with pytest.raises(Unusable, match="109,000"):
        shots("11d100")
