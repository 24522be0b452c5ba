"""What a reader sees once the text is posted."""

import re

import pytest
from forum_readers import LIMITS, assert_fits, read, seen, squeeze
from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.core.text.document import Bullets, Code, Drawing, Grid, Heading, Paragraph, Picture
from starkeel.reports.formats import FORMATS, posts, render

ODD = [
    *[
        "\"a\" 'b'",
        "''a''",
        "R&D",
        "&amp;",
        "&#60;",
        "<b>",
        "</pre>",
        "<!--",
        "<script>x</script>",
        "<a@b.c>",
    ],
    *[
        "[/code]",
        "[CODE]",
        "[b]x[/b]",
        "[*]",
        "[url=x]",
        "[private to GM: x]",
        "[a](b)",
        "![a](b)",
        "[a]: b",
    ],
    *[
        "a|b",
        "||a||",
        "|}",
        "{|",
        "!!",
        "`a`",
        "```",
        "`````",
        "~~~~",
        "~~a~~",
        "**a**",
        "_a_",
        "__TOC__",
    ],
    *[
        "@everyone",
        "@here",
        "<@123>",
        "{{a}}",
        "[[a]]",
        "[http://a b]",
        "# a",
        "a #",
        "- a",
        "* a",
        "+ a",
    ],
    *[
        "= a =",
        "=1+1",
        "1. a",
        "> a",
        "---",
        "----",
        "===",
        ": a",
        "    a",
        "\\",
        "\\*",
        "彗星",
        "👩‍🚀",
    ],
    *["a\nb", "a\n===", "a\n\n# b"],
]
odd_texts = st.lists(st.sampled_from([*ODD, *" \n*_`~\\<>[]()#-=+|!:&;a1."]), max_size=6).map(
    "".join
)


def in_every_block(text):
    blocks = [
        Heading(text),
        Paragraph(text),
        Bullets([text]),
        Grid([], [[text]]),
        Grid([text], [["x"]]),
    ]
    return [*blocks, Drawing(text), Code(text), Picture("<svg/>", text)]


def assert_stays_text(text, format):
    plain = "x" if text.isalnum() else "x y"  # on Discord, a code of one word is set inline
    for block, harmless in zip(in_every_block(text), in_every_block(plain), strict=True):
        [shown], [usual] = read([block], format), read([harmless], format)
        assert squeeze(text) in seen([shown])
        assert set(shown.tags) - {"br", "p"} == set(usual.tags) - {"br", "p"}
        assert shown.tags["li"] == usual.tags["li"]
        assert shown.tags["td"] == usual.tags["td"]


@pytest.mark.parametrize("format", FORMATS)
def test_odd_names_stay_text_in_every_block(format):
    for name in ODD:
        assert_stays_text(name, format)


@pytest.mark.parametrize("format", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=50)
@given(text=odd_texts.filter(str.strip))
def test_any_mix_of_markup_stays_text(format, text):
    assert_stays_text(text, format)


@pytest.mark.parametrize("format", FORMATS)
def test_no_control_character_gets_through(format):
    output = render(in_every_block("a\x1b[31m\x00\x08\r\x9b\u202e\udc80b"), format)
    assert output.replace("\n", "").isprintable()
    assert output.count("␛") >= 8


def test_nobody_is_pinged_and_nothing_turns_private():
    assert not re.search(
        "@everyone|@here|<@", render(in_every_block("@everyone @here <@&12>"), "discord")
    )
    assert "[private" not in render(in_every_block("[private to GM: x]"), "rpol")


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_carries_the_same_content_in_order(format):
    words = [f"w{n}w" for n in range(11)]
    document = [Heading(words[0], 1), Paragraph(words[1], "bad"), Bullets(words[2:4])]
    document += [Grid(words[4:6], [words[6:7], ["", words[7]]]), Drawing(words[8]), Code(words[9])]
    assert (
        re.findall(r"w\d+w", seen(read([*document, Picture("<svg/>", words[10])], format))) == words
    )


@pytest.mark.parametrize("format", LIMITS)
def test_a_long_table_splits_between_rows_and_repeats_its_header(format):
    rows = [[f"ship{n}", "a long remark " * 8 + "end"] for n in range(LIMITS[format] // 50)]
    document = [Heading("Fleet"), Grid(["Name", "Remark"], rows)]
    assert_fits(document, format)
    texts = [seen([page]) for page in read(document, format)]
    assert len(texts) > 2
    assert all(re.fullmatch(r"(Fleet)?NameRemark-+ship.*end", text) for text in texts)
    assert re.findall(r"ship\d+", "".join(texts)) == [name for name, _ in rows]
    assert f"\n----- cut here: post 2 of {len(texts)} -----\n" in render(document, format)


@pytest.mark.parametrize("format", LIMITS)
@pytest.mark.parametrize("unit", ["x", "🚀", "`*[/code]</pre> @here "])
def test_one_huge_line_or_cell_fits_and_loses_nothing(format, unit):
    text = unit * (LIMITS[format] // len(unit) + 9)
    for block in in_every_block(text):
        assert_fits([block], format)
        assert squeeze(text) in seen(read([block], format))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 1, 2, 3, 5]), odd_texts, st.integers(1, 300)), max_size=5
    )
)
def test_any_document_fits_discord_and_loses_nothing(recipe):
    document = [in_every_block(text * times)[kind] for kind, text, times in recipe]
    assert_fits(document, "discord")
    assert seen(read(document, "discord")) == squeeze(
        "".join(text * times for _, text, times in recipe)
    )


