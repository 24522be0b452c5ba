"""Distributions and maps, as matplotlib figures. Importing this takes a third of a second."""

import io
import itertools
import math
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from starkeel.engine.fight import Fight, ShipView
from starkeel.engine.odds import Odds
from starkeel.engine.simulate import Simulation, WinRate
from starkeel.files.saving import write_file
from starkeel.reports.battles.fights import describe_ending
from starkeel.reports.battles.matchups import matchup_title
from starkeel.reports.charts.colors import COLORS, GREY, color
from starkeel.reports.charts.fonts import make_legible
from starkeel.reports.formats import printable

MOST_NAMES = 14
ENDS = {"destroyed": "X", "left": "^"}
MOST_BARS = 150  # more would be thinner than a line, and slow to draw


def plot_text(text: str) -> str:
    """A player's text, which matplotlib must not take for mathematics or for a hidden label."""
    plain = " ".join(printable(text).split())[:90].replace("$", r"\$")
    return re.sub("^_", " _", plain)


def new_figure(
    heading: str, count: int = 1, size: tuple[float, float] = (9, 4.2)
) -> tuple[Figure, Any]:
    figure = Figure(figsize=size, dpi=130, layout="constrained")
    figure.suptitle(plot_text(heading), x=0.01, ha="left", fontweight="bold")
    axes = figure.subplots(1, count, squeeze=False)[0]
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _bars(axes: Any, shares: dict[int, float], label: str) -> None:
    if max(shares, default=0) - min(shares, default=0) <= MOST_BARS:
        axes.bar(list(shares), list(shares.values()), color=COLORS[0], width=0.85)
    else:
        axes.vlines(list(shares), 0, list(shares.values()), color=COLORS[0])
        axes.set_ylim(bottom=0)
    if len(shares) == 1:  # a lone bar would fill the panel
        axes.set_xlim(min(shares) - 0.6, min(shares) + 5)
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def odds_plot(odds: Odds) -> Figure:
    figure, (exactly, at_least) = new_figure(
        "{} fires a volley on {}".format(*odds.matchup.names), 2
    )
    chances = {amount: ways / odds.volley.out_of for amount, ways in odds.volley.ways.items()}
    _bars(exactly, chances, "Exactly this damage")
    tails = {}
    left = 1.0
    for amount, chance in chances.items():
        tails[amount], left = left, left - chance
    _bars(at_least, tails, "This damage or more")
    return figure


def simulation_plot(simulation: Simulation) -> Figure:
    figure, (results, lengths) = new_figure(
        f"{matchup_title(simulation.matchup)}: {simulation.battles:,} battles", 2
    )
    rates = [
        WinRate.of(count, simulation.battles) for count in (*simulation.wins, simulation.draws)
    ]
    errors = [[max(0, r.share - r.low) for r in rates], [max(0, r.high - r.share) for r in rates]]
    colors = [*map(color, range(len(simulation.wins))), GREY]
    bars = results.barh(
        range(len(rates)), [rate.share for rate in rates], xerr=errors, color=colors
    )
    results.bar_label(bars, [f"{rate.share:.1%}" for rate in rates], padding=4)
    results.set_yticks(
        range(len(rates)), [*(plot_text(name[:30]) for name in simulation.matchup.names), "Draws"]
    )
    results.set(xlim=(0, 1.12), xlabel="Wins, with 95% intervals")
    results.invert_yaxis()
    results.xaxis.set_major_formatter(PercentFormatter(1))
    shares = {
        rounds: count / simulation.battles
        for rounds, count in enumerate(simulation.tally.lengths)
        if count
    }
    _bars(lengths, shares, "Rounds")
    return figure


def map_plot(frames: Sequence[Sequence[ShipView]], sides: Sequence[str], heading: str) -> Figure:
    figure, (axes,) = new_figure(heading, size=(9, 4.5))
    _draw_map(axes, frames, sides)
    return figure


def _draw_map(axes: Any, frames: Sequence[Sequence[ShipView]], sides: Sequence[str]) -> None:
    """Each ship's track, ending in a dot if it fights on, a cross if it was destroyed, and a
    triangle if it left.
    """
    by_tag: dict[str, list[ShipView]] = {}
    for ship in (
        ship for frame in frames for ship in frame if ship.position and ship.status != "stowed"
    ):
        by_tag.setdefault(ship.tag, []).append(ship)
    tracks = list(by_tag.values())
    _draw_tracks(axes, tracks)
    _draw_ends(axes, [track[-1] for track in tracks])
    ships = [track for track in tracks if not track[-1].auxiliary]
    if 0 < len(ships) <= MOST_NAMES:
        _name_tracks(axes, ships, frames[0])
    for side, name in enumerate(sides):
        axes.plot([], [], "o", color=color(side), label=plot_text(name[:30]))
    for status, marker in ENDS.items():
        if any(track[-1].status == status for track in tracks):
            axes.plot([], [], marker, color=GREY, label=status)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.12)
    axes.figure.legend(loc="outside lower center", ncols=6, frameon=False)


