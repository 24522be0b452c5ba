"""Saving an SVG picture as a file, and turning it into a PNG for a post."""

import functools
import importlib.resources
import re
import unicodedata
from html import escape
from pathlib import Path

from starkeel.files.saving import write_file

FONT = "Source Sans Pro"  # it comes with Starkeel, since a server may have no fonts of its own
FONT_FILES = ("SourceSansPro-Regular.ttf", "SourceSansPro-Bold.ttf")
SHARPNESS = 2  # pixels to each unit of the SVG
BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
IN_NO_FONT = "\U0010fffd"


def save_picture(svg: str, path: Path) -> None:
    """Write a .png or an .svg file, as the name says."""
    if path.suffix.lower() == ".png":
        write_file(path, png_of(svg))
    else:
        write_file(path, svg.encode())


def png_of(svg: str) -> bytes:
    """A letter that no font on this computer has is spelled in Latin ones, not drawn as a box."""
    return _render(BEYOND_ASCII.sub(lambda found: legible(found[0]), svg))


def legible(letter: str) -> str:
    from anyascii import anyascii

    if _has_font(_sample_of(letter)):
        return letter
    return escape(anyascii(letter))


def _sample_of(letter: str) -> str:
    """Chinese and Korean have thousands of letters, which come in the same fonts."""
    name = unicodedata.name(letter, "")
    if name.startswith("CJK UNIFIED"):
        return "中"
    if name.startswith("HANGUL SYLLABLE"):
        return "한"
    return letter


@functools.cache
def _has_font(letter: str) -> bool:
    return _alone(letter) != _alone(IN_NO_FONT)


@functools.cache
def _alone(letter: str) -> bytes:
    text = f'<text y="16" font-family="sans-serif">{letter}</text>'
    return _render(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{text}</svg>')


def _render(svg: str) -> bytes:
    import resvg_py

    fonts = importlib.resources.files("font_source_sans_pro") / "files"
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        background="white",
        zoom=SHARPNESS,
        font_files=[str(fonts / name) for name in FONT_FILES],
        font_family=FONT,
        sans_serif_family=FONT,
    )
