from fractions import Fraction

import icepool
import pytest
from builders import Bout, design_of
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.battle.scene import PUBLIC
from starkeel.core.battle.state import Ending, Status
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.engine.exact import outcomes
from starkeel.engine.matchup import Matchup, muster
from starkeel.rulesets.loe.battle.gunnery import penetration, shoot

GUN = "Naval Artillery"
STEEL = "Steel Armor"
BARRIER = "Barrier Field"
BOAT = "Patrol Boat"
MEDIUM = "Medium Warship"
LARGE = "Large Warship"
CARRIER = "Large Carrier"
BATTERY = "TL3 Naval Artillery"
WEIGHTS = {
    "light": (9, -2, 1),
    "medium": (12, 0, 0),
    "heavy": (15, -2, -3),
    "superheavy": (18, -4, -5),
}


class Always(Table):
    def __init__(self, face):
        self.shown = face

    def face(self, sides):
        return self.shown


def line(part, count=1, **options):
    return {"part": part, "count": count, **options}


def ship(name, hull, *parts, milieu=3, orders=None, **rulings):
    return design_of(
        "loe",
        *parts,
        name=name,
        hull=hull,
        milieu=milieu,
        orders=orders or {},
        house={"rulings": rulings},
    )


def at(distance, one, other, *, count=1, faces=(), dice=None, **rulings):
    """Ships of (hull, parts...) that hold their places: one A against `count` of B."""
    a = ship("A", *one, start_distance=distance, **rulings)
    b = ship("B", *other, start_distance=distance, **rulings)
    bout = Bout(a, starkeel.Fleet.of(b, count), faces=faces, dice=dice)
    for each in bout.ships:
        if not each.auxiliary:
            bout.order(each, hold=True)
    return bout


def salvos(bout, name="A"):
    events = [each.details for each in bout.narrator.lines[-1] if each.kind == "Salvo"]
    return [(event["target"], event["guns"]) for event in events if event["ship"] == name]


def chance(attacker, target):
    return starkeel.odds(attacker, target).attacks[0][1].mean


@pytest.mark.parametrize(
    ("gun", "armor", "expected"),
    [
        (line(GUN, level=3), line("Impact Armor", level=5), 3),
        (line(GUN, level=3), line(STEEL, level=5), 0),
        (line(GUN, level=5), line(STEEL, level=3), 2),
        (line("Impact Gun", level=2), line("Impact Armor", level=1), 1),
        (line("Impact Gun", level=5), line(STEEL, level=4), 1),
        (line("Energy Gun", level=4), line(STEEL, level=5), 4),
        (line("Energy Gun", level=4), line("Energy Armor", level=3), 1),
    ],
)
def test_resistance_to_its_type_counters_a_weapons_level(gun, armor, expected):
    attacker, target = at(5, (LARGE, gun), (LARGE, armor)).ships
    assert penetration(attacker.batteries[0], target) == expected


@given(
    weight=st.sampled_from(list(WEIGHTS)),
    level=st.integers(3, 5),
    plates=st.integers(1, 6),
    deflectors=st.integers(1, 12),
    barrier=st.integers(0, 2),
    guns=st.integers(1, 3),
)
def test_odds_agree_with_icepool(weight, level, plates, deflectors, barrier, guns):
    parts = [
        line(STEEL, plates, level=4),
        line("Deflector Field", deflectors),
        *[BARRIER] * barrier,
    ]
    attacker = ship("A", LARGE, line(GUN, guns, weight=weight, level=level))
    target = ship("B", BOAT, *parts)
    _, evasion, armor = WEIGHTS[weight]

    def fails(save):
        return int(save == 1 or save + 2 + plates + armor - max(0, level - 4) < 11)

    def unevaded(attack, dodge):
        return int(attack >= 7 and not (dodge > 1 and dodge + deflectors - 1 + evasion >= 5))

    d10 = icepool.d10
    unsaved = d10.map(fails)
    die = (guns @ icepool.map(unevaded, d10, d10)).map(
        lambda hits: max(0, hits - barrier) @ unsaved
    )
    expected = {damage: die.probability(damage) for damage in die if die.quantity(damage)}
    assert starkeel.odds(attacker, target, allow_illegal=True).volley.chances == expected
    bout = Bout(attacker, target)
    one, other = bout.ships

    def salvo(table):
        other.barrier = barrier
        return shoot(table, bout.battle.rulings, one, one.batteries[0], guns, other)

    assert outcomes(salvo) == expected


