from fractions import Fraction

import pytest
from builders import Bout, design_of

import starkeel
from starkeel.core.battle.scene import PUBLIC
from starkeel.core.battle.state import Ending, Status
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.exact import outcomes
from starkeel.rulesets.proposed.battle.gunnery import roll_to_hit

LIGHT = "Light Energy Cannon"
MEDIUM = "Medium Energy Cannon"
HEAVY = "Heavy Energy Cannon"
SWARM = "Swarm Missile Launcher"
PROMETHEUS = "Prometheus Missile System"
RAIL = "Magnetic Rail System"
KINETIC = "Kinetic Shielding Projector"
ENERGY = "Energy Shielding Projector"
EPS = "External Propulsion System"
DRIVE = ("Upgraded Power Core", "Relativistic Drive")


def ship(length, *parts, name="Ship", orders=None, **rulings):
    return design_of(
        "proposed",
        *parts,
        length=length,
        name=name,
        orders=orders or {},
        house={"rulings": rulings},
    )


def at(distance, one, other, *, held=True, **rulings):
    """Two ships of (length, parts...), which hold their places if `held`."""
    sides = [
        ship(*each, name=name, start_distance=distance, **rulings)
        for name, each in (("A", one), ("B", other))
    ]
    bout = Bout(*sides, dice=Seeded(1))
    for each in bout.ships if held else ():
        bout.order(each, hold=True)
    return bout, *bout.ships


def lost(each):
    return Fraction(each.full_hull - each.hull, 4)


@pytest.mark.parametrize(
    ("margin", "sixths"), [(-3, 0), (1, 0), (2, 1), (4, 3), (6, 5), (7, 6), (20, 6)]
)
def test_a_d6_must_be_below_the_margin(margin, sixths):
    assert outcomes(lambda table: roll_to_hit(table, margin)).get(True, 0) == Fraction(sixths, 6)


@pytest.mark.parametrize(
    ("weapon", "kinetic", "energy", "after"),
    [
        (HEAVY, 5, 4, (5, 0, 3)),
        (RAIL, 4, 10, (0, 10, 6)),
        (PROMETHEUS, 5, 10, (2, 7, 0)),
        (PROMETHEUS, 1, 1, (0, 0, 2)),
        (PROMETHEUS, 0, 10, (0, 10, 6)),
        (SWARM, 2, 10, (0, 10, 3)),
    ],
)
def test_each_weapon_meets_its_shield(weapon, kinetic, energy, after):
    bout, _, target = at(5, (200, weapon), (500, KINETIC, ENERGY))
    target.kinetic_shield = kinetic
    target.energy_shield = energy
    bout.play()
    assert (target.kinetic_shield, target.energy_shield, lost(target)) == after


def test_missile_damage_stops_at_a_shield():
    house = {"parts": {"Torpedo": {"like": SWARM, "damage": 9, "shots": 2}}}
    sides = [design_of("proposed", part, length=100, house=house) for part in ("Torpedo", KINETIC)]
    assert starkeel.odds(*sides).volley.chances == {9: 1}


@pytest.mark.parametrize(
    ("length", "rounding", "rating"),
    [
        (35, "down", 15),
        (35, "nearest", 15),
        (20, "down", 16),
        (20, "nearest", 17),
        (105, "up", 11),
        (100, "up", 13),
    ],
)
def test_a_fixed_mount_takes_110_per_cent_of_maneuverability(length, rounding, rating):
    _, shooter, _ = at(
        5, (length, {"part": LIGHT, "mount": "fixed"}), (50,), fixed_rounding=rounding
    )
    assert (shooter.guns[0].hit_rating, shooter.guns[0].damage, shooter.externals[0].health) == (
        rating,
        2,
        4 * 10,
    )


@pytest.mark.parametrize(("length", "sixths"), [(135, 0), (140, 1), (150, 1), (170, 3), (225, 6)])
def test_a_rail_turret_can_hit_ships_of_its_own_size_and_somewhat_smaller(length, sixths):
    odds = starkeel.odds(ship(150, {"part": RAIL, "mount": "turret"}), ship(length))
    assert odds.volley.at_least(1) == Fraction(sixths, 6)


def test_a_swarm_can_hit_the_nimblest_ship_that_can_be_built():
    nimblest = ship(10, {"part": EPS, "count": 2})
    # 30 - (16 + 12)
    assert starkeel.odds(ship(50, SWARM), nimblest).attacks[0][1].at_least(1) == Fraction(1, 6)


