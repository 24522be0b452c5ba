import pytest
from guide_builders import bout, fleet, ship

LASER = "Standard Weapon 1 laser"
TOUGH = {"hardiness": 100, "strength": 200}


@pytest.mark.parametrize(("friends", "decoys"), [(0, 1), (1, 3)])
def test_only_a_ship_with_friends_spends_every_action_on_decoys(friends, decoys):
    own = ship(LASER, "Decoy Drones 10", traits=TOUGH)
    gun = ship(LASER, traits=TOUGH)
    fight, *ships = bout(fleet(gun, gun), fleet(own, *[gun] * friends))
    hunted = ships[2]
    for _ in range(3):
        for enemy in ships[:2]:
            fight.order(enemy, action="attack", target=hunted.name)
        fight.order(hunted)
        hunted.decoy = 0
        fight.play()
    assert fight.told(1).count("deploys a decoy") == decoys


def test_a_carrier_attacks_with_its_wing_before_it_thinks_of_a_decoy():
    parts = "Hangar 1", "Stinger 1 laser", "Decoy Drones 10"
    fight, gun, carrier = bout(ship(LASER, traits=TOUGH), ship(*parts, traits=TOUGH))
    for _ in range(2):
        fight.order(gun, action="attack")
        fight.order(carrier)
        fight.play()
    assert "Stinger I attacks A" in fight.told(1)
    assert "decoy" not in fight.told(1)


def test_a_fleet_turns_as_one_to_the_next_enemy_when_its_target_is_destroyed():
    gun = ship(LASER)
    fight, *ships = bout(
        fleet(gun, gun, gun), fleet(ship(), ship(traits=TOUGH), ship(traits=TOUGH), hull_lost=40)
    )
    for each in ships[:3]:
        fight.order(each)
    fight.play()
    assert [fight.told(0).count(f"fires on {name}") for name in "DEF"] == [1, 2, 0]


def test_a_standing_order_to_ram_that_is_given_in_battle_is_obeyed(run, write):
    run("battle", "new", "war.game", "guide:kestrel", "guide:corsair")
    form = run("battle", "orders", "war.game", "--side", "Kestrel", "--template").out
    write("orders.toml", form + 'standing_orders.ram = "always"\n')
    assert run("battle", "orders", "war.game", "orders.toml").status == 0
    run("battle", "resolve", "war.game")
    assert "Kestrel rams Corsair" in run("battle", "report", "war.game", "--referee").out


def rammer(hull, **fields):
    """Its Ram 1 stops 5 of the 20 that a bare frame does to it."""
    return fleet(ship("Ram 1", **fields), hull_lost=42 - hull)


@pytest.mark.parametrize(("hull", "deed"), [(16, "A rams B"), (15, "A charges its drive")])
def test_a_ship_with_only_a_ram_leaves_rather_than_die_of_using_it(hull, deed):
    fight, own, _ = bout(rammer(hull), ship())
    fight.order(own)
    fight.play()
    assert deed in fight.told(0)


def test_a_ship_with_only_a_ram_looks_for_an_enemy_that_it_would_survive():
    fight, own, *_ = bout(rammer(16), fleet(ship("Scanners 9"), ship()))
    fight.order(own)
    fight.play()
    assert "A rams C" in fight.told(0)


@pytest.mark.parametrize(("standing", "order"), [({"ram": "always"}, {}), ({}, {"action": "ram"})])
def test_a_ship_that_is_told_to_ram_does_so_at_any_cost(standing, order):
    fight, own, _ = bout(rammer(1, orders=standing), ship())
    fight.order(own, **order)
    fight.play()
    assert own.hull == 0
