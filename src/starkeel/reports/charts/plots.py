"""The chart of each kind of result, as SVG."""

from starkeel.engine.fight import Fight
from starkeel.engine.odds import Odds
from starkeel.engine.simulate import Simulation, WinRate
from starkeel.reports.battles.fights import describe_ending
from starkeel.reports.battles.matchups import matchup_title
from starkeel.reports.charts.colors import GREY, color
from starkeel.reports.charts.drawing import chart_svg
from starkeel.reports.charts.panels import Bar, Bars, Histogram, Line, Lines
from starkeel.reports.charts.tracks import Tracks


def odds_plot(odds: Odds) -> str:
    exactly = {}
    at_least = {}
    ways_left = odds.volley.out_of
    for damage, ways in odds.volley.ways.items():
        exactly[damage] = ways / odds.volley.out_of
        at_least[damage] = ways_left / odds.volley.out_of
        ways_left -= ways
    attacker, target = odds.matchup.names
    return chart_svg(
        f"{attacker} fires a volley on {target}",
        Histogram("The chance of exactly this damage", exactly),
        Histogram("The chance of this damage or more", at_least),
    )


def simulation_plot(simulation: Simulation, win_ranges: list[tuple[float, float]] | None) -> str:
    """Where no plan settles, each side's `win_ranges` are drawn in place of the intervals."""

    def bar(name: str, count: int, ink: str) -> Bar:
        rate = WinRate.of(count, simulation.battles)
        return Bar(name, rate.share, ink, (rate.low, rate.high))

    bars = []
    for side, name in enumerate(simulation.matchup.names):
        bars.append(bar(name, simulation.wins[side], color(side)))
    bars.append(bar("Draws", simulation.draws, GREY))
    title = "Wins, with 95% intervals"
    if win_ranges:
        title = "Wins, with their range under other plans"
        spans = zip(bars, [*win_ranges, None], strict=True)
        bars = [each._replace(interval=span) for each, span in spans]

    lengths = {}
    for rounds, count in enumerate(simulation.tally.lengths):
        if count:
            lengths[rounds] = count / simulation.battles

    return chart_svg(
        f"{matchup_title(simulation.matchup)}: {simulation.battles:,} battles",
        Bars(title, bars, decimals=1),
        Histogram("How many rounds the battles lasted", lengths),
    )


def fight_plot(fight: Fight) -> str:
    """The sides' hulls round by round, under the map where the rules have one."""
    names = fight.matchup.names
    heading = describe_ending(fight.battle, [names[side] for side in fight.winners])
    lines = []
    for side, name in enumerate(names):
        lines.append(Line(name, [hulls[side] for hulls in fight.hulls], color(side)))
    hulls = Lines("Hull left after each round", lines)
    if any(ship.position for ship in fight.frames[0]):
        return chart_svg(heading, Tracks(fight.frames), hulls)
    return chart_svg(heading, hulls)