def test_missiles_ignore_the_mount():
    _, shooter, _ = at(5, (50, {"part": SWARM, "mount": "fixed"}), (50,))
    assert (shooter.guns[0].hit_rating, shooter.externals[0].health) == (30, 4 * 15)


def test_an_aimed_shot_goes_three_quarters_to_the_part():
    bout, shooter, target = at(5, (100, HEAVY), (500, "Communication Relay"))
    bout.order(shooter, hold=True, aim="communication relay")
    bout.play()
    assert (lost(target), Fraction(target.externals[0].health, 4)) == (
        Fraction(7, 4),
        10 - Fraction(21, 4),
    )
    bout.play(2)
    assert target.message_range == 0
    assert "B loses its Communication Relay." in bout.told()


def test_a_destroyed_gun_fires_in_its_last_round_and_never_again():
    bout, shooter, other = at(5, (500, HEAVY, HEAVY), (500, LIGHT))
    bout.order(shooter, hold=True, aim="weapons")
    bout.order(other, hold=True, aim="hull")
    bout.play(5)
    assert lost(shooter) == 2


def test_lost_propulsion_slows_the_ship_and_spoils_its_fixed_guns():
    bout, _, target = at(
        5, (100, SWARM), (55, EPS, {"part": LIGHT, "mount": "fixed"}, "Reinforced Hull")
    )
    assert (target.maneuverability, target.speed, target.guns[0].hit_rating) == (19, 6, 20)
    target.externals[0].health = 0
    target.part_wrecked = True
    bout.play()
    assert (target.maneuverability, target.speed, target.guns[0].hit_rating) == (13, 5, 14)


@pytest.mark.parametrize(("ruling", "left"), [("caps", 7), ("drains", 2)])
def test_a_lost_projector_takes_its_share_of_the_shield(ruling, left):
    bout, shooter, target = at(
        5, (100, HEAVY), (500, {"part": KINETIC, "count": 3}), projector_loss=ruling
    )
    target.kinetic_shield = 7
    bout.order(shooter, hold=True, aim="shields")
    bout.play()
    assert (target.kinetic_shield, target.full_kinetic) == (left, 10)


@pytest.mark.parametrize(
    ("weapon", "cooldown", "shots"),
    [
        (MEDIUM, "period", 9),
        (MEDIUM, "wait", 5),
        (HEAVY, "period", 5),
        (RAIL, "period", 2),
        (RAIL, "wait", 1),
    ],
)
def test_a_weapon_fires_at_its_rate(weapon, cooldown, shots):
    bout, *_ = at(5, (200, weapon), (1000,), cooldown=cooldown)
    bout.play(9)
    assert bout.battle.attacks == shots


def test_the_light_cannon_chooses_its_rate_each_time():
    bout, shooter, _ = at(5, (100, LIGHT), (500,))
    counts = []
    for orders in (
        {LIGHT: {"fire": "single"}},
        {LIGHT: {"fire": "burst"}},
        {},
        {LIGHT: {"fire": "hold"}},
        {},
    ):
        bout.order(shooter, hold=True, **orders)
        bout.play()
        counts.append(bout.battle.attacks)
    assert counts == [1, 3, 3, 3, 5]


@pytest.mark.parametrize(("distance", "shots"), [(10, 1), (11, 0)])
def test_a_weapon_fires_only_within_its_range(distance, shots):
    bout, *_ = at(distance, (100, MEDIUM), (500,))
    bout.play()
    assert bout.battle.attacks == shots


