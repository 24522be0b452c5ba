"""What a reader sees once the text is posted. Each format is read back without Starkeel's help."""

import html
import re
from collections import Counter
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from starkeel.core.document import Bullets, Code, Drawing, Grid, Heading, Paragraph, Picture
from starkeel.reports.formats import FORMATS, fragment, posts, render

LIMITS = {"discord": 2_000, "bbcode": 60_000, "rpol": 51_200}
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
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
    *["[/code]", "[CODE]", "[b]x[/b]", "[*]", "[url=x]", "[private to GM: x]", "[a](b)", "![a](b)", "[a]: b"],
    *["a|b", "||a||", "|}", "{|", "!!", "`a`", "```", "`````", "~~~~", "~~a~~", "**a**", "_a_", "__TOC__"],
    *["@everyone", "@here", "<@123>", "{{a}}", "[[a]]", "[http://a b]", "# a", "a #", "- a", "* a", "+ a"],
    *["= a =", "=1+1", "1. a", "> a", "---", "----", "===", ": a", "    a", "\\", "\\*", "彗星", "👩‍🚀"],
    *["a\nb", "a\n===", "a\n\n# b"],
]
odd_texts = st.lists(st.sampled_from([*ODD, *" \n*_`~\\<>[]()#-=+|!:&;a1."]), max_size=6).map("".join)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags, self.open = "", Counter(), []
        self.feed(source)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        if tag not in ("br", "img"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert tag == "br" or self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


def bbcode_as_html(post):
    parts = re.split(r"(?is)\[code\](.*?)\[/code\]", html.escape(post))
    tag = r"(?i)\[(/?)(b|size|list|code|url)(?:=[^\]]*)?\]"
    parts[::2] = [re.sub(tag, r"<\1\2>", part).replace("[*]", "<li></li>") for part in parts[::2]]
    parts[1::2] = [f"<pre>{part}</pre>" for part in parts[1::2]]
    return "".join(parts)


def wiki_as_html(post):
    parts = re.split(r"(?s)(<pre>.*?</pre>)", post)
    for index in range(0, len(parts), 2):
        text = re.sub(r"(?m)^(=+) (.*) \1$", r"<h>\2</h>", parts[index])
        text = re.sub(r'(?m)^(\{\| .*|\|[-}]$|[*|!]( style="[^"]*" \|)?( |$))', "<br>", text)
        assert not re.search(r"(?m)^[*#:;= ]|^----|\{\{|\[\[|\[http:|''|~~~|__|!!|\|", text)
        parts[index] = text
    return "".join(parts)


def read(document, format):
    """Each post as the page that its forum would show."""
    if format == "html":
        return [Page(fragment(document))]
    as_html = {
        "text": html.escape,
        "markdown": MARKDOWN.render,
        "discord": MARKDOWN.render,
        "bbcode": bbcode_as_html,
        "rpol": str,
        "wiki": wiki_as_html,
    }[format]
    return [Page(as_html(post)) for post in posts(document, format)]


def seen(pages):
    return squeeze("".join(page.text for page in pages))


def squeeze(text):
    return re.sub(r"[\s\u200b•]", "", text)


def in_every_block(text):
    blocks = [Heading(text), Paragraph(text), Bullets([text]), Grid([], [[text]]), Grid([text], [["x"]])]
    return [*blocks, Drawing(text), Code(text), Picture("<svg/>", text)]


def assert_stays_text(text, format):
    for block, harmless in zip(in_every_block(text), in_every_block("x"), strict=True):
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
    assert not re.search("@everyone|@here|<@", render(in_every_block("@everyone @here <@&12>"), "discord"))
    assert "[private" not in render(in_every_block("[private to GM: x]"), "rpol")


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_carries_the_same_content_in_order(format):
    words = [f"w{n}w" for n in range(11)]
    document = [Heading(words[0], 1), Paragraph(words[1], "bad"), Bullets(words[2:4])]
    document += [Grid(words[4:6], [words[6:7], ["", words[7]]]), Drawing(words[8]), Code(words[9])]
    assert re.findall(r"w\d+w", seen(read([*document, Picture("<svg/>", words[10])], format))) == words


def assert_fits(document, format):
    for post in posts(document, format):
        assert post.strip()
        assert len(post.encode("utf-16-le")) // 2 <= LIMITS[format]
        assert format != "discord" or post.count("```") % 2 == 0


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
@given(st.lists(st.tuples(st.sampled_from([0, 1, 2, 3, 5]), odd_texts, st.integers(1, 300)), max_size=5))
def test_any_document_fits_discord_and_loses_nothing(recipe):
    document = [in_every_block(text * times)[kind] for kind, text, times in recipe]
    assert_fits(document, "discord")
    assert seen(read(document, "discord")) == squeeze("".join(text * times for _, text, times in recipe))


@pytest.mark.parametrize("format", LIMITS)
@pytest.mark.parametrize(("over", "count"), [(-1, 1), (0, 1), (1, 2)])
def test_a_post_may_be_exactly_as_long_as_the_limit(format, over, count):
    assert len(posts([Paragraph("x" * (LIMITS[format] + over))], format)) == count


@pytest.mark.parametrize("format", FORMATS)
def test_a_code_is_whole_in_one_post_in_lines_of_64(format):
    line = "SK1:__a__:smile:-" + "x" * 47
    document = [Paragraph("y" * (LIMITS.get(format, 500) - 200)), Heading("Code"), Code(line * 30 + "end")]
    last = posts(document, format)[-1]
    assert f"{line}\n" * 30 + "end" in last
    assert "Code" in last
