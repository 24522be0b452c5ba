import warnings

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.font_manager import fontManager

from starkeel.reports.plots import image, panels

NAME = "北京"


@pytest.fixture(autouse=True)
def only_matplotlibs_own_fonts(monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", [font for font in fontManager.ttflist if "mpl-data" in font.fname])


def install_font(path, letters):
    """One that draws each of these letters as a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): "triangle" for letter in letters})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    builder.setupOS2(usWeightClass=400)
    builder.setupPost()
    builder.save(path)
    fontManager.addfont(path)


def drawn(name, kind, caplog):
    """The picture, and its heading, tick and legend. matplotlib warns of each box that it draws."""
    figure, (axes, _) = panels(f"{name} wins", 2)
    axes.barh([0], [1], label=name)
    axes.set_yticks([0], [name])
    legend = axes.legend()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        picture = image(figure, kind)
    assert caplog.messages == []
    return picture, [figure.get_suptitle(), axes.get_yticklabels()[0].get_text(), legend.get_texts()[0].get_text()]


def test_a_png_uses_an_installed_font_that_has_the_letters(tmp_path, caplog):
    install_font(tmp_path / "triangles.ttf", NAME)
    assert drawn(NAME, "png", caplog)[1] == [f"{NAME} wins", NAME, NAME]


def test_without_one_a_png_spells_the_name_in_latin_letters(caplog):
    assert drawn(f"Zoë {NAME}", "png", caplog)[1] == ["Zoë BeiJing wins", "Zoë BeiJing", "Zoë BeiJing"]


def test_an_svg_keeps_the_name_as_text(caplog):
    assert drawn(NAME, "svg", caplog)[0].decode().count(NAME) == 3


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("name", ["艦" * 30, "한국 ヤマト", "ไทย हिन्दी", "🚀\u200d🔥", "𝖠 ⌘ ＄1＄"])
def test_no_name_gets_a_box_or_a_warning(name, kind, caplog):
    assert drawn(name, kind, caplog)[0]