def _spot(ship: ShipView) -> tuple[int, int]:
    return ship.position or (0, 0)


def _draw_tracks(axes: Any, tracks: Sequence[Sequence[ShipView]]) -> None:
    """One line for each side, broken between its ships: a line for each ship takes seconds in a
    large battle.
    """
    lines: dict[int | None, list[tuple[float, float]]] = {}
    for track in tracks:
        moves = [spot for spot, _ in itertools.groupby(map(_spot, track))]
        lines.setdefault(track[-1].side, []).extend([*moves, (math.nan, math.nan)])
    for side, spots in lines.items():
        axes.plot(
            *zip(*spots, strict=True),
            ".-",
            color=color(side),
            linewidth=1,
            markersize=3,
            alpha=0.55,
        )


def _draw_ends(axes: Any, ships: Sequence[ShipView]) -> None:
    alike: dict[tuple[int | None, str, bool], list[tuple[int, int]]] = {}
    for ship in ships:
        alike.setdefault((ship.side, ENDS.get(ship.status, "o"), ship.auxiliary), []).append(
            _spot(ship)
        )
    for (side, marker, small), spots in alike.items():
        look = {
            "markersize": 5 if small else 9,
            "zorder": 4 if marker == "X" else 3,
            "markeredgecolor": "white",
        }
        axes.plot(*zip(*spots, strict=True), marker, color=color(side), **look)


def _name_tracks(
    axes: Any, tracks: Sequence[Sequence[ShipView]], opening: Sequence[ShipView]
) -> None:
    """Name a ship where it began. Craft are launched together, so name them where they end."""
    taken = set()
    for track in tracks:
        came_late = track[0] not in opening
        last = track[-1]
        spot = _spot(last if came_late else track[0])
        if spot in taken:
            continue
        taken.add(spot)
        is_west = spot[0] < 0
        axes.annotate(
            plot_text(last.name[:24]),
            spot,
            fontsize=8,
            color=color(last.side),
            textcoords="offset points",
            xytext=(-6 if is_west else 6, -9 if came_late else 0),
            ha="right" if is_west else "left",
            va="center",
        )


def fight_plot(fight: Fight) -> Figure:
    """The sides' hulls round by round, beside the map where the rules have one."""
    names = fight.matchup.names
    heading = describe_ending(fight.battle, [names[side] for side in fight.winners])
    if any(ship.position for ship in fight.frames[0]):
        figure, (chart, hulls) = new_figure(heading, 2, size=(11, 4.5))
        _draw_map(chart, fight.frames, names)
        chart.margins(0.22)  # room for the names
        _draw_hulls(hulls, fight)
    else:
        figure, (hulls,) = new_figure(heading)
        _draw_hulls(hulls, fight)
        hulls.legend(frameon=False)
    return figure


def _draw_hulls(axes: Any, fight: Fight) -> None:
    for side, name in enumerate(fight.matchup.names):
        shares = [hulls[side] for hulls in fight.hulls]
        axes.plot(range(len(shares)), shares, ".-", color=color(side), label=plot_text(name[:30]))
    axes.set(xlabel="Round", ylabel="Hull left", ylim=(0, 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def render_image(figure: Figure, kind: str, caption: str = "") -> bytes:
    """PNG or SVG. The same figure gives the same bytes.

    An SVG's text stays text. In a page, the browser draws it as it does the page's own names.
    """
    buffer = io.BytesIO()
    with (
        warnings.catch_warnings(),
        matplotlib.rc_context({"svg.hashsalt": "starkeel", "svg.fonttype": "none"}),
    ):
        if kind == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        metadata = {"Date": None, "Title": caption} if caption else {"Date": None}
        figure.savefig(buffer, format=kind, metadata=metadata)
    return buffer.getvalue()


def save_plot(figure: Figure, path: Path) -> None:
    """The file's title keeps the names that this computer has no font for."""
    respelled = make_legible(figure)
    write_file(path, render_image(figure, path.suffix.lower()[1:], "; ".join(respelled)))
