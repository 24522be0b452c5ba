"""Drawings as plain data, which become SVG here and elements of a page in `board/shapes.js`."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple

from starkeel.reports.formats import printable

Point = tuple[float, float]


class Shape(NamedTuple):
    """An SVG element. It holds either other shapes or some text."""

    tag: str
    attributes: Mapping[str, str | float]
    inside: "tuple[Shape, ...] | str" = ()


def shape(tag: str, *inside: Shape, **attributes: str | float) -> Shape:
    """An attribute such as stroke-width is given as stroke_width."""
    plain = {}
    for name, value in attributes.items():
        plain[name.replace("_", "-")] = round(value, 2) if isinstance(value, float) else value
    return Shape(tag, plain, inside)


def text(words: str, x: float, y: float, fill: str, size: float, **more: str | float) -> Shape:
    blank = shape("text", x=x, y=y, fill=fill, font_size=size, **more)
    return blank._replace(inside=one_line(words))


def line(start: Point, end: Point, stroke: str, **more: str | float) -> Shape:
    return shape("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], stroke=stroke, **more)


def one_line(words: str) -> str:
    return " ".join(printable(words).split())


def to_svg(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(drawn: Shape) -> str:
    attributes = [f' {name}="{escape(str(value))}"' for name, value in drawn.attributes.items()]
    inside = escape(drawn.inside) if isinstance(drawn.inside, str) else to_svg(drawn.inside)
    opening = drawn.tag + "".join(attributes)
    return f"<{opening}>{inside}</{drawn.tag}>" if inside else f"<{opening}/>"
