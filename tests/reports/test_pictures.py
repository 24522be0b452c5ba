from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.reports import pictures
from starkeel.reports.charts.drawing import Scale, chart_svg
from starkeel.reports.charts.panels import Bar, Bars, HeatTable, Histogram, Line, Lines

SVG = "{http://www.w3.org/2000/svg}"


def chart_of(name):
    return chart_svg(
        name,
        Bars("Wins", [Bar(name, 0.5)]),
        Lines("Hull", [Line(name, [1, 0.5], "red")]),
        HeatTable("Points", [name], [[0.5]]),
    )


def shapes(svg, kind):
    return list(ElementTree.fromstring(svg).iter(f"{SVG}{kind}"))


@pytest.mark.parametrize("name", ["北京", "<b>&amp;", '"$1$"', "🚀"])
def test_a_name_stays_text(name):
    assert [text.text for text in shapes(chart_of(name), "text")].count(name) == 3


@given(st.text(max_size=200))
def test_any_name_gives_well_formed_svg(name):
    assert shapes(chart_of(name), "text")


def test_bars_and_columns_are_as_long_as_their_shares():
    svg = chart_svg("", Bars("", [Bar("a", 0.2), Bar("b", 0.8)]), Histogram("", {3: 0.25, 9: 0.75}))
    _, short, long, low, tall = shapes(svg, "rect")
    assert float(long.get("width")) == pytest.approx(4 * float(short.get("width")), abs=0.1)
    assert float(tall.get("height")) == pytest.approx(3 * float(low.get("height")), abs=0.1)


@given(st.integers(-1000, 1000), st.integers(1, 10**6))
def test_an_axis_has_a_few_whole_figures_within_it(low, span):
    ticks = Scale(low, low + span, 0, 100).ticks(least_step=1)
    assert 2 <= len(ticks) <= 9
    assert all(low <= tick <= low + span and tick == int(tick) for tick in ticks)


def test_a_png_draws_the_letters():
    one, other = (pictures.png_of(chart_of(name)) for name in ("Zoë", "Zoe"))
    assert one.startswith(b"\x89PNG")
    assert one != other


def test_only_a_letter_that_no_font_has_is_found_missing():
    assert pictures.legible("Ж") == "Ж"
    assert pictures.legible("\U0010fffc") == ""


def test_a_png_spells_a_name_in_latin_letters_where_no_font_has_it(monkeypatch):
    monkeypatch.setattr(pictures, "_has_font", lambda letter: False)
    assert pictures.png_of(chart_svg("北京")) == pictures.png_of(chart_svg("BeiJing"))
