"""The usual tactics and the standing orders, which `proposed` takes from the plane."""

import math

import pytest
from builders import Bout, design_of
from proposed_builders import DRIVE, EPS, HEAVY, LIGHT, MEDIUM, RAIL, SWARM

import starkeel
from starkeel.core.battle.state import Ending, Status
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials

REINFORCED = "Reinforced Hull"


def ship(name, length, *parts, **orders):
    return design_of("proposed", *parts, length=length, name=name, orders=orders)


def fleet(*designs):
    return starkeel.Fleet("Fleet", [starkeel.Fleet.of(design).berths[0] for design in designs])


def bout_of(*sides, apart=None):
    """A battle and its ships by name. If `apart` is given, the lines start that far apart."""
    bout = Bout(*sides, dice=Seeded(1))
    for each in bout.ships if apart is not None else ():
        each.x = apart * each.side
    bout.battle.note_edit()
    return bout, {each.name: each for each in bout.ships}


def lost(each):
    return (each.full_hull - each.hull) / 4


def distance(one, other):
    return math.dist((one.x, one.y), (other.x, other.y))


def to_the_end(bout):
    while not bout.battle.over:
        bout.play()
    return bout.battle


def test_a_volley_is_spread_so_that_it_destroys_six_darts():
    darts = starkeel.Fleet.of(starkeel.design("proposed:dart"), 6)
    bout, _ = bout_of(ship("Battery", 150, *[SWARM] * 8), darts, apart=6)
    bout.play()
    assert [each.status for each in bout.ships[1:]] == [Status.DESTROYED] * 6


def test_friends_do_not_overkill_one_target():
    own = fleet(ship("A", 150, SWARM, hold=True), ship("B", 150, SWARM, hold=True))
    prey = fleet(ship("X", 25, LIGHT, hold=True), ship("Y", 25, LIGHT, hold=True))
    bout, ships = bout_of(own, prey, apart=8)
    bout.play()
    assert lost(ships["X"]) == lost(ships["Y"]) == 5


def test_a_decoy_draws_no_fire_while_an_armed_ship_can_be_shot():
    enemies = fleet(ship("Decoy", 100, range=0), ship("Gunship", 400, MEDIUM, hold=True))
    bout, ships = bout_of(ship("A", 500, HEAVY, hold=True, aim="hull"), enemies, apart=15)
    bout.play(5)
    assert (lost(ships["Decoy"]), lost(ships["Gunship"])) == (0, 3 * 7)


def test_the_more_dangerous_of_two_like_hulls_is_shot_first():
    enemies = fleet(ship("Mild", 300, LIGHT, hold=True), ship("Fierce", 300, HEAVY, hold=True))
    bout, ships = bout_of(ship("A", 500, HEAVY, hold=True, aim="hull"), enemies, apart=15)
    bout.play()
    assert (lost(ships["Mild"]), lost(ships["Fierce"])) == (0, 7)


def test_what_is_hidden_inside_an_enemy_changes_no_choice():
    def first_rounds(*internals):
        enemies = fleet(ship("X", 300, HEAVY, *internals), ship("Y", 290, HEAVY))
        bout, ships = bout_of(ship("A", 900, HEAVY, MEDIUM, REINFORCED), enemies, apart=40)
        bout.play(5)
        return ships["A"].x, ships["A"].y, lost(ships["X"]), lost(ships["Y"])

    assert first_rounds() == first_rounds(REINFORCED, "Upgraded Power Core")
    assert sum(first_rounds()[2:]) > 0


def test_a_ship_stands_where_its_enemy_cannot_answer():
    sniper = ship("Sniper", 300, HEAVY, LIGHT, LIGHT, LIGHT, LIGHT, LIGHT)
    bout, ships = bout_of(sniper, ship("Fort", 300, MEDIUM, MEDIUM, hold=True), apart=30)
    while ships["Fort"].longest_range:
        bout.play()
        assert distance(*ships.values()) > 10
    assert lost(ships["Sniper"]) == 0


def test_a_ship_that_is_caught_closes_to_bring_all_its_guns_to_bear():
    mixed = ship("Mixed", 500, HEAVY, *[LIGHT] * 8, REINFORCED, aim="hull")
    bout, _ = bout_of(mixed, ship("Chaser", 500, MEDIUM, REINFORCED, aim="hull"), apart=22)
    bout.play(12)
    assert "Mixed's Light Energy Cannon" in bout.told()


def test_a_lone_gun_on_a_great_hull_is_shot_away_first():
    bout, ships = bout_of(ship("A", 500, HEAVY), ship("Hulk", 900, MEDIUM, hold=True), apart=20)
    bout.play(8)
    # Four hits of 7 put 21 on a gun that has 18 health.
    assert ships["Hulk"].longest_range == 0


def test_a_ship_that_holds_never_moves_and_still_fires():
    bout, ships = bout_of(ship("A", 500, HEAVY, hold=True), ship("B", 300, LIGHT), apart=30)
    bout.play(10)
    assert (ships["A"].x, ships["A"].y) == (0, 0)
    assert lost(ships["B"]) > 0


def test_waypoints_are_followed_in_order_and_then_it_holds():
    scout = ship("A", 500, LIGHT, waypoints=[[0, 4], [8, 4]], hold=True)
    bout, ships = bout_of(scout, ship("B", 300, LIGHT, hold=True), apart=50)
    track = []
    for _ in range(5):
        bout.play()
        track.append((ships["A"].x, ships["A"].y))
    assert track == [(0, 4), (4, 4), (8, 4), (8, 4), (8, 4)]


