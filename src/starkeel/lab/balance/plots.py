"""Pictures of a balance study."""

from collections.abc import Sequence

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from starkeel.core.text.document import Picture
from starkeel.lab.balance.pools import Arena, mean_share
from starkeel.reports.charts.colors import COLORS, GREY
from starkeel.reports.charts.plots import new_figure, plot_text, render_image

LOSES_TO_WINS = LinearSegmentedColormap.from_list("points", [COLORS[1], "white", COLORS[0]])


def _picture(figure: Figure, caption: str) -> Picture:
    return Picture(render_image(figure, "svg").decode(), caption)


def who_beats_whom(arena: Arena, places: Sequence[int], names: Sequence[str]) -> Picture:
    figure, (grid, mix) = new_figure(
        f"{arena.title}: who beats whom", 2, (9, 1.4 + 0.4 * len(places))
    )
    points = [[arena.points(own, foe) for foe in places] for own in places]
    grid.imshow(points, cmap=LOSES_TO_WINS, vmin=0, vmax=1, aspect="auto")
    for row, line in enumerate(points):
        for column, value in enumerate(line):
            ink = "white" if abs(value - 0.5) > 0.35 else "black"
            grid.text(
                column, row, f"{100 * value:.0f}", ha="center", va="center", fontsize=9, color=ink
            )
    grid.set_xticks(range(len(names)), names)
    grid.set_xlabel("Points of the row against the column, per cent")
    weights = [arena.mix.get(place, 0) for place in places]
    mix.bar_label(
        mix.barh(range(len(names)), weights, color=COLORS[0]),
        [f"{w:.0%}" for w in weights],
        padding=3,
    )
    mix.set(xlim=(0, 1.12), ylim=grid.get_ylim(), xlabel="Share of the mix")
    mix.xaxis.set_major_formatter(PercentFormatter(1))
    for axes in grid, mix:
        axes.set_yticks(range(len(names)), names)
    return _picture(
        figure,
        f"{arena.title}: each design's points against the others, where a draw is half a win.",
    )


def shares(parts: Sequence[str], before: Sequence[Arena], after: Sequence[Arena] = ()) -> Picture:
    heading = "Share of the mix that carries each part"
    figure, (axes,) = new_figure(heading, size=(9, 1.3 + (0.42 if after else 0.28) * len(parts)))
    series = (
        [(before, GREY, "Before", -0.2), (after, COLORS[0], "After", 0.2)]
        if after
        else [(before, COLORS[0], "", 0)]
    )
    for arenas, color, label, shift in series:
        values = [mean_share(arenas, part) for part in parts]
        bars = axes.barh(
            [at + shift for at in range(len(parts))],
            values,
            0.8 / len(series),
            color=color,
            label=label,
        )
        axes.bar_label(bars, [f"{value:.0%}" for value in values], padding=3, fontsize=8)
    axes.set_yticks(range(len(parts)), [plot_text(part[:40]) for part in parts])
    axes.set(xlim=(0, 1.08), ylim=(len(parts) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if after:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return _picture(
        figure, f"{heading}, on average over the budgets{', before and after' * bool(after)}."
    )
