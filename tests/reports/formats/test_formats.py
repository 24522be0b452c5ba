"""How each format looks."""

import base64
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from starkeel.core.text.document import Bullets, Code, Drawing, Grid, Heading, Paragraph, Picture
from starkeel.reports.formats import FORMATS, STYLE, fragment, page, posts, printable, render

PARTS = Grid(["Part", "Mass"], [["Laser", "1,200"], ["彗星🚀", "-3"]])


def test_text_aligns_by_display_width_and_hangs_its_indents():
    document = [
        Heading("彗星", 1),
        PARTS,
        Bullets(["one two three four five"]),
        Paragraph("a\r\n\r\nb"),
    ]
    assert render(document, width=16).split("\n") == [
        *["彗星", "════", ""],
        *["Part     Mass", "──────  ─────", "Laser   1,200", "彗星🚀     -3", ""],
        *["• one two three", "  four five", ""],
        *["a", "", "b", ""],
    ]


@pytest.mark.parametrize(
    "figure", ["12", "1,200", "+3", "−2", "45.2%", "3/4", "7 m", "45% ± 1.2", "", "–"]
)
def test_columns_of_figures_align_right(figure):
    assert render([Grid(["A long header"], [["1"], [figure]])]).split("\n")[2] == "1".rjust(13)


@pytest.mark.parametrize("words", ["Mk. 2", "3 lasers", "2nd Fleet"])
def test_columns_with_words_align_left(words):
    assert render([Grid(["A long header"], [["1"], [words]])]).split("\n")[2] == "1"


def test_a_wide_table_wraps_its_widest_text_and_keeps_figures_whole():
    grid = Grid([], [["Laser", "burns through light armour", "1,200 t"]])
    assert render([grid], width=30) == "Laser  burns through   1,200 t\n       light armour\n"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 彗🚀\n\t", max_size=90), min_size=3, max_size=3), st.integers(30, 80))
def test_text_keeps_to_its_width_with_no_trailing_spaces(texts, width):
    document = [Heading(texts[0]), Paragraph(texts[1]), Bullets(texts), Grid(texts, [texts[::-1]])]
    for line in render(document, width=width).split("\n"):
        assert cell_len(line) <= width
        assert line == line.rstrip()


def test_colour_comes_only_on_request_and_changes_no_text():
    document = [Heading("Sheet"), PARTS, Paragraph("Too heavy", "bad")]
    coloured = render(document, color=True)
    assert "\x1b[31mToo heavy\x1b[0m" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == render(document)


def test_printable_shows_what_would_steer_a_terminal():
    assert printable("\x1b[2J\x07\r\x9b\u202e\ud800") == "␛[2J␇␍���"
    assert printable("Zoë 彗星\t👩‍🚀\r\n") == "Zoë 彗星\t👩‍🚀\n"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "text",
    [
        "Picket (Mk. 2) hits for 3 [d6: 4]",
        "+3 to hit, -1: #2's aft_gun, 3 * 4 = 12!",
        r"C:\ships",
    ],
)
def test_ordinary_text_pastes_cleanly(format, text):
    document = [Heading(text), Paragraph(text), Bullets([text]), Grid([], [[text]]), Drawing(text)]
    output = fragment(document) if format == "html" else "".join(posts(document, format))
    assert output.count(text) == 5


@pytest.mark.parametrize("format", FORMATS)
def test_empty_blocks_show_nothing(format):
    empty = [Paragraph(" "), Bullets([]), Grid([], []), Grid([], [[]]), Drawing(""), Code("")]
    assert render([*empty, Paragraph("x"), *empty], format) == render([Paragraph("x")], format)


def test_markdown_and_wiki_have_real_tables():
    assert (
        render([PARTS], "markdown")
        == "| Part | Mass |\n| --- | ---: |\n| Laser | 1,200 |\n| 彗星🚀 | -3 |\n"
    )
    assert render([Grid(["Mod"], [["-x"], ["+y"]])], "wiki") == (
        '{| class="wikitable"\n|-\n! Mod\n|-\n| -x\n|-\n| +y\n|}\n'
    )


def test_html_is_a_self_contained_page_around_the_fragment():
    document = [
        Paragraph("First", "good"),
        Heading("A & B"),
        PARTS,
        Picture("<svg/>", 'The "odds"'),
    ]
    html = render(document, "html")
    assert html == page("A & B", fragment(document)) + "\n"
    assert "<title>A &amp; B</title>" in html
    assert STYLE in html
    assert not re.search(r"<script|<link|url\(|@import|https?:|style=", html)
    image = re.search(
        r'<img src="data:image/svg\+xml;base64,(.*?)" alt="The &quot;odds&quot;">', html
    )
    assert base64.b64decode(image[1]) == b"<svg/>"


def test_an_unknown_format_is_refused_by_name():
    with pytest.raises(ValueError, match="no format 'pdf'"):
        render([], "pdf")