@pytest.mark.parametrize(("name", "victim"), [("mild", "Mild"), ("Nobody", "Fierce")])
def test_a_named_target_comes_before_a_greater_threat(name, victim):
    enemies = fleet(ship("Mild", 300, LIGHT, hold=True), ship("Fierce", 300, HEAVY, hold=True))
    bout, ships = bout_of(ship("A", 500, HEAVY, target_ship=name, aim="hull"), enemies, apart=15)
    bout.play()
    assert lost(ships[victim]) == 7


def test_an_escort_stays_beside_its_ward():
    own = fleet(ship("Ward", 500, waypoints=[[24, 10]]), ship("Guard", 60, MEDIUM, escort="Ward"))
    bout, ships = bout_of(own, ship("B", 300, LIGHT, hold=True), apart=50)
    for _ in range(12):
        bout.play()
        assert distance(ships["Ward"], ships["Guard"]) < 3
    assert ships["Ward"].y == 10


def test_a_screen_stands_between_its_ward_and_the_enemy():
    own = fleet(ship("Ward", 500, hold=True), ship("Guard", 60, MEDIUM, screen="Ward"))
    bout, ships = bout_of(own, ship("B", 300, LIGHT, hold=True), apart=50)
    bout.play(5)
    assert (ships["Guard"].x, ships["Guard"].y) == (10, 0)


def test_a_leash_limits_a_pursuit():
    bout, ships = bout_of(ship("A", 500, LIGHT, leash=10), ship("B", 300, hold=True), apart=50)
    bout.play(6)
    assert (ships["A"].x, ships["A"].y) == (10, 0)


@pytest.mark.parametrize(("orders", "speed"), [({}, 4), ({"keep_together": False}, 6)])
def test_a_fast_ship_waits_for_a_slow_one_unless_told_not_to(orders, speed):
    own = fleet(ship("Fast", 25, LIGHT, EPS, **orders), ship("Slow", 500, LIGHT))
    bout, ships = bout_of(own, ship("B", 300, LIGHT, hold=True), apart=60)
    bout.play(3)
    assert ships["Fast"].x == 3 * speed


def test_an_order_for_the_round_comes_before_a_standing_one():
    bout, ships = bout_of(ship("A", 500, LIGHT, hold=True), ship("B", 300, hold=True), apart=50)
    bout.order(ships["A"], range=5)
    bout.play()
    assert ships["A"].x == 4


def test_two_ships_that_hold_out_of_range_are_an_early_stalemate():
    bout, _ = bout_of(ship("A", 100, LIGHT, hold=True), ship("B", 100, MEDIUM, hold=True))
    battle = to_the_end(bout)
    assert (battle.ending, battle.round) == (Ending.STALEMATE, 13)


def test_a_refereed_lull_is_never_called_off():
    bout, ships = bout_of(ship("A", 100, LIGHT), ship("B", 100, MEDIUM))
    for each in ships.values():
        bout.order(each, hold=True)
    bout.play(30)
    assert not bout.battle.over


def test_an_unarmed_ship_that_cannot_be_caught_leaves():
    bout, ships = bout_of(ship("Hunter", 500, SWARM, hold=True), ship("Runner", 25, EPS), apart=50)
    assert to_the_end(bout).round < 30
    assert ships["Runner"].status == Status.LEFT


@pytest.mark.parametrize(("enemy_guns", "leaves"), [([LIGHT], False), ([HEAVY] * 4, True)])
def test_a_battered_ship_jumps_only_from_a_lost_battle(enemy_guns, leaves):
    enemy = ship("B", 50 + 100 * len(enemy_guns), *enemy_guns, hold=True)
    bout, ships = bout_of(ship("A", 200, HEAVY, *DRIVE), enemy, apart=60)
    ships["A"].hull = ships["A"].full_hull // 4
    bout.play(4)
    assert (ships["A"].status == Status.LEFT) == leaves


@pytest.mark.parametrize(("orders", "shots"), [({}, 2), ({"bursts": False}, 1)])
def test_bursts_can_be_forbidden(orders, shots):
    bout, _ = bout_of(ship("A", 500, LIGHT, **orders), ship("B", 500, hold=True), apart=4)
    bout.play()
    assert bout.battle.attacks == shots


@pytest.mark.parametrize(("launch", "status"), [(True, Status.FIGHTING), (False, Status.STOWED)])
def test_craft_launch_at_once_or_stay_aboard_as_told(launch, status):
    lines = [
        {"design": "proposed:carrier", "orders": {"hold": not launch}},
        {"design": "proposed:dart", "aboard": "Carrier", "orders": {"launch": launch}},
    ]
    own = starkeel.load({"ruleset": "proposed", "name": "Own", "ships": lines})
    bout, ships = bout_of(own, ship("B", 300, LIGHT))
    bout.play()
    assert ships["Dart"].status == status


def test_every_standing_order_fights_the_same_when_compiled():
    own = fleet(
        ship("Lead", 300, HEAVY, RAIL, waypoints=[[0, 20], [5, 5]], leash=15, target_ship="Y"),
        ship("Guard", 90, MEDIUM, escort="Lead", keep_together=True),
        ship("Picket", 90, SWARM, LIGHT, screen="Lead", target="weakest", bursts=False),
    )
    enemies = fleet(ship("X", 200, MEDIUM, SWARM, target="threat"), ship("Y", 240, HEAVY, range=12))
    matchup = Matchup([own, enemies])
    assert Trials(matchup).run(3, 0, 5) == Trials(matchup, plain=True).run(3, 0, 5)
