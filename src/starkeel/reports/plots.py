"""Distributions and maps, as matplotlib figures. Importing this takes a third of a second."""

import io
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from starkeel.engine.fight import Fight, Mark
from starkeel.engine.odds import Odds
from starkeel.engine.simulate import Rate, Simulation
from starkeel.files.saving import write_file
from starkeel.reports.battles import outcome, title
from starkeel.reports.colors import COLORS, GREY, color
from starkeel.reports.formats import printable

MOST_NAMES = 14


def words(text: str) -> str:
    """A player's text, which matplotlib must not take for mathematics or for a hidden label."""
    plain = " ".join(printable(text).split())[:90].replace("$", r"\$")
    return re.sub("^_", " _", plain)


def panels(heading: str, count: int = 1, size: tuple[float, float] = (9, 4.2)) -> tuple[Figure, Any]:
    figure = Figure(figsize=size, dpi=130, layout="constrained")
    figure.suptitle(words(heading), x=0.01, ha="left", fontweight="bold")
    axes = figure.subplots(1, count, squeeze=False)[0]
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _bars(axes: Any, shares: dict[int, float], label: str) -> None:
    axes.bar(list(shares), list(shares.values()), color=COLORS[0], width=0.85)
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def odds_plot(odds: Odds) -> Figure:
    figure, (exactly, at_least) = panels("{} fires a volley on {}".format(*odds.matchup.names), 2)
    chances = {amount: ways / odds.volley.out_of for amount, ways in odds.volley.ways.items()}
    _bars(exactly, chances, "Exactly this damage")
    tails, left = {}, 1.0
    for amount, chance in chances.items():
        tails[amount], left = left, left - chance
    _bars(at_least, tails, "This damage or more")
    return figure


def simulation_plot(simulation: Simulation) -> Figure:
    figure, (results, lengths) = panels(f"{title(simulation.matchup)}: {simulation.battles:,} battles", 2)
    rates = [Rate.of(count, simulation.battles) for count in (*simulation.wins, simulation.draws)]
    errors = [[max(0, r.share - r.low) for r in rates], [max(0, r.high - r.share) for r in rates]]
    colors = [*map(color, range(len(simulation.wins))), GREY]
    bars = results.barh(range(len(rates)), [rate.share for rate in rates], xerr=errors, color=colors)
    results.bar_label(bars, [f"{rate.share:.1%}" for rate in rates], padding=4)
    results.set_yticks(range(len(rates)), [*(words(name[:30]) for name in simulation.matchup.names), "Draws"])
    results.set(xlim=(0, 1.12), xlabel="Wins, with 95% intervals")
    results.invert_yaxis()
    results.xaxis.set_major_formatter(PercentFormatter(1))
    _bars(
        lengths,
        {n: count / simulation.battles for n, count in enumerate(simulation.tally.lengths) if count},
        "Rounds",
    )
    return figure


def map_plot(frames: Sequence[Sequence[Mark]], sides: Sequence[str], heading: str) -> Figure:
    """Each ship's track, ending in a dot if it fights on, a cross if it was destroyed, and a triangle if it left."""
    figure, (axes,) = panels(heading, size=(9, 4.5))
    tracks: dict[str, list[Mark]] = {}
    for mark in (mark for frame in frames for mark in frame if mark.position and mark.status != "stowed"):
        tracks.setdefault(mark.tag, []).append(mark)
    labelled = set()
    named = sum(not track[-1].auxiliary for track in tracks.values()) <= MOST_NAMES
    for track in tracks.values():
        last = track[-1]
        xs, ys = zip(*(mark.position or (0, 0) for mark in track), strict=True)
        axes.plot(xs, ys, ".-", color=color(last.side), linewidth=1, markersize=3, alpha=0.55)
        marker = {"destroyed": "X", "left": "^"}.get(last.status, "o")
        look = {"markersize": 5 if last.auxiliary else 9, "zorder": 4 if marker == "X" else 3}
        axes.plot(xs[-1], ys[-1], marker=marker, color=color(last.side), markeredgecolor="white", **look)
        late = track[0] not in frames[0]  # it is named where it ends, since craft share the place of their launch
        spot = (xs[-1], ys[-1]) if late else (xs[0], ys[0])
        if named and not last.auxiliary and spot not in labelled:
            labelled.add(spot)
            west = spot[0] < 0
            place = {"xytext": (-6 if west else 6, -9 * late), "ha": "right" if west else "left", "va": "center"}
            axes.annotate(
                words(last.name[:24]), spot, fontsize=8, color=color(last.side), textcoords="offset points", **place
            )
    for side, name in enumerate(sides):
        axes.plot([], [], "o", color=color(side), label=words(name[:30]))
    for status, marker in ("destroyed", "X"), ("left", "^"):
        if any(track[-1].status == status for track in tracks.values()):
            axes.plot([], [], marker, color=GREY, label=status)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.12)
    figure.legend(loc="outside lower center", ncols=6, frameon=False)
    return figure


def fight_plot(fight: Fight) -> Figure:
    """The map where the rules have one; elsewhere, the ships' hulls round by round."""
    names = fight.matchup.names
    heading = outcome(fight.battle, [names[side] for side in fight.winners])
    if any(mark.position for mark in fight.frames[0]):
        return map_plot(fight.frames, names, heading)
    figure, (axes,) = panels(heading)
    for side, name in enumerate(names):
        shares = [hulls[side] for hulls in fight.hulls]
        axes.plot(range(len(shares)), shares, ".-", color=color(side), label=words(name[:30]))
    axes.set(xlabel="Round", ylabel="Hull left", ylim=(0, 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    return figure


def image(figure: Figure, kind: str) -> bytes:
    """PNG or SVG. The same figure gives the same bytes."""
    buffer = io.BytesIO()
    with (
        warnings.catch_warnings(),
        matplotlib.rc_context({"svg.hashsalt": "starkeel", "svg.fonttype": "none"}),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(buffer, format=kind, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def save_plot(figure: Figure, path: Path) -> None:
    write_file(path, image(figure, path.suffix.lower()[1:]))
