from dataclasses import replace

import pytest
from builders import Bout
from proposed_builders import DRIVE, HEAVY, LIGHT, ship

import starkeel
from starkeel.core.battle.state import Status
from starkeel.engine.dice_tables import Seeded


def carrier_fleet(craft_length=40, count=2, **rulings):
    mother = starkeel.Fleet.of(ship(200, "Carrier Bays", LIGHT, name="Mother", **rulings)).berths
    craft = starkeel.Fleet.of(ship(craft_length, LIGHT, name="Craft", **rulings), count).berths
    return starkeel.Fleet(
        "Wing",
        [
            *mother,
            *(each._replace(placement={**each.placement, "aboard": "mother"}) for each in craft),
        ],
    )


def test_bays_hold_80_metres():
    with pytest.raises(
        starkeel.Refused, match="Craft 2 cannot start aboard Mother: it is 45 m long.* 35 m free"
    ):
        Bout(carrier_fleet(45), ship(100))


@pytest.mark.parametrize(("docking_range", "status"), [(2, Status.FIGHTING), (10, Status.STOWED)])
def test_craft_launch_and_dock_by_order(docking_range, status):
    bout = Bout(
        carrier_fleet(docking_range=docking_range), ship(500, LIGHT, docking_range=docking_range)
    )
    mother, craft, other, _ = bout.ships
    for each, orders in (
        (mother, {"hold": True}),
        (craft, {"launch": True}),
        (other, {"launch": False}),
    ):
        bout.order(each, **orders)
    bout.play()
    assert (craft.status, other.status, mother.bays_used) == (Status.FIGHTING, Status.STOWED, 40)
    assert not bout.scene(1).sees(other)
    bout.order(craft, move_to=[mother.x, 5], dock="Mother")
    bout.play()
    assert craft.status == status


def test_craft_are_trapped_by_wrecked_bays_and_die_with_the_ship():
    bout = Bout(
        carrier_fleet(start_distance=15), ship(200, HEAVY, start_distance=15), dice=Seeded(1)
    )
    mother, craft, _, _ = bout.ships
    mother.externals[0].health = 0
    mother.part_wrecked = True
    while not bout.battle.over:
        bout.play()
    assert "launches" not in bout.told()
    assert (mother.status, craft.status) == (Status.DESTROYED, Status.DESTROYED)


def test_tactics_launch_craft_and_use_them():
    told = starkeel.fight(replace(carrier_fleet(), name="Wing"), ship(500, LIGHT), seed=1)
    assert any(line.text.startswith("Craft 1's Light") for line in told.lines)


def test_a_craft_docks_with_a_carrier_that_is_under_way():
    bout = Bout(carrier_fleet(count=1), ship(500, LIGHT))
    mother, craft, _ = bout.ships
    bout.order(craft, launch=True)
    bout.play()
    bout.order(craft, dock="Mother")
    bout.play()
    assert (mother.moved, craft.status) == (True, Status.STOWED)


def test_an_unarmed_carrier_delivers_its_craft_before_it_jumps():
    ark = starkeel.Fleet.of(
        ship(200, "Carrier Bays", *DRIVE, name="Mother", start_distance=200)
    ).berths
    fleet = starkeel.Fleet("Wing", [*ark, *carrier_fleet(start_distance=200).berths[1:]])
    kinds = [
        line.kind
        for line in starkeel.fight(fleet, ship(500, LIGHT, start_distance=200), seed=1).lines
    ]
    assert kinds.index("Launched") < kinds.index("Charging")
