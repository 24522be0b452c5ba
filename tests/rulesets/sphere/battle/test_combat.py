from dataclasses import replace
from functools import partial

import pytest
from builders import Bout, design_of

import starkeel
from starkeel.core.battle.state import Ending, Status
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded

GUN = "Chemical Propellant Gun"
FRAME = "Combat Frame"
ASSAULT_GUN = {"part": "Electromotive Weapon", "format": "assault"}  # firepower 10, agility -1
MISSES = [1] * 60
usual_battles = partial(starkeel.simulate, tactics="usual")


def unit(hull, *parts, name="A", orders=None, stats=None, **rulings):
    fields = {"hull": hull, "name": name, "orders": orders or {}, "stats": stats or {}}
    return design_of("sphere", *parts, house={"rulings": rulings}, **fields)


def part(name, count=1, **options):
    return {"part": name, "count": count, **options}


def at(distance, one, other, faces=MISSES, **rulings):
    """Two units of (hull, parts...), which hold their places."""
    bout = Bout(unit(*one, **rulings), unit(*other, name="B", **rulings), faces=faces)
    for side, ship in enumerate(bout.ships):
        ship.x = side * distance
        bout.order(ship, hold=True, retreat=False)
    return bout, *bout.ships


def fleet(*lines):
    """Each line is a design and its placement."""
    berths = [(Fleet.of(design).berths[0], placement) for design, placement in lines]
    return Fleet(
        "Fleet",
        [berth._replace(placement={**berth.placement, **placed}) for berth, placed in berths],
    )


@pytest.mark.parametrize(("faces", "hp"), [([4], 1), ([5, 1], 1), ([5, 2], 0)])
def test_each_roll_must_exceed_its_number(faces, hp):
    bout, _, target = at(5, (FRAME, GUN), (FRAME,), faces)
    bout.play()
    assert (target.hull, bout.dice.faces) == (hp, [])
    assert f"[d20: {faces[0]} against 4]" in bout.told(0)


def test_there_are_no_automatic_hits_or_misses():
    nimble = FRAME, GUN, part("Verniers", 16)
    bout, one, other = at(5, nimble, (FRAME, GUN))
    bout.dice.faces = [1, 20, 20] if one.number == 0 else [20, 1, 20]
    bout.play()
    assert (one.hull, other.hull) == (1, 0)


def test_fire_is_simultaneous():
    bout, *_ = at(5, (FRAME, GUN), (FRAME, GUN), [20] * 4)
    bout.play()
    assert bout.battle.ending == Ending.ALL_GONE


@pytest.mark.parametrize(("distance", "attacks"), [(4, 1), (5, 1), (6, 0)])
def test_range(distance, attacks):
    bout, *_ = at(distance, (FRAME, GUN), (FRAME,))
    bout.play()
    assert bout.battle.attacks == attacks


def test_sides_start_just_outside_the_longest_range_and_move_at_least_one():
    bout = Bout(
        unit(FRAME, GUN, part("Depleted Uranium Armor", level=9), orders={"range": 0}),
        unit("Escort", "DP Cannon"),
        faces=MISSES,
    )
    frame, ship = bout.ships
    start = frame.x
    assert abs(start - ship.x) == 17
    bout.play()
    assert abs(frame.x - start) == 1


@pytest.mark.parametrize(
    ("distance", "rulings", "number"),
    [(1, {}, 26 - 10 - 2), (2, {}, 26 - 10), (1, {"weak_points": "off"}, 26 - 10)],
)
def test_agility_adds_to_strength_at_point_blank(distance, rulings, number):
    bout, *_ = at(distance, (FRAME, ASSAULT_GUN), ("Battleship",), [2, 1], **rulings)
    bout.play()
    assert (
        f"hits B [d20: 2 against 1]: the structure holds [d20: 1 against {number}]" in bout.told()
    )


@pytest.mark.parametrize(("distance", "number"), [(0, 2), (1, 2), (2, 4)])
def test_gunslinger(distance, number):
    bout, *_ = at(distance, (FRAME, part(GUN, format="compact")), (FRAME,))
    bout.play()
    assert f"against {number}]" in bout.told()


