from urllib.parse import urlencode

import pytest
from builders import Bout
from hypothesis import given, settings
from hypothesis import strategies as st
from web.conftest import Form

import starkeel
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Choice,
    DiceField,
    Either,
    Field,
    Flag,
    Group,
    Ratio,
    Several,
    Text,
    Whole,
    read_table,
    write_table,
)
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import design_fields
from starkeel.core.ships.sampling import random_design, sample_table
from starkeel.engine.dice_tables import Seeded
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.forms.layout import lay_out
from starkeel.web.forms.reading import change, input_name, read_form
from starkeel.web.rendering import templates

PERSON = Group("crew", fields=[Text("name", default=""), Whole("skill", default=0)])
COLOR = Choice("color", options=["red", "blue", 3], default="red")
CREW = Either(
    "crew",
    kinds=[Choice("crew", options=["green"]), Several("crew", each=PERSON), PERSON],
    default=None,
)


def drawn(fields, typed, error=None, opened=()):
    macros = templates.get_template("form.html").module
    return (
        f'<form action="" data-live>{macros.fields(lay_out(fields, typed, error, opened))}</form>'
    )


def through_a_form(fields, typed, do=""):
    return read_form([*map(tuple, Form(drawn(fields, typed)).pairs), ("do", do)])


def said(data):
    """Without the empty lists and tables, for which a form has only a blank."""
    if not isinstance(data, dict):
        return data
    return {key: inner for key, value in data.items() if (inner := said(value)) not in ([], {})}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (Whole("n", low=-5), -3),
        (Whole("n", default=4), 0),
        (Ratio("n"), "1/3"),
        (DiceField("n"), "2d6+1"),
        (Flag("n", default=False), True),
        (Flag("n", default=True), False),
        (Flag("n", default=None), False),
        (Text("n"), '"><b>&amp; 宇宙'),
        (Text("n"), "two\nlines"),
        (Text("n", longest=999), "</textarea>"),
        (COLOR, 3),
        (COLOR, "red"),
        (Either("n", kinds=[Whole("n"), COLOR]), "blue"),
        (CREW, "green"),
        (CREW, [{"name": "Ada"}, {}]),
        (CREW, {"skill": 2}),
        (Several("n", each=Whole("n")), [80, 120]),
        (Several("n", each=Text("n")), ["a, b", ""]),
        (Several("n", each=COLOR, unordered=True), ["blue", "red"]),
        (Several("n", each=COLOR, unordered=True), ["red", "red"]),
        (Several("n", each=Several("n", each=Whole("n"))), [[1, 2], [3]]),
        (Group("a/b: 7", fields=[Group("7", fields=[COLOR])]), {"7": {"color": "blue"}}),
        (Group("n", fields=[COLOR], default=None), {}),
        (Field("n"), {"any": [1, "thing"]}),
        (Field("n"), "12"),
    ],
)
def test_every_kind_of_field_comes_back_from_its_control(field, value):
    assert read_table([field], through_a_form([field], {field.key: value})) == {
        field.key: field.read(value)
    }


@pytest.mark.parametrize("name", ruleset_names())
@given(random=st.randoms(use_true_random=False))
def test_any_design_comes_back_from_its_form(name, random):
    design = random_design(Rules.as_written(ruleset(name)), random)
    fields = design_fields(design.rules)
    assert read_table(fields, through_a_form(fields, design.write())) == design.values


@pytest.mark.parametrize("name", ruleset_names())
@given(random=st.randoms(use_true_random=False))
@settings(max_examples=10)
def test_any_orders_come_back_from_their_form(name, random):
    bout = Bout(
        *(starkeel.load(f"{name}:{example}") for example in ruleset(name).demo), dice=Seeded(1, 0)
    )
    bout.play(random.randrange(3))
    fields = bout.ruleset.order_form(bout.scene(0), bout.ships[0])
    sent = write_table(fields, sample_table(fields, random))
    assert said(write_table(fields, read_table(fields, through_a_form(fields, sent)))) == said(sent)


