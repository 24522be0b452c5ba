"""Pictures of a balance study, drawn from its data."""

from collections.abc import Mapping, Sequence

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from starkeel.core.text.document import Picture
from starkeel.reports.charts.colors import COLORS, GREY
from starkeel.reports.charts.plots import new_figure, plot_text, render_image

LOSES_TO_WINS = LinearSegmentedColormap.from_list("points", [COLORS[1], "white", COLORS[0]])


def _picture(figure: Figure, caption: str) -> Picture:
    return Picture(render_image(figure, "svg").decode(), caption)


def points_plot(
    title: str, names: Sequence[str], points: Sequence[Sequence[float]], weights: Sequence[float]
) -> Picture:
    """Show who beats whom in a pool, beside each design's weight in the mix."""
    figure, (grid, mix) = new_figure(f"{title}: who beats whom", 2, (9, 1.4 + 0.4 * len(names)))
    positions = range(len(names))

    # The points, as a coloured table.
    grid.imshow(points, cmap=LOSES_TO_WINS, vmin=0, vmax=1, aspect="auto")
    for row, values in enumerate(points):
        for column, value in enumerate(values):
            ink = "white" if abs(value - 0.5) > 0.35 else "black"
            label = f"{100 * value:.0f}"
            grid.text(column, row, label, ha="center", va="center", fontsize=9, color=ink)
    grid.set_xticks(positions, names)
    grid.set_xlabel("Points of the row against the column, per cent")

    # The mix, as bars.
    bars = mix.barh(positions, weights, color=COLORS[0])
    mix.bar_label(bars, [f"{weight:.0%}" for weight in weights], padding=3)
    mix.set(xlim=(0, 1.12), ylim=grid.get_ylim(), xlabel="Share of the mix")
    mix.xaxis.set_major_formatter(PercentFormatter(1))

    for axes in grid, mix:
        axes.set_yticks(positions, names)
    caption = f"{title}: each design's points against the others, where a draw is half a win."
    return _picture(figure, caption)


def shares_plot(
    parts: Sequence[str], before: Mapping[str, float], after: Mapping[str, float] | None = None
) -> Picture:
    heading = "Share of the mix that carries each part"
    row_height = 0.42 if after else 0.28
    figure, (axes,) = new_figure(heading, size=(9, 1.3 + row_height * len(parts)))

    def draw(shares: Mapping[str, float], color: str, label: str = "", shift: float = 0) -> None:
        values = [shares[part] for part in parts]
        positions = [index + shift for index in range(len(parts))]
        bars = axes.barh(positions, values, 0.4 if after else 0.8, color=color, label=label)
        axes.bar_label(bars, [f"{value:.0%}" for value in values], padding=3, fontsize=8)

    caption = f"{heading}, on average over the budgets"
    if after:
        draw(before, GREY, "Before", -0.2)
        draw(after, COLORS[0], "After", 0.2)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
        caption += ", before and after"
    else:
        draw(before, COLORS[0])
    axes.set_yticks(range(len(parts)), [plot_text(part[:40]) for part in parts])
    axes.set(xlim=(0, 1.08), ylim=(len(parts) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _picture(figure, f"{caption}.")
