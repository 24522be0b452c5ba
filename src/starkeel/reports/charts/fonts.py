"""Drawing names that matplotlib's own font has no letters for, such as Chinese ones."""

import itertools
from collections.abc import Collection

from anyascii import anyascii
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

from starkeel.core.text.words import fold

BOXES = "lastresort"  # in the name of a font that has a box for every character
LONGEST_SPELLING = 30  # one Chinese character may take five Latin ones


def make_legible(figure: Figure) -> list[str]:
    """Add this computer's fonts that have the missing letters, and spell any others in Latin ones.

    Returns the texts that were spelled so, as they were before.
    """
    texts = figure.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text()} - {"\n"}
    plain = _drawn_by(FontProperties(weight="normal"), letters)
    bold = _drawn_by(FontProperties(weight="bold"), letters)
    missing = letters - (plain & bold)
    if not missing:
        return []

    families, missing = _families_for(missing)
    respelled = {text.get_text() for text in texts if missing.intersection(text.get_text())}
    for axis in figure.findobj(Axis):  # it would write its labels afresh as it is drawn
        labels = [label.get_text() for label in axis.get_ticklabels()]
        if missing.intersection("".join(labels)):
            axis.set_ticks(
                axis.get_ticklocs(), [_spell_in_latin(label, missing) for label in labels]
            )
    for text in texts:
        if not text.get_text().isascii():
            text.set_text(_spell_in_latin(text.get_text(), missing))
            text.set_fontfamily([*text.get_fontfamily(), *families])
            if families:
                text.set_fontweight("normal")  # few such fonts have a bold
    return sorted(respelled)


def _families_for(letters: set[str]) -> tuple[list[str], set[str]]:
    """Installed fonts that draw some of these letters, and the letters that none of them draws."""
    upright = (
        font
        for font in fontManager.ttflist
        if font.style == "normal" and font.weight in (400, "normal")
    )
    drawn: dict[str, set[str]] = {}
    for font in sorted(upright, key=lambda font: font.name):
        if font.name not in drawn and BOXES not in fold(font.name):
            drawn[font.name] = _drawn_by(FontProperties(family=[font.name]), letters)

    families = []
    for family in sorted(drawn, key=lambda name: -len(drawn[name])):
        if letters & drawn[family]:
            families.append(family)
            letters = letters - drawn[family]
    return families, letters


def _drawn_by(wanted: FontProperties, letters: Collection[str]) -> set[str]:
    font = get_font(findfont(wanted))
    return {letter for letter in letters if font.get_char_index(ord(letter))}


def _spell_in_latin(text: str, missing: set[str]) -> str:
    parts = []
    for is_missing, letters in itertools.groupby(text, missing.__contains__):
        part = "".join(letters)
        if is_missing:
            latin = anyascii(part).replace("$", "")  # which would start mathematics
            part = latin if len(latin) <= LONGEST_SPELLING else f"{latin[:LONGEST_SPELLING]}…"
        parts.append(part)
    return "".join(parts)