def test_a_blank_control_says_nothing():
    fields = [
        Flag("flag", default=None),
        COLOR,
        Group("group", fields=[COLOR], default=None),
        Whole("n"),
    ]
    assert through_a_form(fields, {}) == {}


def test_a_key_or_value_that_is_not_on_offer_is_kept():
    assert through_a_form([COLOR], {"color": "mauve", "stray": [1]}) == {
        "color": "mauve",
        "stray": [1],
    }


def test_buttons_add_and_remove_rows():
    field = Several("crew", each=PERSON)
    typed = {"crew": [{"name": "Ada"}, {"name": "Bo"}]}
    assert through_a_form([field], typed, change("remove", ("crew", 0))) == {
        "crew": [{"name": "Bo"}]
    }
    assert through_a_form([field], {}, change("add", ("crew",), {})) == {"crew": [{}]}


@pytest.mark.parametrize(
    ("text", "items"), [("80,40", ["80", "40"]), ("[1, -4]", ["1", "-4"]), ("1,000", ["1,000"])]
)
def test_numbers_are_split_unless_the_comma_may_mark_thousands(text, items):
    assert read_form([(input_name("numbers", ("n",)), text)]) == {"n": items}


def test_adding_a_like_line_raises_its_count():
    pairs = [("text:lines/0/part", "Gun"), ("text:lines/0/level", "2"), ("text:lines/0/count", "3")]
    same, other = ({"part": "Gun", "level": level} for level in (2, 1))
    assert read_form([*pairs, ("do", change("more", ("lines",), same))])["lines"][0]["count"] == 4
    assert read_form([*pairs, ("do", change("more", ("lines",), other))])["lines"][1] == other


def test_an_error_is_shown_at_its_control_and_opens_its_group():
    fields = [COLOR, Several("crew", each=PERSON)]
    typed = {"crew": [{}, {"skill": "x"}]}
    with pytest.raises(Unusable) as caught:
        read_table(fields, typed)
    assert 'name="text:crew/1/skill" aria-invalid="true"' in drawn(fields, typed, caught.value)


def test_a_large_form_draws_only_what_is_open_or_wrong_and_loses_nothing():
    fields = [Group(f"ship {number}", fields=[COLOR, PERSON], default={}) for number in range(500)]
    typed = {
        f"ship {number}": {"color": "blue", "crew": {"skill": "x"}} for number in (0, 497, 498, 499)
    }
    form = drawn(
        fields, typed, Unusable("wrong", "ship 498", "crew", "skill"), opened=["at-ship%20499"]
    )
    assert [f'name="text:ship%20{number}/color"' in form for number in (497, 498, 499)] == [
        False,
        True,
        True,
    ]
    assert 'name="text:ship%20498/crew/skill" aria-invalid' in form
    assert read_form(map(tuple, Form(form).pairs)) == typed


NAMES = st.from_regex(r"(text|json|toml|numbers|ticked|x):[ab0-2/]{0,6}|do", fullmatch=True)
VALUES = st.sampled_from(
    ["", "1", "{}", "[]", "null", "[[1]]", '{"part": 1}', "add:a:1", "remove:a/0:0", "set:0:1", "["]
)


@given(st.lists(st.tuples(NAMES, VALUES), max_size=5))
def test_a_damaged_form_is_read_or_refused(pairs):
    try:
        assert isinstance(read_form(pairs), dict)
    except Unusable as error:
        assert "damaged" in str(error), urlencode(pairs)


def test_a_number_is_typed_in_a_box_that_sends_mistakes_as_they_are():
    assert 'type="number"' not in drawn([Whole("count", default=1)], {})


def test_the_blank_entry_of_a_list_names_the_default_in_words():
    scale = Choice("scale", options=["per_point", "flat"], default="per_point")
    assert '<option value="" selected>per point</option>' in drawn([scale], {})
