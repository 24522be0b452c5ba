"""Searches for fleets, and what is kept of them."""

from dataclasses import replace
from fractions import Fraction

import pytest
from builders import design_of
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel import Fleet, Refused, Unusable
from starkeel.engine.matchup import check_fleet
from starkeel.lab.search.carriers import is_carried
from starkeel.lab.search.changes.fleet_mutator import FleetMutator
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits, Purchase
from starkeel.lab.search.space import Space

QUICK = {"steps": 1, "seed": 1}
PICKET = starkeel.design("proposed:picket")  # 74 points
CARRIER = starkeel.design("proposed:carrier")  # its bays hold 120 m


def assert_kept_wins_as_claimed(found, enemy, tmp_path):
    starkeel.save(found.best.side, tmp_path / "kept.toml")
    again = starkeel.simulate(tmp_path / "kept.toml", enemy, battles=3000, seed=5, workers=1)
    assert again.wins[0] / 3000 == pytest.approx(found.best.rate.share, abs=0.04)
    assert found.data()["best"]["against"][0]["plans"] == again.data()["plans"]


def test_a_winner_found_as_copies_is_kept_as_those_copies(tmp_path):
    enemy = Fleet.of(PICKET, 2)
    found = starkeel.optimize("proposed", 60, against=enemy, fleet=True, **QUICK)
    assert len(found.best.fleet.berths) == 2 * 74 // found.best.design.price
    assert_kept_wins_as_claimed(found, enemy, tmp_path)


@pytest.mark.parametrize("name", ["loe", "sphere", "starships", "guide"])
def test_a_mixed_fleet_is_legal_and_within_its_budget(name, tmp_path):
    example = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    enemy = Fleet.of(example, 2)
    found = starkeel.optimize(name, enemy.price, against=enemy, classes=2, **QUICK)
    for finalist in (found.best, *found.runners_up):
        assert len(finalist.fleet.designs) <= 2 and finalist.fleet.price <= enemy.price
        assert starkeel.check(finalist.fleet).legal
    assert len({file.title for file in found.files()}) == 1 + len(found.runners_up)
    assert_kept_wins_as_claimed(found, enemy, tmp_path)


def test_a_fleet_to_start_from_keeps_its_name_and_is_compared():
    start = replace(Fleet.of(PICKET, 2), name="Home Fleet")
    found = starkeel.optimize("proposed", 148, against=Fleet.of(PICKET, 2), start=start, **QUICK)
    assert (found.best.fleet.name, len(found.best.fleet.designs)) == ("Home Fleet", 1)
    assert found.best.rate.low > found.before.rate.high


def test_craft_fill_the_bays_and_the_rest_start_outside():
    craft = design_of("proposed", length=25).but(name="Craft")
    fleet = FleetDesign.of([Purchase(craft, 10), Purchase(CARRIER, 2)]).fleet
    carriers = [berth.placement["aboard"] for berth in fleet.berths if is_carried(berth)]
    assert carriers == ["Carrier 1"] * (120 // 25) + ["Carrier 2"] * (120 // 25)
    check_fleet(fleet)


SPACES = {
    "proposed": Space(PICKET.rules, 400, require=["Carrier Bays"]),
    "sphere": Space(starkeel.design("sphere:warden").rules, 1200),
}


@pytest.mark.parametrize("name", SPACES)
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_any_changed_fleet_keeps_to_its_limits_and_can_take_the_field(name, seed):
    space = SPACES[name]
    mutator = FleetMutator(space, FleetLimits(space.budget, 9, 3), space.adapted_examples(), seed)
    fleet = None
    for _ in range(30):
        fleet = (mutator.mutate(fleet) if fleet else mutator.new_fleet()) or fleet
        if fleet:
            assert fleet.price <= space.budget and fleet.ships <= 9 and len(fleet.classes) <= 3
            assert not space.faults(fleet.designs[0])
            assert all(design.evaluation.legal for design in fleet.designs)
            check_fleet(fleet.fleet)


def test_a_fleet_over_the_budget_is_cut_down_to_it():
    space = Space(PICKET.rules, 250)
    mutator = FleetMutator(space, FleetLimits(Fraction(250), 50, 2), [PICKET], 1)
    assert mutator.fit(FleetDesign.like(Fleet.of(PICKET, 9))).ships == 250 // 74


def test_a_fleet_cannot_be_searched_for_a_stat():
    with pytest.raises(Unusable, match="only a search against other ships"):
        starkeel.optimize("proposed", 100, maximize="hull", classes=2)


def test_when_no_fleet_fits_it_says_so():
    with pytest.raises(Refused, match="No legal fleet"):
        starkeel.optimize(
            "proposed", 20, against=PICKET, classes=2, require="Carrier Bays", **QUICK
        )