@pytest.mark.parametrize(("to", "number"), [([0, 0], 2), ([1, 0], 6)])
def test_sniper_mode_is_a_turn_without_moving(to, number):
    bout, sniper, _ = at(10, (FRAME, part(GUN, format="sniper")), (FRAME,))
    bout.order(sniper, move_to=to)
    bout.play()
    assert f"against {number}]" in bout.told()


@pytest.mark.parametrize(
    ("weapon", "attacks"),
    [
        (GUN, 7),
        (part(GUN, format="strike"), 4),
        (part(GUN, upgrades=["limited shots"]), 3),
        ("Strike Missile", 2),
    ],
)
def test_rate_of_fire_and_ammunition(weapon, attacks):
    bout, *_ = at(5, (FRAME, weapon), (FRAME,))
    bout.play(7)
    assert bout.battle.attacks == attacks


@pytest.mark.parametrize(("recovery", "sink", "hp"), [(0, 2, 4), (1, 1, 5)])
def test_what_the_sink_cannot_hold_goes_on(recovery, sink, hp):
    faces = [10, 15, 20] if recovery == 0 else [10, 15]
    bout, _, ship = at(
        5,
        (FRAME, part("Pulse Cannon", upgrades=["mega", "heavy"])),
        ("Patroller",),
        faces,
        sink_recovery=recovery,
    )
    ship.sink = 1 - recovery
    bout.play()
    assert (ship.sink, ship.hull, bout.dice.faces) == (sink, hp, [])


@pytest.mark.parametrize(
    ("plant", "turns"), [("High-Output Batteries", 3), ("Low-Output Batteries", 6)]
)
def test_batteries_last_for_turns_of_firing(plant, turns):
    bout, frame, _ = at(5, (FRAME, GUN, plant), (FRAME,))
    bout.order(frame, hold=True, **{GUN: {"fire": "hold"}})
    bout.play(4)
    bout.order(frame, hold=True)
    bout.play(turns - 1)
    assert frame.fighting
    bout.play()
    assert (frame.status, bout.battle.attacks) == (Status.LEFT, turns)


def test_batteries_may_drain_every_turn():
    bout, frame, _ = at(9, (FRAME, GUN, "High-Output Batteries"), (FRAME,), endurance="every_turn")
    bout.play(3)
    assert frame.status == Status.LEFT


def test_a_kill_with_the_last_of_the_batteries_wins():
    bout, frame, _ = at(5, (FRAME, GUN, "High-Output Batteries"), (FRAME,), [1, 1, 20, 20])
    bout.play(3)
    assert bout.battle.winner == frame.team


@pytest.mark.parametrize(
    ("duty", "faces", "told"),
    [
        (
            None,
            [11],
            "B's Chemical Propellant Gun shoots down A's Strike Missile [d20: 11 against 10].",
        ),
        ("defend", [10, 1], "fails to stop A's Strike Missile"),
        ("attack", [1, 1], "B's Chemical Propellant Gun misses A"),
        ("hold", [1], "A's Strike Missile misses B"),
    ],
)
def test_a_gun_defends_or_attacks_but_not_both(duty, faces, told):
    bout, _, frame = at(5, (FRAME, "Strike Missile"), (FRAME, GUN), faces)
    bout.order(frame, hold=True, **{GUN: {"fire": duty} if duty else {}})
    bout.play()
    assert told in bout.told()
    assert (bout.dice.faces, bout.battle.attacks) == ([], 1 + (duty != "hold"))


def test_orders_that_contradict_themselves_are_refused():
    bout, frame, _ = at(5, (FRAME, GUN), (FRAME,))
    with pytest.raises(Unusable, match="given up firing"):
        bout.order(frame, retreat=True, **{GUN: {"fire": "attack"}})
    with pytest.raises(Unusable, match="takes no target"):
        bout.order(frame, **{GUN: {"fire": "defend", "target": "B"}})


