"""Print the speed table: `python benchmarks/speed.py [--loops] [RULESET...]`. It needs gcc, for
limit.c.
"""

import compileall
import itertools
import platform
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from campaigning import turn_seconds
from measure import best, command, limit, megabytes, pace, starkeel
from random_fleets import random_designs, random_matchups
from refereeing import round_seconds

import starkeel as api
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Grid, Paragraph
from starkeel.engine.matchup import Matchup
from starkeel.reports.formats import render

SHARES = {"proposed": 0.55, "loe": 0.55, "sphere": 0.35, "guide": 0.15, "starships": 0.15}
RANDOM_BATTLES = (  # with the ships and the classes on each side
    ("Share in a duel of random designs", 1, 1),
    ("Share at 20 v 20 of random designs", 20, 1),
    ("Share at 20 v 20, of four random classes a side", 20, 4),
)
Figure = tuple[str, str, str]  # what, its target, and what was measured


def demo_pair(name: str) -> list[str]:
    return [f"{name}:{example}" for example in api.ruleset(name).demo]


def commands(name: str, folder: Path) -> Iterator[Figure]:
    pair = demo_pair(name)
    yield "--help", "0.3 s", f"{command('--help'):.2f} s"
    yield "parts", "0.3 s", f"{command('parts', name):.2f} s"
    for verb in ("check", "sheet"):
        yield verb, "0.3 s", f"{command(verb, pair[0]):.2f} s"
    yield "odds", "0.5 s", f"{command('odds', *pair):.2f} s"
    yield "battle resolve, 40 ships", "0.5 s", f"{round_seconds(name, folder):.2f} s"
    yield "simulate, 100,000 duels", "0.6 s", f"{command('simulate', *pair):.2f} s"
    sizes = [megabytes("simulate", *pair, "--battles", battles) for battles in (100_000, 1_000_000)]
    yield "Memory, 100,000 and 1,000,000 duels", "300 MB", "{:.0f}, {:.0f} MB".format(*sizes)
    cold = best(
        lambda: starkeel("simulate", *pair, "--battles", 1, STARKEEL_CACHE=str(folder / name)), 1
    )
    yield "First compile", "20 s", f"{cold:.1f} s"
    battles = int(pace(Matchup([api.load(example) for example in pair]))["battles"])
    one = best(lambda: api.simulate(*pair, battles=battles, seed=1, tactics="usual", workers=1))
    two = best(lambda: api.simulate(*pair, battles=battles, seed=1, tactics="usual", workers=2))
    yield "Two workers against one", "1.8 ×", f"{one / two:.2f} ×"


def loops(name: str, attacks_in_c: float) -> Iterator[Figure]:
    designs = [api.design(example) for example in demo_pair(name)]
    duel = Matchup(designs)
    fleets = Matchup([api.Fleet.of(design, 20) for design in designs])
    armadas = Matchup([api.Fleet.of(design, 200) for design in designs])
    small = pace(duel)
    large = pace(fleets)
    yield "Duels a second, one core", "", f"{small['battles']:,.0f}"
    yield (
        "Compiled against plain",
        "100 ×",
        f"{small['battles'] / pace(duel, plain=True)['battles']:,.0f} ×",
    )
    yield (
        "A round of 400 ships against 40",
        "15 × at most",
        f"{large['rounds'] / pace(armadas)['rounds']:.1f} ×",
    )
    yield "Share of limit.c: the goal", "", f"{SHARES[name]:.2f}"
    yield "Share in a duel", "", f"{small['attacks'] / attacks_in_c:.2f}"
    yield "Share at 20 v 20", "", f"{large['attacks'] / attacks_in_c:.2f}"
    unseen = random_designs(Rules.as_written(api.ruleset(name)), count=20, seed=1)
    for what, ships, classes in RANDOM_BATTLES:
        matchups = itertools.islice(random_matchups(unseen, ships, classes, seed=1), 3)
        shares = [pace(matchup)["attacks"] / attacks_in_c for matchup in matchups]
        yield what, "", f"{statistics.median(shares):.2f}"


def main(arguments: list[str]) -> None:
    names = [argument for argument in arguments if argument != "--loops"] or api.ruleset_names()
    only_loops = "--loops" in arguments
    compileall.compile_dir(Path(api.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        in_c = limit(folder)
        rows: dict[str, list[str]] = {}
        for name in names:
            figures = [] if only_loops else list(commands(name, folder))
            figures += loops(name, in_c)
            for what, target, measured in figures:
                rows.setdefault(what, [what, target]).append(measured)
        report: list[Block] = [Grid(["What", "Target", *names], list(rows.values()))]
        if not only_loops:
            seconds = turn_seconds(folder)
            report.append(Paragraph(f"A campaign turn of 1,000 ships: {seconds:.2f} s."))
    machine = f"{platform.machine()}, Python {platform.python_version()}"
    report.append(Paragraph(f"{machine}; limit.c: {in_c:,.0f} attacks a second"))
    print(render(report, "markdown"))


if __name__ == "__main__":
    main(sys.argv[1:])
