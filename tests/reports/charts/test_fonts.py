import warnings

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.font_manager import fontManager

from starkeel.reports.charts.plots import new_figure, render_image, save_plot

NAME = "北京"


@pytest.fixture(autouse=True)
def only_matplotlibs_own_fonts(monkeypatch):
    monkeypatch.setattr(
        fontManager, "ttflist", [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    )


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


def drawn(name, file, caplog):
    """The picture, and its heading, tick and legend. matplotlib warns of each box that it draws."""
    figure, (axes, _) = new_figure(f"{name} wins", 2)
    axes.barh([0], [1], label=name)
    axes.set_yticks([0], [name])
    legend = axes.legend()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        save_plot(figure, file)
    assert caplog.messages == []
    return file.read_bytes(), [
        figure.get_suptitle(),
        axes.get_yticklabels()[0].get_text(),
        legend.get_texts()[0].get_text(),
    ]


@pytest.fixture(params=["png", "svg"])
def file(request, tmp_path):
    return tmp_path / f"plot.{request.param}"


def test_a_plot_uses_an_installed_font_that_has_the_letters(file, tmp_path, caplog):
    install_font(tmp_path / "triangles.ttf", NAME)
    assert drawn(NAME, file, caplog)[1] == [f"{NAME} wins", NAME, NAME]


def test_without_one_it_spells_the_name_in_latin_letters(file, caplog):
    assert drawn(f"Zoë {NAME}", file, caplog)[1] == [
        "Zoë BeiJing wins",
        "Zoë BeiJing",
        "Zoë BeiJing",
    ]


def test_a_saved_svg_keeps_the_true_name_in_its_title(tmp_path, caplog):
    assert (
        f"<title>{NAME}; {NAME} wins</title>"
        in drawn(NAME, tmp_path / "plot.svg", caplog)[0].decode()
    )


@pytest.mark.filterwarnings("error")
def test_a_picture_for_a_page_leaves_the_name_to_the_browser():
    figure, _ = new_figure(NAME)
    assert f">{NAME}</text>" in render_image(figure, "svg").decode()


@pytest.mark.parametrize("name", ["艦" * 30, "한국 ヤマト", "ไทย हिन्दी", "🚀\u200d🔥", "𝖠 ⌘ ＄1＄"])
def test_no_name_gets_a_box_or_a_warning(name, file, caplog):
    assert drawn(name, file, caplog)[0]