@pytest.mark.parametrize(
    ("weight", "written", "flipped"), [("light", 6, 6), ("heavy", 6, 2), ("superheavy", 8, 1)]
)
def test_heavy_guns_can_be_made_easy_to_evade(weight, written, flipped):
    for reading, tenths in ("written", written), ("flipped", flipped):
        sides = (
            ship("A", LARGE, line(GUN, weight=weight), heavy_evasion=reading),
            ship("B", BOAT, heavy_evasion=reading),
        )
        assert chance(*sides) == Fraction(4 * tenths, 100)


def test_armor_0_has_no_save_even_against_a_light_gun():
    assert chance(
        ship("A", LARGE, line("Impact Gun", weight="light", level=1)), ship("B", LARGE)
    ) == Fraction(2, 5)


@pytest.mark.parametrize(("natural_one", "expected"), [(True, Fraction(4 * 9, 1000)), (False, 0)])
def test_a_natural_1_fails_any_save(natural_one, expected):
    armor = line(STEEL, 6), line("Reinforcing Field", 2)
    attacker = ship("A", LARGE, line(GUN), natural_one=natural_one)
    target = ship("B", LARGE, *armor, line(GUN, 2), natural_one=natural_one)
    assert chance(attacker, target) == expected


def test_a_salvo_is_told_step_by_step():
    bout = at(
        5, (LARGE, line(GUN, 5)), (MEDIUM, STEEL, BARRIER), faces=[7, 6, 10, 8, 9, 8, 7, 1, 2, 8, 7]
    )
    bout.play()
    assert bout.told(PUBLIC) == (
        "A fires 5 × TL3 Naval Artillery at B: 4 hits [7+: 7 6 10 8 9], 1 evaded [8+: 8 7 1 2], "
        "1 on the barrier (0 left), 1 saved [8+: 8 7]; 1 MDP lost, 4 left."
    )


@pytest.mark.parametrize(
    ("sequence", "faces", "barrier"), [("barrier_first", [7, 1], 0), ("armor_first", [7, 1, 8], 1)]
)
def test_a_barrier_comes_before_the_save(sequence, faces, barrier):
    bout = at(5, (LARGE, GUN), (MEDIUM, STEEL, BARRIER), faces=faces, attack_sequence=sequence)
    bout.play()
    assert (bout.ships[1].barrier, bout.ships[1].hull, bout.dice.faces) == (barrier, 5, [])


def test_a_barrier_does_not_return():
    bout = at(5, (LARGE, GUN), (MEDIUM, BARRIER), dice=Always(7))
    bout.play(3)
    assert (bout.ships[1].barrier, bout.ships[1].hull) == (0, 3)


@pytest.mark.parametrize("weight", WEIGHTS)
@pytest.mark.parametrize("beyond", [-1, 0, 1])
def test_a_gun_reaches_just_its_range(weight, beyond):
    bout = at(
        WEIGHTS[weight][0] + beyond, (LARGE, line(GUN, weight=weight)), (LARGE,), dice=Always(1)
    )
    bout.play()
    assert bout.battle.attacks == (beyond <= 0)


def test_fleets_start_24_apart_and_move_4():
    bout = Bout(ship("A", MEDIUM, GUN), ship("B", LARGE, GUN))
    assert bout.ships[0].squared_distance_to(bout.ships[1]) == 24**2
    bout.play()
    assert bout.ships[0].squared_distance_to(bout.ships[1]) == 16**2


def test_losses_count_at_the_end_of_the_round():
    bout = at(5, (BOAT, GUN), (BOAT, GUN), faces=[7, 4, 7, 4])
    bout.play()
    assert bout.battle.ending == Ending.ALL_GONE


@pytest.mark.parametrize(
    ("reading", "shares"), [("own_target", [2, 2, 3, 3]), ("one_target", [10])]
)
def test_independent_guns_spread_over_small_targets(reading, shares):
    bout = at(5, (LARGE, line(GUN, 10)), (BOAT,), count=4, dice=Always(1), independent=reading)
    bout.play()
    assert sorted(guns for _, guns in salvos(bout)) == shares
    assert (len(dict(salvos(bout))), bout.battle.attacks) == (len(shares), 10)


def test_ordered_targets_are_dealt_out_to_the_guns():
    bout = at(5, (LARGE, line(GUN, 5)), (MEDIUM,), count=3, dice=Always(1))
    bout.order(bout.ships[0], hold=True, **{BATTERY: {"target": ["B 3", "B 1"]}})
    bout.play()
    assert salvos(bout) == [("B 3", 3), ("B 1", 2)]


