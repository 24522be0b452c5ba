from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel import Unusable
from starkeel.core.dice import Dice, parse_dice
from starkeel.core.ships.fleet import number_duplicates
from starkeel.core.text.words import fold, format_value, match_name, percent


def test_names_match_whatever_their_case_spaces_hyphens_or_underscores():
    assert match_name(" bio_sensors ", ["Scanners", "Bio-Sensors"], "part") == "Bio-Sensors"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Unusable, match='unknown part "Scaner". Did you mean "Scanners"'):
        match_name("Scaner", ["Scanners", "Ram"], "part")


@pytest.mark.parametrize(
    ("value", "text"),
    [(1200, "1,200"), (0, "0"), (Fraction(-7, 4), "-1.75"), (Fraction(1, 3), "1/3"), (True, "yes")],
)
def test_figures_are_exact(value, text):
    assert format_value(value) == text


def test_percentages_never_round_to_certainty():
    assert [percent(share) for share in (0, 1e-9, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]


@given(st.lists(st.sampled_from(["A", "a", "A 1", "A 2", "B", "A 1 1"]), max_size=12))
def test_numbered_names_are_all_different(names):
    assert len({fold(name) for name in number_duplicates(names)}) == len(names)


@pytest.mark.parametrize(
    ("text", "dice"), [("2D12 + 1", Dice(2, 12, 1)), ("d6", Dice(1, 6)), ("-3", Dice(plus=-3))]
)
def test_dice_are_read_as_typed(text, dice):
    assert parse_dice(text) == dice


@given(st.text("0123456789dD+- x²", max_size=20))
def test_any_text_is_dice_or_a_clear_refusal(text):
    try:
        dice = parse_dice(text)
    except Unusable:
        return
    assert parse_dice(str(dice)).highest == dice.highest
