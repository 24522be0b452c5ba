import functools
import itertools
import threading

import pytest
from builders import design_of

import starkeel
from starkeel import Fleet, Refused, Unusable
from starkeel.core.errors import Remedy
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import design_fields
from starkeel.lab.optimize.data import optimum_data
from starkeel.lab.optimize.optimizer import optimize
from starkeel.lab.optimize.report import optimum_report
from starkeel.lab.search.space import Space

PROPOSED = Rules.as_written(starkeel.ruleset("proposed"))
PICKET = starkeel.design("proposed:picket")
# These leave no plan to search for.
FIXED_ORDERS = {"target": "nearest", "range": 5, "retreat_at": 0, "aim": "hull", "bursts": True}


def only(*parts, budget, require=()):
    banned = set(PROPOSED.names(PROPOSED.ruleset.sections[0])) - set(parts)
    return Space(PROPOSED, budget, ban=sorted(banned), require=require)


def every_design(budget, lines, **fields):
    """Each legal design with up to three of each of these lines."""
    for length, *counts in itertools.product(range(5, 5 * budget + 1, 5), *[range(4)] * len(lines)):
        parts = [
            line | {"count": count} for line, count in zip(lines, counts, strict=True) if count
        ]
        if length // 5 + 10 * sum(counts) <= budget + 10:
            design = design_of("proposed", *parts, length=length, **fields)
            if design.evaluation.legal and design.price <= budget:
                yield design


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_the_winner_is_legal_affordable_and_takes_nothing_that_is_the_players_own(name):
    example = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    result = optimize(Space(example.rules, example.price), against=[example], steps=1, seed=1)
    for measured in (result.best, *result.runners_up):
        design = starkeel.design(starkeel.share_code(measured.design))
        assert design.evaluation.legal and design.price <= example.price
        own = [
            field for field in design_fields(design.rules) if field.given and field.key != "name"
        ]
        assert [design[field.key] for field in own] == [field.default for field in own]
    assert len({measured.design.canonical_key for measured in result.runners_up}) >= 2
    assert Remedy("To repeat this run", {"seed": 1, "steps": 1}) in optimum_report(result)


def test_it_beats_an_example_of_the_same_price_and_says_truly_how_often():
    best = optimize(Space(PROPOSED, PICKET.price), against=[PICKET], steps=1, seed=2).best
    again = starkeel.simulate(best.design, PICKET, battles=20_000, seed=99)
    assert best.rate.low > 0.9
    assert again.wins[0] / 20_000 == pytest.approx(best.rate.share, abs=0.01)


@pytest.mark.parametrize("stat", ["hull", "energy_shield", "maneuverability"])
def test_it_finds_the_true_highest_stat(stat):
    parts = "Reinforced Hull", "Energy Shielding Projector", "External Propulsion System"
    best = max(
        design.evaluation[stat] for design in every_design(37, [{"part": part} for part in parts])
    )
    assert (
        optimize(only(*parts, budget=37), maximize=stat, steps=1, seed=3).best.design.evaluation[
            stat
        ]
        == best
    )


def test_it_finds_the_true_best_fighter():
    foe = design_of(
        "proposed", {"part": "Light Energy Cannon", "count": 2}, length=100, orders=FIXED_ORDERS
    )
    lines = [{"part": "Light Energy Cannon", "mount": mount} for mount in ("turret", "fixed")]
    lines.append({"part": "Kinetic Shielding Projector"})

    def rate(design, battles):
        return (
            starkeel.simulate(
                design, foe, battles=battles, seed=7, workers=1, tactics="usual"
            ).wins[0]
            / battles
        )

    leaders = sorted(
        every_design(40, lines, orders=FIXED_ORDERS), key=lambda design: rate(design, 300)
    )[-5:]
    best = max(rate(design, 20_000) for design in leaders)
    space = only(
        "Light Energy Cannon",
        "Kinetic Shielding Projector",
        budget=40,
        require=[f"{key} = {value}" for key, value in FIXED_ORDERS.items()],
    )
    assert 0.05 < best < 0.99, "the contest should be a close one"
    assert rate(optimize(space, against=[foe], steps=1, seed=4).best.design, 20_000) >= best - 0.01


def test_requirements_and_bans_hold():
    require = [
        "maneuverability >= 11",
        "heavy energy cannon",
        "Kinetic Shielding Projector = 2",
        "aim = weapons",
    ]
    result = optimize(
        Space(PROPOSED, 120, require=require, ban=["Reinforced Hull"]),
        maximize="hull",
        steps=1,
        seed=1,
    )
    design = result.best.design
    counts = {entry.part: entry.count for entry in design.parts}
    assert counts == {"Heavy Energy Cannon": 1, "Kinetic Shielding Projector": 2}
    # 16 - 105 // 17 would be 10, and propulsion is for ships under 100 m
    assert design["length"] == (100,)
    assert design["orders"]["aim"] == "weapons"


def test_the_cheapest_design_that_will_do():
    space = Space(PROPOSED, 500, require=["bay_capacity >= 120"])
    assert (
        optimize(space, minimize="points", steps=1, seed=1).best.design.price == 350 // 5 + 40 + 20
    )


def test_a_design_to_improve_on_keeps_its_tech_name_and_notes():
    start = starkeel.design("loe:resolute").but(milieu=4, notes="Mine.")
    result = optimize(
        Space(start.rules, start.price, start=start), against=[start], steps=1, seed=1
    )
    design = result.best.design
    assert (design["milieu"], design.name, design["notes"]) == (4, start.name, "Mine.")
    assert result.best.rate.low > result.before.rate.high


def test_fleets_are_of_equal_cost():
    result = optimize(
        Space(PROPOSED, 80), against=[Fleet.of(PICKET, 3)], fleet=True, steps=1, seed=1
    )
    assert optimum_data(result)["best"]["against"][0]["ships"] == [
        3 * 74 // result.best.design.price,
        3,
    ]


def test_a_fleet_of_many_ships_is_matched_in_cost_and_takes_no_more_effort():
    few, many = (
        starkeel.optimize("proposed", 74, against=Fleet.of(PICKET, n), fleet=True, steps=1, seed=1)
        for n in (3, 120)
    )
    assert optimum_data(many)["best"]["against"][0]["ships"][0] >= 120
    assert many.work.effort < 2 * few.work.effort


def test_a_stopped_search_gives_what_it_has():
    stop = threading.Event()
    reports = []

    def progress(report):
        reports.append(report)
        if len(reports) == 2:
            stop.set()

    space = Space(PROPOSED, 60)
    stopped = optimize(space, against=[PICKET], seconds=600, seed=5, progress=progress, stop=stop)
    assert (stopped.interrupted, stopped.steps) == (True, 1)
    assert not space.faults(stopped.best.design) and stopped.best.battles > 0


def test_a_timed_search_is_repeated_by_its_steps():
    search = functools.partial(optimize, Space(PROPOSED, 60), against=[PICKET], seed=5)
    timed = search(seconds=0.01)
    assert optimum_data(timed) == optimum_data(search(steps=timed.steps))


def test_when_nothing_fits_it_says_what_is_missing():
    with pytest.raises(Refused, match="No legal design.*budget of 10.*(Carrier Bays|price)"):
        optimize(Space(PROPOSED, 10, require=["Carrier Bays"]), maximize="hull", steps=1, seed=1)


def test_a_foe_under_other_rules_is_refused():
    with pytest.raises(Unusable, match="other house rules"):
        optimize(
            Space(PROPOSED, 50),
            against=[design_of("proposed", length=50, house={"rulings": {"cooldown": "wait"}})],
        )
