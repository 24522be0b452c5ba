"""What a side sees: shields within 70, and only what reaches its flagship."""

from dataclasses import replace
from fractions import Fraction

import pytest
from builders import Bout, design_of
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.battle.scene import PUBLIC
from starkeel.core.battle.state import Status
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.odds import OddsCalculator

RELAY = "Communication Relay"
CORE = "Upgraded Power Core"
ENERGY = "Energy Shielding Projector"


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
    for ship, (x, *_) in zip(bout.ships, [*own, enemy], strict=True):
        ship.x = x
        ship.y = 0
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
