from fractions import Fraction

import pytest
from builders import Bout, design_of
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.battle.state import Status
from starkeel.engine.dice_tables import Scripted, Seeded
from starkeel.rulesets.loe.battle.estimates import thousandths_per_gun

GUN = "Naval Artillery"
MEDIUM = "Medium Warship"
LARGE = "Large Warship"
CARRIER = "Large Carrier"
MISSES = [1] * 500


def line(part, count=1, **options):
    return {"part": part, "count": count, **options}


def ship(name, hull, *parts, **orders):
    return design_of("loe", *parts, name=name, hull=hull, orders=orders)


def fleet(*designs):
    return starkeel.Fleet("Fleet", [starkeel.Fleet.of(design).berths[0] for design in designs])


def close_up(one, other, faces=MISSES):
    """A battle in which every ship holds its place, 6 from the enemy's line."""
    bout = Bout(one, other, dice=Scripted(faces))
    for each in bout.ships:
        each.x = 6 * each.side
        if not each.auxiliary:
            bout.order(each, hold=True)
    return bout


def guns_at(bout, *names):
    """How many guns of these ships have fired at each target."""
    guns = {}
    for event in bout.narrator.lines[-1]:
        if event.kind == "Salvo" and event.details["ship"] in names:
            target = event.details["target"]
            guns[target] = guns.get(target, 0) + event.details["guns"]
    return guns


@given(
    weight=st.sampled_from(["light", "medium", "heavy", "superheavy"]),
    hull=st.sampled_from(["Small Warship", MEDIUM, LARGE]),
    plates=st.integers(1, 6),
)
def test_a_guns_estimate_is_its_exact_mean(weight, hull, plates):
    attacker = ship("A", LARGE, line(GUN, weight=weight))
    target = ship("B", hull, line("Steel Armor", plates))
    bout = Bout(attacker, target, dice=Seeded(1))
    one, other = bout.ships
    estimate = thousandths_per_gun(bout.battle, one.batteries[0], other)
    assert (
        Fraction(estimate, 1000) == starkeel.odds(attacker, target, allow_illegal=True).volley.mean
    )


def test_free_hulks_do_not_win_a_battle():
    resolutes = starkeel.Fleet.of(starkeel.design("loe:resolute"), 3)
    hulks = starkeel.Fleet.of(ship("Hulk", LARGE, range=0), 3)
    screened = starkeel.Fleet("Screened", [*resolutes.berths, *hulks.berths])
    result = starkeel.simulate(screened, resolutes, battles=2000, seed=1, tactics="usual")
    # Three against three is an even fight, and the hulks can at most turn its few draws into wins.
    assert result.wins[0] < 0.57 * 2000


def test_no_gun_fires_at_a_decoy_while_an_armed_ship_is_in_range():
    enemies = fleet(ship("Hulk", LARGE), ship("Boat", "Patrol Boat", GUN))
    bout = close_up(ship("A", LARGE, line(GUN, 16)), enemies)
    bout.play()
    assert guns_at(bout, "A") == {"Boat": 16}


def test_guns_go_for_the_most_firepower_behind_the_least_armor():
    enemies = fleet(
        ship("Tough", MEDIUM, line(GUN, 8), line("Steel Armor", 2)),
        ship("Feeble", MEDIUM, GUN),
        ship("Bare", MEDIUM, line(GUN, 8)),
    )
    bout = close_up(ship("A", LARGE, line(GUN, 4)), enemies)
    bout.play()
    assert guns_at(bout, "A") == {"Bare": 4}


@pytest.mark.parametrize("faces", [MISSES, [7, 1] * 250])
def test_ships_allow_for_each_others_fire_and_not_for_its_dice(faces):
    # A gun does a fifth of a point to a Small Warship, so 15 guns are enough for its 3 MDP.
    enemies = starkeel.Fleet.of(ship("B", "Small Warship", GUN), 2)
    friends = starkeel.Fleet.of(ship("A", LARGE, line(GUN, 10)), 2)
    bout = close_up(friends, enemies, faces)
    bout.play()
    assert sorted(guns_at(bout, "A 1", "A 2").values()) == [5, 15]


def test_a_carrier_counts_for_its_planes():
    enemies = fleet(ship("Gunboat", CARRIER, GUN), ship("Ark", CARRIER, line("Hangar", 30)))
    bout = close_up(ship("A", LARGE, line(GUN, 4)), enemies)
    bout.play()
    assert guns_at(bout, "A") == {"Ark": 4}


def test_a_carrier_stands_off_until_its_planes_are_lost():
    ark = ship("A", CARRIER, line(GUN, 2), line("Hangar", 12))
    bout = Bout(ark, ship("B", LARGE, GUN, hold=True), faces=MISSES)
    carrier, *flights, enemy = bout.ships
    bout.play(5)
    assert not carrier.is_within(12, enemy)
    for flight in flights:
        flight.hull = 1
    bout.play(5)
    assert carrier.is_within(12, enemy)


def test_an_ordered_target_takes_every_gun():
    enemies = fleet(ship("Hulk", "Patrol Boat"), ship("B", MEDIUM, GUN))
    bout = close_up(ship("A", LARGE, line(GUN, 16)), enemies)
    bout.order(bout.ships[0], hold=True, target="Hulk")
    bout.play()
    assert guns_at(bout, "A") == {"Hulk": 16}


def test_a_ship_stands_off_from_guns_that_it_outranges():
    long_gun = ship("A", MEDIUM, line(GUN, weight="superheavy"))
    bout = Bout(long_gun, ship("B", MEDIUM, GUN, hold=True), faces=MISSES)
    bout.play(10)
    assert guns_at(bout, "A")["B"] >= 8
    assert guns_at(bout, "B") == {}


@pytest.mark.parametrize(("launch_range", "rounds_aboard"), [(None, 0), (24, 0), (16, 2)])
def test_planes_wait_for_their_launch_range(launch_range, rounds_aboard):
    orders = {} if launch_range is None else {"launch_range": launch_range}
    carrier = ship("A", CARRIER, "Hangar", hold=True, **orders)
    bout = Bout(carrier, ship("B", LARGE, GUN), faces=MISSES)
    flight = bout.ships[1]
    bout.play(rounds_aboard)
    assert flight.status == Status.STOWED
    bout.play()
    assert flight.status == Status.FIGHTING


def test_an_order_to_launch_overrides_the_launch_range():
    bout = Bout(ship("A", CARRIER, "Hangar", launch_range=3), ship("B", LARGE), faces=MISSES)
    flight = bout.ships[1]
    bout.order(flight, launch=True)
    bout.play()
    assert flight.fighting


def test_planes_go_for_their_carriers_named_target():
    carrier = ship("A", CARRIER, line("Hangar", 6), target_ship="Hulk")
    bout = close_up(carrier, fleet(ship("B", MEDIUM, GUN), ship("Hulk", LARGE)))
    bout.play(2)
    assert guns_at(bout, "A flight 1") == {"Hulk": 12}


def test_a_search_tries_each_guns_range_and_a_carriers_launch():
    aerie = starkeel.Fleet.of(starkeel.design("loe:aerie"))
    sovereign = starkeel.Fleet.of(starkeel.design("loe:sovereign"))
    plan_options = aerie.rules.ruleset.plan_options
    for_sovereign = plan_options(aerie.rules, sovereign.berths[0], aerie.berths)
    assert {9, 18} <= set(for_sovereign["range"])
    assert "launch_range" not in for_sovereign
    assert 8 + 3 in plan_options(aerie.rules, aerie.berths[0], sovereign.berths)["launch_range"]