def test_guns_whose_target_is_out_of_range_fall_back_and_only_their_side_is_told():
    bout = at(12, (LARGE, line(GUN, 2)), (MEDIUM,), count=3, dice=Always(1))
    bout.order(bout.ships[0], hold=True, **{BATTERY: {"target": "B 3"}})
    bout.play()
    assert salvos(bout) == [("B 2", 2)]
    assert ["cannot reach" in bout.told(viewer) for viewer in (0, 1, PUBLIC)] == [
        True,
        False,
        False,
    ]


def test_guns_can_hold_their_fire():
    bout = at(5, (LARGE, GUN), (MEDIUM,))
    bout.order(bout.ships[0], **{BATTERY: {"hold": True}})
    bout.play()
    assert bout.battle.attacks == 0


@pytest.mark.parametrize(
    "orders",
    [
        {BATTERY: {"target": ["B", "B"]}},
        {BATTERY: {"target": "B", "hold": True}},
        {BATTERY: {"target": "B"}, "retreat": True},
    ],
)
def test_orders_against_the_rules_are_refused(orders):
    bout = at(5, (LARGE, GUN), (MEDIUM,))
    with pytest.raises(Unusable):
        bout.order(bout.ships[0], **orders)


def test_a_chase_ends_with_the_ship_leaving():
    runner = ship("A", MEDIUM, GUN, orders={"retreat_at": 100})
    bout = Bout(runner, ship("B", LARGE, GUN))
    bout.play(3)
    assert bout.ships[0].fighting
    bout.play()
    assert (bout.ships[0].status, bout.battle.ending) == (Status.LEFT, Ending.VICTORY)


def test_ships_that_cannot_hurt_each_other_draw():
    fortress = ship(
        "A", LARGE, GUN, line(STEEL, 6), line("Reinforcing Field", 2), natural_one=False
    )
    fight = starkeel.fight(fortress, fortress, seed=1, tactics="usual")
    assert (fight.battle.ending, fight.battle.round) == (Ending.STALEMATE, 1)


def test_planes_launch_fly_and_attack_in_flights():
    bout = at(19, (CARRIER, line("Hangar", 8)), (LARGE,), dice=Always(1))
    bout.play(2)
    assert [salvos(bout, f"A flight {number}") for number in (1, 2)] == [[("B", 6)], [("B", 2)]]


@pytest.mark.parametrize(("level", "tenths"), [(3, 1), (4, 2), (5, 3)])
def test_later_planes_hit_more_often(level, tenths):
    carrier = ship("A", CARRIER, line("Hangar", 4), milieu=level)
    assert chance(carrier, ship("B", LARGE)) == Fraction(8 * tenths, 100)


def test_light_guns_shoot_planes_down_and_the_rest_strike_on():
    bout = at(
        10, (CARRIER, line("Hangar", 6)), (LARGE, line(GUN, 2, weight="light")), dice=Always(7)
    )
    bout.play(2)
    assert salvos(bout, "A flight 1") == [("B", 6), ("B", 4)]
    assert bout.scene(1).contacts[bout.ships[0]].facts["planes"] == "2 of 6"


@pytest.mark.parametrize(
    ("launch", "stranded", "status"),
    [
        (False, "fight_on", Status.DESTROYED),
        (True, "leave", Status.LEFT),
        (True, "fight_on", Status.FIGHTING),
    ],
)
def test_planes_depend_on_their_carrier(launch, stranded, status):
    bout = at(
        9,
        (BOAT, "Hangar"),
        (LARGE, line(GUN, weight="superheavy")),
        dice=Always(7),
        stranded_planes=stranded,
    )
    carrier, flight, enemy = bout.ships
    bout.order(flight, launch=launch)
    bout.order(enemy, hold=True, target="A")
    bout.play()
    assert (carrier.status, flight.status, bout.battle.over) == (
        Status.DESTROYED,
        status,
        status != Status.FIGHTING,
    )


def test_mustering_again_adds_no_planes_twice():
    matchup = Matchup([starkeel.load("loe:aerie"), starkeel.load("loe:carrier-group")])
    ships = matchup.muster().ships
    assert muster(matchup.rules, ships).ships == ships


def test_a_flight_does_not_take_the_name_of_a_ship_in_its_fleet():
    designs = ship("Ark", CARRIER, line("Hangar", 7)), ship("ark flight 1", BOAT)
    bout = Bout(
        starkeel.Fleet("Group", [starkeel.Fleet.of(each).berths[0] for each in designs]),
        ship("B", BOAT),
    )
    assert [each.name for each in bout.ships if each.auxiliary] == ["Ark flight 2", "Ark flight 3"]