def test_fleets_start_100_apart_and_move_by_their_maneuverability():
    bout = Bout(ship(25, LIGHT, EPS), ship(400, MEDIUM))
    assert abs(bout.ships[0].x - bout.ships[1].x) == 100
    bout.play()
    assert [abs(each.x) for each in bout.ships] == [50 - (4 + 20 // 8), 50 - 4]


@pytest.mark.parametrize(("retreat", "moved"), [(None, 2), (True, 5)])
def test_backing_away_is_at_half_speed_unless_it_gives_up_firing(retreat, moved):
    bout, shooter, _ = at(4, (100, MEDIUM), (500, LIGHT))
    start = shooter.x
    bout.order(shooter, move_to=[start * 20, 0], **({"retreat": True} if retreat else {}))
    bout.play()
    assert abs(shooter.x - start) == moved
    assert ("A's Medium" in bout.told()) == (not retreat)


def test_a_longer_gun_does_not_fire_unanswered_for_ever():
    told = starkeel.fight(
        ship(200, HEAVY, name="Long", orders={"aim": "hull"}),
        ship(200, LIGHT, "Reinforced Hull", name="Short"),
        seed=1,
        tactics="usual",
    )
    assert any(line.text.startswith("Short's Light") for line in told.lines)


def test_losses_count_at_the_end_of_the_round():
    bout, *_ = at(5, (25, SWARM), (25, SWARM))
    bout.play()
    assert bout.battle.ending == Ending.ALL_GONE


@pytest.mark.parametrize(("recovery", "left"), [(0, 3), (2, 7)])
def test_shields_recover_only_by_a_house_rule(recovery, left):
    bout, _, target = at(5, (100, HEAVY), (500, ENERGY), shield_recovery=recovery)
    bout.play(2)
    assert target.energy_shield == left


@pytest.mark.parametrize(
    ("distance", "sensor", "known"),
    [
        (101, 0, 0),
        (100, 0, 1),
        (91, 0, 1),
        (90, 0, 2),
        (71, 0, 2),
        (70, 0, 3),
        (110, 1, 1),
        (99, 1, 2),
        (77, 1, 3),
    ],
)
def test_what_is_seen_goes_by_distance(distance, sensor, known):
    bout, _, other = at(
        distance, (100, *["Beta Optical Sensor System"] * sensor), (200, "Carrier Bays", *DRIVE)
    )
    contact = bout.scene(0).contacts.get(other)
    assert known == ((contact and 1 + contact.identified + ("externals" in contact.facts)) or 0)
    assert not contact or set(contact.facts) <= {"class", "length", "damage", "externals"}


def test_hidden_internals_change_nothing_that_an_enemy_receives():
    views = []
    for internals in (
        (),
        ("Reinforced Hull", "Extended Carrier Bays", "Beta Optical Sensor System"),
    ):
        bout, watcher, _ = at(
            9, (500, MEDIUM), (500, "Carrier Bays", HEAVY, *internals), held=False
        )
        bout.play(4)
        scene = bout.scene(0)
        form = bout.ruleset.order_form(scene, watcher)
        views.append(
            (bout.told(0), bout.told(PUBLIC), sorted(map(repr, scene.contacts.values())), form)
        )
    assert views[0] == views[1]


@pytest.mark.parametrize(("distance", "heard"), [(50, True), (51, False)])
def test_a_message_reaches_any_ship_within_50(distance, heard):
    bout, sender, deaf = at(distance, (100, "Communication Relay", LIGHT), (500,))
    bout.order(sender, hold=True, message="Stand down")
    bout.play()
    assert ("Stand down" in bout.told(1), "Stand down" in bout.told(PUBLIC)) == (heard, False)
    with pytest.raises(starkeel.Unusable, match="unknown key"):
        bout.order(deaf, message="No")


def test_a_drive_takes_the_ship_out_three_rounds_after_the_order():
    bout, runner, _ = at(60, (200, LIGHT, *DRIVE), (100, MEDIUM))
    bout.order(runner, hold=True, jump=True)
    bout.play(3)
    assert runner.fighting
    bout.play()
    assert (runner.status, bout.matchup.sides_of(bout.battle.winner)) == (Status.LEFT, [1])


def test_a_standing_order_to_retreat_saves_a_fast_ship():
    coward = ship(50, EPS, EPS, LIGHT, "Reinforced Hull", orders={"retreat_at": 80})
    result = starkeel.simulate(coward, ship(500, SWARM), battles=10, seed=1)
    assert (result.tally.escaped, result.wins) == ([10, 0], [0, 10])


@pytest.mark.parametrize(("priority", "victim"), [("largest", "Big"), ("smallest", "Small")])
def test_standing_orders_choose_the_target(priority, victim):
    prey = [
        starkeel.Fleet.of(ship(length, name=name)).berths[0]
        for length, name in ((300, "Big"), (200, "Small"))
    ]
    told = starkeel.fight(
        ship(100, HEAVY, orders={"target": priority}), starkeel.Fleet("Prey", prey), seed=1
    )
    assert (
        next(line.text for line in told.lines if line.kind == "Destroyed")
        == f"{victim} is destroyed."
    )


def test_an_order_that_cannot_be_carried_out_falls_back_visibly():
    bout, shooter, _ = at(30, (100, MEDIUM), (500, LIGHT))
    bout.order(shooter, hold=True, target="b")
    bout.play()
    assert "cannot reach the target" in bout.told(0)
    assert "cannot reach the target" not in bout.told(1)


@pytest.mark.parametrize(
    ("side", "ending"),
    [
        (ship(100), Ending.STALEMATE),
        (ship(50, HEAVY, EPS), Ending.STALEMATE),
        (ship(100, MEDIUM, orders={"range": 40}), Ending.STALEMATE),
    ],
    ids=["unarmed", "unhittable", "out of range"],
)
def test_a_stalemate_is_a_draw(side, ending):
    result = starkeel.simulate(side, side, battles=5, seed=1)
    assert result.draws == result.tally.endings[ending] == 5


@pytest.mark.parametrize("rounds", [1, 20])
def test_a_chase_at_equal_speed_ends_with_the_quarry_leaving(rounds):
    coward = ship(500, LIGHT, orders={"retreat_at": 100}, chase_rounds=rounds)
    battle = starkeel.fight(coward, ship(500, LIGHT, chase_rounds=rounds), seed=1).battle
    assert (battle.round, battle.ending) == (rounds, Ending.VICTORY)


def test_tactics_do_not_steer_by_propulsion_that_is_too_far_off_to_see():
    courses = []
    for engines in (0, 2):
        prey = [
            starkeel.Fleet.of(each).berths[0]
            for each in (ship(50, *[EPS] * engines), ship(500, name="Far"))
        ]
        bout = Bout(ship(100, HEAVY, "Beta Optical Sensor System"), starkeel.Fleet("Prey", prey))
        hunter, _, far = bout.ships
        far.y = 45
        bout.battle.positions_changed = True
        bout.play()
        courses.append((hunter.dx, hunter.dy))
    assert courses[0] == courses[1]


def test_a_house_rule_may_move_a_part_inside_the_hull():
    inside = {name: {"role": "hull"} for name in (ENERGY, "Communication Relay", "Carrier Bays")}
    house = {"parts": inside, "rulings": {"start_distance": 5, "shield_recovery": 2}}
    sides = [design_of("proposed", *parts, length=200, house=house) for parts in (inside, [MEDIUM])]
    bout = Bout(*sides)
    bout.play()
    own = bout.ships[0]
    assert (own.energy_shield, own.message_range, own.bays_work) == (10 - 3 + 2, 50, True)


def test_a_sensor_that_a_house_rule_puts_outside_can_be_shot_away():
    house = {"parts": {"Beta Optical Sensor System": {"role": "relay", "health": 1}}}
    bout = Bout(
        *[design_of("proposed", "Beta Optical Sensor System", LIGHT, length=100, house=house)] * 2
    )
    blinded, other = bout.ships
    next(external for external in blinded.externals if not external.gun).health = 0
    blinded.part_wrecked = True
    bout.play()
    assert (blinded.sight, other.sight) == (100, 110)


@pytest.mark.parametrize(("distance", "shots"), [(70, 5), (80, 0)])
def test_a_third_side_counts_shots_only_where_it_can_see_the_weapon(distance, shots):
    bout = Bout(
        ship(100, SWARM, name="A"), ship(500, name="B"), ship(100, name="C"), dice=Seeded(1)
    )
    for each, x in zip(bout.ships, (distance, distance + 5, 0), strict=True):
        each.x = x
        each.y = 0
        bout.order(each, hold=True)
    bout.narrator.scenes[2].look()
    bout.play()
    assert bout.told(2).count("fires on B") == shots


def test_what_a_house_rule_puts_on_an_external_part_goes_with_it():
    pod = {
        "like": EPS,
        "maneuverability": 0,
        "energy_damage": 2,
        "shield_bonus": 3,
        "escapes": True,
    }
    house = {"parts": {"Reactor Pod": pod}, "rulings": {"start_distance": 90}}
    sides = [
        design_of("proposed", MEDIUM, ENERGY, "Reactor Pod", length=150, name=name, house=house)
        for name in "AB"
    ]
    bout = Bout(*sides, dice=Seeded(1))
    whole, stripped = bout.ships
    for each in bout.ships:
        bout.order(each, hold=True, jump=True)
    next(
        external for external in stripped.externals if external.spec.name == "Reactor Pod"
    ).health = 0
    stripped.part_wrecked = True
    bout.play()
    assert (whole.guns[0].damage, whole.full_energy) == (3 + 2, 10 + 3)
    assert (stripped.guns[0].damage, stripped.full_energy) == (3, 10)
    bout.play(5)
    assert (whole.status, stripped.status) == (Status.LEFT, Status.FIGHTING)


def test_damage_that_a_referee_has_set_outlasts_the_loss_of_another_part():
    bout, edited, _ = at(90, (150, MEDIUM, EPS, "Upgraded Power Core"), (150, MEDIUM))
    edited.guns[0].damage = 40
    next(external for external in edited.externals if external.spec.name == EPS).health = 0
    edited.part_wrecked = True
    bout.play()
    assert "loses its External Propulsion System" in bout.told()
    assert edited.guns[0].damage == 40
