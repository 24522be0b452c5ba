"""Pictures of a balance study, drawn from its data."""

from collections.abc import Mapping, Sequence

from starkeel.core.text.document import Picture
from starkeel.reports.charts.colors import COLORS, GREY
from starkeel.reports.charts.drawing import chart_svg
from starkeel.reports.charts.panels import Bar, Bars, HeatTable


def points_plot(
    title: str, names: Sequence[str], points: Sequence[Sequence[float]], weights: Sequence[float]
) -> Picture:
    """Show who beats whom in a pool, above each design's weight in the mix."""
    table = HeatTable("Score of the row against the column, per cent", names, points)
    mix = Bars("Share of the mix", list(map(Bar, names, weights)))
    caption = f"{title}: each build's score against the others, where a draw is half a win."
    return Picture(chart_svg(f"{title}: who beats whom", table, mix), caption)


def shares_plot(
    parts: Sequence[str], before: Mapping[str, float], after: Mapping[str, float] | None = None
) -> Picture:
    heading = "How many of the best builds have each part"
    bars = []
    for part in parts:
        bars.append(Bar(part, before[part], GREY if after else COLORS[0]))
        if after:
            bars.append(Bar("", after[part]))
    legend = [("Before", GREY), ("After", COLORS[0])] if after else []
    return Picture(
        chart_svg(heading, Bars("On average over the kinds of battle", bars, legend)), heading
    )