def test_only_its_own_side_hears_that_an_order_failed():
    bout, frame, _ = at(9, (FRAME, GUN), (FRAME,))
    bout.order(frame, hold=True, **{GUN: {"target": "B"}})
    bout.play()
    assert ("cannot reach" in bout.told(0), bout.told(1)) == (True, "")


@pytest.mark.parametrize(("hangar", "fits"), [(7, False), (8, True), (9, True)])
def test_a_hangar_holds_its_deck_points(hangar, fits):
    frames = [(unit(FRAME, GUN, name=name), {"aboard": "ark"}) for name in "XY"]
    sides = (
        fleet((unit("Escort", name="Ark", stats={"deck_points": hangar}), {}), *frames),
        unit(FRAME, GUN),
    )
    if fits:
        assert [ship.status for ship in Bout(*sides).ships[1:3]] == [Status.STOWED] * 2
    else:
        with pytest.raises(Refused, match="it takes 4 deck points, and the hangar has 3 free"):
            Bout(*sides)


def test_a_vehicle_carries_nothing():
    with pytest.raises(Refused, match="only a ship"):
        Bout(
            fleet((unit("Heavy Frame"), {}), (unit(FRAME, name="X"), {"aboard": "A"})), unit(FRAME)
        )


def test_craft_launch_at_once_unless_told_to_wait_and_then_die_with_the_ship():
    frames = [(unit(FRAME, GUN, name=name), {"aboard": "A"}) for name in "XY"]
    bout = Bout(fleet((unit("Escort"), {}), *frames), unit(FRAME, GUN, name="B"), dice=Seeded(1))
    ship, eager, waiting, _ = bout.ships
    bout.order(waiting, launch=False)
    bout.play()
    assert (eager.status, waiting.status) == (Status.FIGHTING, Status.STOWED)
    ship.hull = 0
    bout.play()
    assert waiting.status == Status.DESTROYED


def test_a_fleet_picks_the_loadout(write):
    line = 'ruleset = "sphere"\nships = [{{ design = "sphere:thunderer", loadout = "{}" }}]'
    attacks = starkeel.odds(write("f.toml", line.format("Stand Off")), "sphere:cutter").attacks
    assert [shot.weapon for shot, _ in attacks] == ["Strike Missile", GUN]
    with pytest.raises(Unusable, match="unknown loadout"):
        starkeel.load(write("f.toml", line.format("bombs")))


@pytest.mark.parametrize(
    ("mission", "hunted"), [("Strike", "Ship"), ("Intercept", "Frame"), ("Escort", "Frame")]
)
def test_a_mission_picks_the_kind_of_foe(mission, hunted):
    enemy = fleet((unit("Escort", name="Ship"), {}), (unit(FRAME, name="Frame"), {}))
    for berths in enemy.berths, enemy.berths[::-1]:
        bout = Bout(
            fleet((unit(FRAME, GUN), {"mission": mission})),
            replace(enemy, berths=berths),
            dice=Seeded(1),
        )
        bout.play()
        assert bout.ships[0].target.name == hunted


def test_a_vehicle_dives_on_a_ship_that_only_its_weak_points_expose():
    fortress = unit("Battleship", stats={"structure": 24, "hp": 2})
    assert usual_battles(unit(FRAME, GUN), fortress, battles=100, seed=1).wins == [100, 0]


def test_a_faster_vehicle_runs_down_one_whose_speed_exceeds_its_range():
    hunter = unit("Aerospace Fighter", part(GUN, format="cluster"), part("Boosters", 3))
    for prey in (
        unit("Aerospace Fighter"),
        unit("Aerospace Fighter", "Verniers", orders={"range": 9}),
    ):
        assert usual_battles(hunter, prey, battles=100, seed=1, allow_illegal=True).wins == [
            100,
            0,
        ]


@pytest.mark.parametrize(("distance", "shots"), [(1, 1), (2, 0)])
def test_a_gun_is_not_fired_at_a_ship_until_it_has_a_chance(distance, shots):
    bout, *_ = at(distance, (FRAME, GUN), ("Cruiser",))
    bout.play()
    assert bout.battle.attacks == shots


