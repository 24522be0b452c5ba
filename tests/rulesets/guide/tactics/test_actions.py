import pytest
from guide_builders import LASER, TOUGH, bout, design, fleet, ship

from starkeel.core.battle.state import Status

HEAVY = ["Standard Weapon 10 laser", "Fire Control 6"]


def first_action(own, enemy, *, enemy_first=False):
    """What the first ship of `own` does by its tactics, before or after the enemy fires on it."""
    fight, *ships = bout(enemy, own) if enemy_first else bout(own, enemy)
    if enemy_first:
        fight.order(ships[0], action="attack", target="B")
    actor = ships[1] if enemy_first else ships[0]
    fight.order(actor)
    fight.play()
    return fight.told(actor.side)


@pytest.mark.parametrize(
    ("enemy", "friends", "orders", "deploys"),
    [
        (HEAVY, 1, {}, True),
        (HEAVY, 0, {}, False),
        (HEAVY, 1, {"decoy": False}, False),
        (["AA Battery 1 laser"], 1, {}, False),
        (["AA Battery 1 laser"], 0, {"decoy": True}, True),
    ],
)
def test_a_decoy_is_for_heavy_fire_while_friends_shoot_back(enemy, friends, orders, deploys):
    own = ship(LASER, "Decoy Drones 10", traits=TOUGH, orders=orders)
    told = first_action(fleet(own, *[ship(LASER)] * friends), ship(*enemy), enemy_first=True)
    assert ("deploys a decoy" in told) == deploys


@pytest.mark.parametrize(
    ("wing", "orders", "deploys"),
    [
        ("Bomber 3 laser x7", {}, True),
        ("Bomber 3 laser x7", {"deploy": False}, False),
        ("Stinger 1 laser", {}, False),
        ("Stinger 1 laser", {"deploy": True}, True),
    ],
)
def test_fighters_are_deployed_if_they_will_win_back_the_round(wing, orders, deploys):
    carrier = ship(*HEAVY, "Hangar 4", wing, orders=orders)
    assert ("deploys its fighters" in first_action(carrier, ship(LASER))) == deploys


@pytest.mark.parametrize(
    ("orders", "rams"),
    [
        ({}, True),
        ({"ram": "with a ram"}, False),
        ({"ram": "never"}, False),
        ({"hold": True}, False),
    ],
)
def test_a_great_ship_with_a_small_gun_runs_down_a_small_one(orders, rams):
    """It does 35 and takes 1, where its gun would do 13."""
    great = ship(LASER, "Scanners 7 x4", traits={"strength": 60}, orders=orders)
    small = design("Core 1", "Basic Life Support 1", LASER, traits=TOUGH)
    assert ("A rams B" in first_action(great, small)) == rams


@pytest.mark.parametrize(
    ("orders", "leaves"),
    [({}, True), ({"retreat_at": 0}, False), ({"hold": True}, False), ({"screen": "B"}, False)],
)
def test_an_unarmed_ship_leaves_unless_it_is_told_to_stay(orders, leaves):
    own = fleet(ship(orders=orders), ship(LASER))
    assert ("A charges its drive" in first_action(own, ship(LASER))) == leaves


@pytest.mark.parametrize(("enemy_lost", "leaves"), [(0, True), (50, False)])
def test_a_combat_engine_takes_a_ship_out_only_of_a_fight_that_is_lost(enemy_lost, leaves):
    own = fleet(ship(LASER, "Combat Engine 5"), hull_lost=42)
    enemy = fleet(ship(*HEAVY), hull_lost=enemy_lost)
    assert ("A charges its drive" in first_action(own, enemy)) == leaves


def test_repairs_do_not_call_off_an_ordered_retreat():
    mender = ship(LASER, "Damage Repair Network 9", orders={"retreat_at": 50})
    fight, own, _ = bout(fleet(mender, hull_lost=31), ship(LASER))
    fight.order(own)
    fight.play(4)
    assert own.status == Status.LEFT


def test_an_escort_leaves_with_its_ward_and_a_screen_covers_them_both():
    own = fleet(ship(), ship(LASER, orders={"escort": "A"}), ship(LASER, orders={"screen": "A"}))
    fight, *ships = bout(own, ship(LASER, traits=TOUGH))
    for each in ships[:3]:
        fight.order(each)
    fight.play(4)
    assert [each.status for each in ships[:3]] == [Status.LEFT, Status.LEFT, Status.FIGHTING]


@pytest.mark.parametrize(
    ("parts", "orders", "cloaks"),
    [
        (["Damage Repair Network 1"], {}, True),
        (["Damage Repair Network 1"], {"cloak_at": 0}, False),
        ([], {}, False),
        ([], {"cloak_at": 40}, True),
    ],
)
def test_a_hurt_ship_cloaks_to_mend_or_when_it_is_told_to(parts, orders, cloaks):
    hurt = ship(LASER, "Cloaking Device 1", *parts, orders=orders)
    own = fleet(hurt, ship(LASER), hull_lost=30)
    assert ("A cloaks" in first_action(own, ship(LASER))) == cloaks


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
