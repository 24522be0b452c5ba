from fractions import Fraction

import pytest

from starkeel.core.battle.state import Status
from starkeel.core.errors import Unusable
from starkeel.engine.matchup import launch, muster
from starkeel.files.loading import Loader
from starkeel.rulesets.proposed.battle.placement import condition


def mustered(*lines):
    (fleet,) = Loader().pasted(f'ruleset = "proposed"\nships = [{", ".join(lines)}]')
    return muster(fleet.rules, [launch(berth, 0, 0) for berth in fleet.berths]).ships


def picket(state):
    return mustered(f'{{ design = "proposed:picket", {state} }}')[0]


def test_like_parts_are_wrecked_one_after_another():
    ship = picket('hull_lost = 2.25, damage = { "Medium Energy Cannon" = 20.5 }')
    assert [(each.working, each.health / 4) for each in ship.externals if each.gun] == [
        (False, 0),
        (True, 15.5),
    ]
    assert [bool(gun.firepower) for gun in ship.guns] == [False, True]
    assert (ship.full_hull - ship.hull, condition(ship)["hull_lost"]) == (9, Fraction(9, 4))


@pytest.mark.parametrize(("lost", "shield"), [(4.75, 5), (5, 0)])
def test_a_shield_starts_full_only_while_its_projector_works(lost, shield):
    assert picket(f'damage = {{ "Kinetic Shielding Projector" = {lost} }}').kinetic_shield == shield


def test_parts_cannot_lose_more_health_than_they_have():
    with pytest.raises(Unusable, match="from 0 to 36"):
        picket('damage = { "Medium Energy Cannon" = 37 }')


@pytest.mark.parametrize(("lost", "status"), [(34, Status.STOWED), (35, Status.FIGHTING)])
def test_craft_start_outside_wrecked_bays(lost, status):
    design = '{ name = "Mother", length = 200, parts = [{ part = "Carrier Bays" }] }'
    mother = f'{{ design = {design}, damage = {{ "Carrier Bays" = {lost} }} }}'
    assert mustered(mother, '{ design = { length = 40 }, aboard = "Mother" }')[1].status == status