@pytest.mark.parametrize("format", LIMITS)
@pytest.mark.parametrize(("over", "count"), [(-1, 1), (0, 1), (1, 2)])
def test_a_post_may_be_exactly_as_long_as_the_limit(format, over, count):
    assert len(posts([Paragraph("x" * (LIMITS[format] + over))], format)) == count


@pytest.mark.parametrize("format", FORMATS)
def test_a_code_is_whole_in_one_post_in_even_lines(format):
    line = "SK1:__a__:smile:-" + "x" * 47
    document = [
        Paragraph("y" * (LIMITS.get(format, 500) - 200)),
        Heading("Code"),
        Code(line * 30 + "end"),
    ]
    last = posts(document, format)[-1]
    if format == "discord":
        assert line * 30 + "end" in last.replace("\n", "")
        assert max(map(len, last.splitlines())) == 42
    else:
        assert f"{line}\n" * 30 + "end" in last
    assert "Code" in last


# The smileys that each board is installed with.
SMF = r":) ;) :D ;D >:( :( :o 8) ??? ::) :P :-[ :-X :-\ :-* :'( >:D ^-^ O0 :)) C:-) O:-)"
PHPBB = (
    ":-D :grin: :-) ;-) :-( :-o :eek: :? :-? :???: 8-) :cool: :lol: :x :-P :oops: "
    ":!: :?: :| :mrgreen:"
)
XENFORO = ":mad: :p :rolleyes: o_O O_o o.O (y) (n)"


@pytest.mark.parametrize("smiley", f"{SMF} {PHPBB} {XENFORO}".split())
def test_no_board_finds_a_smiley(smiley):
    for before in ["", "energy ", "(", "end.", "]", ")", "*", ">", ":"]:
        assert smiley not in render([Paragraph(f"{before}{smiley} and")], "bbcode")


@pytest.mark.parametrize(
    "markup",
    [
        "[x]",
        "[o]",
        "[O]",
        "[0]",
        "[+]",
        "[#]",
        "[@]",
        "[hr]",
        "[nobbc]",
        "[glow=red]",
        "[PLAIN]",
        "@Ann",
        "/me waves",
    ],
)
def test_no_board_finds_a_bullet_a_tag_or_a_member(markup):
    assert markup not in render(
        [Heading(markup), Paragraph(f"a\n{markup}"), Bullets([markup])], "bbcode"
    )


def test_bbcode_uses_only_the_tags_that_every_board_reads_alike():
    post = render([Heading("a", 1), Heading("b", 3), *in_every_block("c")], "bbcode")
    assert set(re.findall(r"\[/?([^]]*)\]", post)) == {"b", "i", "u", "list", "*", "code"}


def test_ordinary_text_gets_no_invisible_spaces():
    text = "Hits: 18 (of 28); heads for [10, -4] at 12:30. Why?"
    assert render([Paragraph(text)], "bbcode") == text + "\n"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Mk^2", r"Mk\^2"),
        ("a >!b!< c", r"a >\!b!< c"),
        ("ask u/ann of /r/ships", r"ask u\/ann of /r\/ships"),
        ("[a] (b)", r"[a] \(b)"),
        ("#1 Ship", "&#35;1 Ship"),
        ("a|b c_d_", "a&#124;b c_d&#95;"),
        ("a\n===", "a  \n&#61;=="),
        ("either/or (both)", "either/or (both)"),
    ],
)
def test_what_old_reddit_reads_as_markup_is_escaped(text, written):
    assert render([Paragraph(text)], "markdown") == written + "\n"
    assert_stays_text(text, "markdown")


def test_a_drawing_is_indented_for_old_reddit_and_stays_apart_from_its_neighbours():
    document = [Bullets(["a"]), Drawing("# b\n  c"), Drawing("d")]
    assert "\n\n    # b\n      c\n\n" in render(document, "markdown")
    [page] = read(document, "markdown")
    assert page.tags["pre"] == 2
    assert "# b\n  c" in page.text


def test_a_footer_takes_no_labels_where_a_table_is_too_wide_for_columns():
    headers = ["Side", "Wins", *(f"Figure-number-{number}" for number in range(4))]
    grid = Grid(headers, [["Red", "70%", "1", "2", "3", "4"], ["Draws", "5%"]], has_footer=True)
    post = render([grid], "discord")
    assert "Red\n  Wins: 70%" in post
    assert "Draws\n  5%" in post
    page = render([grid], "html")
    assert 'data-label="Wins">70%' in page
    assert '<td class="number">5%' in page
