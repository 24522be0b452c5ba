import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance.free_parts import try_parts_free
from starkeel.lab.search.space import Space


def tried(runner, name, parts, budget=400, require=(), house=None):
    rules = Rules(starkeel.ruleset(name), house or {})
    others = sorted(set(Space(rules, budget).parts) - set(parts))
    trials = try_parts_free(runner, Space(rules, budget, require=require, ban=others))
    return [trials[part] for part in parts]


def test_cargo_has_no_use_in_battle_and_a_phalanx_has(runner):
    cargo, phalanx = tried(runner, "guide", ["Cargo Compartments", "Phalanx"])
    assert cargo.affects_stats and not cargo.shows_in_battle
    assert phalanx.affects_battle and phalanx.gain > 0.1


def test_a_part_that_does_nothing_does_not_show_in_battle(runner):
    house = {"parts": {"Charm": {"like": "Beta Optical Sensor System", "view_range": 0}}}
    (charm,) = tried(runner, "proposed", ["Charm"], house=house)
    assert not charm.shows_in_battle


def test_bays_show_their_use_with_escorts(runner):
    trials = tried(runner, "proposed", ["Carrier Bays", "Extended Carrier Bays"])
    assert all(trial.affects_battle for trial in trials)


def test_a_part_above_the_builders_tech_is_out_of_reach(runner):
    for milieu, fits in (4, False), (5, True):
        (trial,) = tried(runner, "loe", ["Truestealth Device"], 44, [f"milieu = {milieu}"])
        assert trial.fits == fits
