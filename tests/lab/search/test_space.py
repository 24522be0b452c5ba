from fractions import Fraction
from unittest import mock

import pytest
from builders import design_of
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel import Design, Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.search.changes.line_search import LineSearch
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.repair import repair
from starkeel.lab.search.space import Space

PROPOSED = Rules.as_written(starkeel.ruleset("proposed"))
PICKET = starkeel.design("proposed:picket")  # 120 m, 24 hull, two medium cannons, 74 points
SPACES = {
    name: Space(Rules.as_written(starkeel.ruleset(name)), 10**6)
    for name in starkeel.ruleset_names()
}


@pytest.mark.parametrize(
    ("requirement", "met"),
    [
        ("hull >= 24", True),
        ("HULL>24", False),
        ("hull ≤ 1,000", True),
        ("hull == 24", True),
        ("Length Used < 70", False),
        ("ship class = frigate", True),
        ("ship_class = Cruiser", False),
        ("medium-energy-cannon", True),
        ("Medium Energy Cannon >= 3", False),
        ("Carrier Bays", False),
    ],
)
def test_requirements_as_people_type_them(requirement, met):
    assert (not Space(PROPOSED, 100, require=[requirement]).faults(PICKET)) == met


@pytest.mark.parametrize(
    ("requirement", "message"),
    [
        ("hul >= 3", 'Did you mean "hull"'),
        ("hull >= lots", "must be a number"),
        ("Lazer", "unknown part"),
        ("ship_class > 3", "use ="),
        ("aim = everything", "unknown aim"),
    ],
)
def test_a_requirement_that_cannot_be_used_names_the_cause(requirement, message):
    with pytest.raises(Unusable, match=message):
        Space(PROPOSED, 100, require=[requirement])


def test_a_budget_may_be_met_but_not_passed():
    assert [bool(Space(PROPOSED, budget).faults(PICKET)) for budget in (73, 74, "74.5")] == [
        True,
        False,
        False,
    ]
    assert Space(PROPOSED, "1,500.5").budget == Fraction(3001, 2)


def test_an_empire_limits_the_parts():
    rules = Rules.as_written(starkeel.ruleset("guide"))
    empire = starkeel.design({"ruleset": "guide", "empire": {"tech": {"energy": 1}}})["empire"]
    assert set(Space(rules, 100, tables={"empire": empire}).parts) < set(Space(rules, 100).parts)


@pytest.mark.parametrize("name", SPACES)
@given(seed=st.integers(0, 10**6))
def test_any_changed_design_can_be_written_down_and_takes_nothing_given(name, seed):
    space = SPACES[name]
    mutator = Mutator(space, space.adapted_examples(), seed)
    design = repair(mutator, mutator.mutate(mutator.new_design(), 4), 2)
    assert (
        Design.read(space.rules, design.write()).canonical_key
        == design.canonical_key
        == space.adapt(design).canonical_key
    )


def test_a_design_that_is_too_short_is_mended():
    mutator = Mutator(Space(PROPOSED, 100), [PICKET], 1)
    design = repair(mutator, PICKET.but(length=(20,)), 40)
    assert design.evaluation.legal and not mutator.has_faults(design)


@given(st.integers(1, 10**5))
def test_a_variable_is_moved_exactly_to_the_budget_in_a_few_evaluations(budget):
    mutator = Mutator(Space(PROPOSED, budget), [], 1)
    bare = PICKET.but(length=(5,), parts=())
    length = next(each for each in mutator.quantities(bare) if each.label == ("length",))
    read = mock.Mock(wraps=mutator.assess)
    assert LineSearch(mutator.assess(bare), length, 1, read).farthest().design["length"] == (
        5 * budget,
    )
    assert read.call_count <= 4


def test_an_error_with_no_measure_is_ended_by_just_enough():
    mutator = Mutator(Space(PROPOSED, 1000), [], 1)
    short = design_of("proposed", "Upgraded Power Core", length=20)  # it needs 120 m
    length = next(each for each in mutator.quantities(short) if each.label == ("length",))
    (fault,) = mutator.assess(short).faults
    assert LineSearch(mutator.assess(short), length, 1, mutator.assess).until_fixed(fault).design[
        "length"
    ] == (120,)


SUBJECTS = [
    "hull",
    "Hull",
    "length",
    "speed",
    "points",
    "size",
    "level",
    "target",
    "parts",
    "empire",
    "Core",
    "",
    "é",
]
AMOUNTS = [
    "",
    "7",
    "-1",
    "1/0",
    "0.5",
    "1e999",
    "nan",
    "9" * 5000,
    "largest",
    "true",
    "[1",
    "²",
    "= 3",
]


@pytest.mark.parametrize("name", starkeel.ruleset_names())
@settings(max_examples=25)
@given(
    st.sampled_from(SUBJECTS),
    st.sampled_from(["", "=", "==", ">=", "<", "=>", "!="]),
    st.sampled_from(AMOUNTS),
)
def test_any_requirement_is_understood_or_clearly_refused(name, subject, sign, amount):
    rules = Rules.as_written(starkeel.ruleset(name))
    try:
        space = Space(rules, 100, require=[f"{subject} {sign} {amount}"])
    except Unusable as error:
        assert 0 < len(str(error)) < 1000
    else:
        design = space.adapt(space.examples[0])
        assert bool(space.faults(design)) == bool(space.describe_faults(design))
