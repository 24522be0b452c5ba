"""What a side sees and hears: more as it comes nearer, and only what reaches its flagship."""

from dataclasses import replace
from fractions import Fraction

import pytest
from builders import Bout, design_of
from hypothesis import given
from hypothesis import strategies as st
from proposed_builders import DRIVE, ENERGY, EPS, HEAVY, LIGHT, MEDIUM, SWARM, at, ship

import starkeel
from starkeel.core.battle.scene import PUBLIC
from starkeel.core.battle.state import Status
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.odds import OddsCalculator

RELAY = "Communication Relay"
CORE = "Upgraded Power Core"


def lined_up(own, enemy, **rulings):
    """Ships of (x, length, parts...) on one line. The enemy is the last of those returned."""

    def fleet(name, ships):
        designs = [
            design_of("proposed", *parts, length=m, house={"rulings": rulings})
            for _, m, *parts in ships
        ]
        berths = [
            Fleet.of(design).berths[0]._replace(name=f"{name} {n}")
            for n, design in enumerate(designs)
        ]
        return replace(Fleet.of(designs[0]), name=name, berths=berths)

    bout = Bout(fleet("Own", own), fleet("Enemy", [enemy]), dice=Seeded(1))
    for each, (x, *_) in zip(bout.ships, [*own, enemy], strict=True):
        each.x = x
        each.y = 0
    return bout, *bout.ships


@pytest.mark.parametrize(
    ("scouts", "sees_externals"),
    [
        ([(50, 25)], False),
        ([(50, 25, RELAY)], True),
        ([(51, 25, RELAY)], False),
        ([(90, 25, RELAY), (45, 25, RELAY)], True),
        ([(90, 25, RELAY), (45, 25)], False),
        ([(90, 25), (10, 25, RELAY)], False),
    ],
)
def test_a_scout_reports_only_by_relay(scouts, sees_externals):
    bout, *_, enemy = lined_up([*scouts, (0, 120)], (100, 50))
    assert bout.scene(0).sees(enemy)
    assert bout.scene(0).knows(enemy, "externals") == sees_externals


def test_a_house_rule_lets_every_ship_share_its_sight():
    bout, *_, enemy = lined_up([(90, 25), (0, 120)], (100, 50), shared_sight="always")
    assert bout.scene(0).knows(enemy, "externals")


def test_the_longest_ship_that_is_left_becomes_the_flagship():
    bout, _, base, enemy = lined_up([(90, 25), (-50, 120)], (100, 50))
    assert not bout.scene(0).sees(enemy)
    base.status = Status.DESTROYED
    assert bout.scene(0).knows(enemy, "externals")


@given(
    st.lists(
        st.tuples(st.integers(-150, 150), st.sampled_from([25, 50, 120]), st.booleans()),
        min_size=1,
        max_size=5,
    )
)
def test_the_public_never_knows_more_than_a_side(ships):
    own = [(x, length, *([RELAY] if relay else [])) for x, length, relay in ships]
    bout, *_, enemy = lined_up(own, (0, 50))
    public = bout.scene(PUBLIC)
    side = bout.scene(0)
    if public.sees(enemy):
        assert public.contacts[enemy].facts.items() <= side.contacts[enemy].facts.items()


def test_the_public_does_not_learn_what_a_scout_cannot_tell_its_hidden_flagship():
    bout, *_, enemy = lined_up([(10, 25), (105, 120, "Beta Optical Sensor System")], (0, 50))
    assert bout.scene(0).sees(enemy)
    assert not bout.scene(PUBLIC).knows(enemy, "externals")


@pytest.mark.parametrize(
    ("apart", "rulings", "shown"),
    [(70, {}, "6 of 10"), (71, {}, None), (70, {"shields_in_sight": False}, None)],
)
@pytest.mark.parametrize("inside", [(), (CORE,)])
def test_shields_show_within_70_but_a_power_core_does_not(apart, rulings, shown, inside):
    bout, _, enemy = lined_up([(0, 120)], (apart, 120, ENERGY, *inside), **rulings)
    enemy.energy_shield -= 4
    assert bout.scene(0).contacts[enemy].facts.get("energy shield") == shown


@pytest.mark.parametrize(("rulings", "damage"), [({}, 7 - 6), ({"shields_in_sight": False}, 7)])
def test_a_players_odds_count_the_shields_that_show(rulings, damage):
    bout, ship, enemy = lined_up([(0, 120, "Heavy Energy Cannon")], (20, 120, ENERGY), **rulings)
    enemy.energy_shield = 6
    bout.ruleset.presume(bout.matchup.rules, bout.scene(0), ship, enemy)
    volley = OddsCalculator(bout.ruleset, bout.battle, ship, enemy).chances().volley
    assert volley.chances == {damage: Fraction(1)}  # 16 - 9 cannot miss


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
