"""A ship's drawing: its outline, which turns with it, and its gauges, which do not."""

import math
import re
from typing import NamedTuple

from starkeel.core.battle.markers import Marker
from starkeel.engine.fight import ShipView
from starkeel.reports.board import colors
from starkeel.reports.board.shapes import Shape, shape, text

USUAL_RADIUS = 10
LEAST_RADIUS = 7
GREATEST_RADIUS = 15
GAUGES = 5  # the room that they take around the outline
GAUGE_STEPS = 20  # so that ships which are nearly alike share a drawing
SHIELD_WORDS = ("shield", "barrier", "sink")  # in the label of a fact that is a shield
SOME_OF_ALL = re.compile(r"([\d,]+(?:\.\d+)?) of ([\d,]+(?:\.\d+)?)")

# Each outline points east, and fits a circle of radius 10.
DART = "M10 0L-8 7L-4 0L-8-7Z"
FRIGATE = "M10 0L1 3.5L-5 8L-7 7.5L-5.5 3L-9 2V-2L-5.5-3L-7-7.5L-5-8L1-3.5Z"
CAPITAL = "M10 0L7 2.5L1 3.5L0 6L-7 7L-6 3.5L-9.5 3V-3L-6-3.5L-7-7L0-6L1-3.5L7-2.5Z"
DIAMOND = "M9 0L0 9L-9 0L0-9Z"
CROSS = "M-4-4L4 4M4-4L-4 4"


class Gauge(NamedTuple):
    left: float
    full: float

    @property
    def share(self) -> float:
        """Anything that is left shows, and so does any loss."""
        if self.left <= 0 or self.left >= self.full:
            return float(self.left > 0)
        steps = round(GAUGE_STEPS * self.left / self.full)
        return min(max(steps, 1), GAUGE_STEPS - 1) / GAUGE_STEPS


def read_gauge(fact: str) -> Gauge | None:
    """From a fact such as "1,200 of 1,500"."""
    found = SOME_OF_ALL.match(fact)
    if not found:
        return None
    return Gauge(float(found[1].replace(",", "")), float(found[2].replace(",", "")))


def hull_of(ship: ShipView) -> Gauge | None:
    return read_gauge(ship.facts.get("hull", ""))


def shields_of(ship: ShipView) -> Gauge | None:
    """All of its shields together."""
    gauges = []
    for label, fact in ship.facts.items():
        if any(word in label for word in SHIELD_WORDS) and (gauge := read_gauge(fact)):
            gauges.append(gauge)
    if not gauges:
        return None
    return Gauge(sum(gauge.left for gauge in gauges), sum(gauge.full for gauge in gauges))


def size_of(ship: ShipView, marker: Marker, is_on_own_scale: bool) -> float | None:
    if is_on_own_scale:
        return marker.size
    hull = hull_of(ship)
    return hull.full if hull else None


def radius_for(size: float | None, usual_size: float) -> int:
    """A ship of twice the usual size is drawn a little larger."""
    if not size or size < 0:
        return USUAL_RADIUS
    radius = USUAL_RADIUS + 2.2 * math.log2(size / usual_size)
    return round(min(max(radius, LEAST_RADIUS), GREATEST_RADIUS))


def outline(ship: ShipView, radius: int) -> list[Shape]:
    color = colors.side_color(ship.side)
    if ship.status == "destroyed":
        return [shape("path", d=CROSS, stroke=color, stroke_width=2, opacity=0.6)]
    path = DART if radius < 9 else FRIGATE if radius < 13 else CAPITAL
    if ship.side is None:
        path = DIAMOND
    size = f"scale({radius / 10})"
    if ship.status == "left" or ship.facts.get("cloak") == "up":
        return [shape("path", d=path, transform=size, fill="none", stroke=color, opacity=0.7)]
    return [
        shape("circle", r=radius + 2, fill=color, opacity=0.13),
        shape("path", d=path, transform=size, fill=color, stroke=colors.SKY, stroke_width=0.7),
    ]


def gauges(ship: ShipView, radius: int) -> list[Shape]:
    """Shields are an arc over the ship, and the hull is a bar under it."""
    if ship.status != "fighting":
        return []
    drawn = _hull_bar(hull_of(ship), radius)
    if shields := shields_of(ship):
        drawn += _shield_arc(shields, radius + 3)
    if ship.side is None:
        drawn.append(text("?", 0, 4, colors.SKY, 11, text_anchor="middle", font_weight="bold"))
    return drawn


def _hull_bar(hull: Gauge | None, radius: int) -> list[Shape]:
    """A hull whose strength is not known has a dotted bar."""
    start = f"M{-radius} {radius + 3}h"
    whole = f"{start}{2 * radius}"
    if hull is None:
        return [shape("path", d=whole, stroke=colors.QUIET, stroke_width=2, stroke_dasharray=2)]
    color = colors.SOUND
    if hull.share <= 0.6:
        color = colors.HURT if hull.share > 0.3 else colors.CRIPPLED
    return [
        shape("path", d=whole, stroke=colors.TRACK, stroke_width=3),
        shape("path", d=f"{start}{2 * radius * hull.share:.1f}", stroke=color, stroke_width=3),
    ]


def _shield_arc(shields: Gauge, radius: int) -> list[Shape]:
    """It shrinks from both ends towards the top."""
    arcs = []
    for share, color in ((1.0, colors.TRACK), (shields.share, colors.SHIELD)):
        angle = share * math.radians(115)
        x = radius * math.sin(angle)
        y = -radius * math.cos(angle)
        is_long = int(angle > math.pi / 2)
        path = f"M{-x:.1f} {y:.1f}A{radius} {radius} 0 {is_long} 1 {x:.1f} {y:.1f}"
        arcs.append(shape("path", d=path, fill="none", stroke=color, stroke_width=1.5))
    return arcs


def label_of(ship: ShipView, name: str) -> str:
    """Damage is told in figures where there is no bar to show it."""
    if ship.status == "left":
        return f"{name} (left)"
    damage = ship.facts.get("damage", "0")
    if ship.status == "fighting" and damage != "0" and not hull_of(ship):
        return f"{name} −{damage}"
    return name