def test_a_plain_gun_wears_a_ship_down_by_diving_on_it():
    bout = Bout(unit(FRAME, GUN), unit("Patroller", name="B"), dice=Seeded(1))
    bout.play(60)
    assert bout.ships[1].hull < bout.ships[1].full_hull


def test_mixed_fleets_use_all_four_procedures():
    ship = unit("Battleship", "Small Railcannon", "Flak Cannon", name="Ship")
    frame = unit("Orbital Frame", ASSAULT_GUN, part("Verniers", 12))
    mixed = fleet((ship, {}), (frame, {"mission": "Strike"}), (unit(FRAME, GUN, name="X"), {}))
    fights = [
        starkeel.fight(mixed, mixed, seed=seed, allow_illegal=True, tactics="usual")
        for seed in range(1, 6)
    ]
    lines = [line for fight in fights for line in fight.lines]
    shots = [line.details for line in lines if line.kind in ("Hit", "Missed")]
    assert len({("Ship" in shot["ship"], "Ship" in shot["target"]) for shot in shots}) == 4


@pytest.mark.parametrize(
    "parts",
    [
        (),
        (GUN, part("Standard Armor", level=10)),
        (part(GUN, upgrades=["limited shots"]), part("Standard Armor", level=9)),
    ],
    ids=["unarmed", "unhurt", "out of ammunition"],
)
def test_stalemates_are_draws(parts):
    bout = Bout(unit(FRAME, *parts), unit(FRAME, *parts), faces=MISSES)
    while not bout.battle.over:
        bout.play()
    assert (bout.battle.ending, bout.battle.round < 10) == (Ending.STALEMATE, True)


def test_absurd_figures_do_not_overflow():
    giant = unit(
        FRAME, GUN, part("Depleted Uranium Armor", 10**9, level=10**6), part("Boosters", 10**9)
    )
    assert (
        usual_battles(giant, unit(FRAME, GUN), battles=20, seed=1, allow_illegal=True).wins[1] == 0
    )


@pytest.mark.parametrize("faces", [MISSES, [20] * 12])
def test_fire_is_spread_without_knowing_the_rolls(faces):
    frames = Fleet.of(unit(FRAME, name="B"), 3)
    bout = Bout(unit("Escort", part("Flak Cannon", 5)), frames, faces=faces)
    for frame in bout.ships[1:]:
        frame.x = bout.ships[0].x + 5
        bout.order(frame, hold=True, retreat=False)
    bout.play()
    assert sorted(bout.told().count(f"B {number} [") for number in (1, 2, 3)) == [1, 2, 2]


def test_a_bomber_keeps_its_missile_for_the_ship():
    enemy = fleet((unit("Escort", name="Ship"), {}), (unit(FRAME, name="Frame"), {}))
    bout = Bout(fleet((unit(FRAME, "Assault Missile"), {"mission": "Strike"})), enemy, faces=MISSES)
    bomber, ship, frame = bout.ships
    bomber.x = 0
    frame.x = 6
    ship.x = 15
    for each in ship, frame:
        bout.order(each, hold=True, retreat=False)
    bout.play(3)
    assert "A's Assault Missile hits Ship" in bout.told()


def test_a_chase_at_equal_speed_ends():
    bout = Bout(unit(FRAME, GUN), unit(FRAME, name="B", orders={"retreat_at": 100}), faces=MISSES)
    bout.play(10)
    assert (bout.ships[1].status, bout.battle.winner) == (Status.LEFT, bout.ships[0].team)


def test_a_ship_that_has_fired_all_it_had_leaves_instead_of_hovering_out_of_range():
    bout = Bout(
        unit("Battleship", "Assault Missile"),
        unit("Patroller", "Strike Missile", name="B"),
        faces=MISSES,
    )
    while not bout.battle.over:
        bout.play()
    assert (bout.ships[1].status, bout.battle.winner) == (Status.LEFT, bout.ships[0].team)
