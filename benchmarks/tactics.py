"""How much one standing order gains over Starkeel's tactics, in points of win rate.

For each matchup of random designs, every order of a long list is given in turn to each side and to
each of its classes. The best are then measured again on fresh dice, and the matchup's figure is the
largest gain of either side. Times are by the clock, on two cores.
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from random_fleets import random_designs, random_matchups

import starkeel
from starkeel.core.errors import StarkeelError
from starkeel.core.fields import Field, Text, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.sampling import usual_values
from starkeel.core.text.document import Grid
from starkeel.engine.matchup import Matchup
from starkeel.engine.planning.battle_plans import BattlePlans, best_plans
from starkeel.engine.planning.mixes import SearchResult, Share, always
from starkeel.engine.planning.plans import Change
from starkeel.engine.planning.squadrons import options_for, ship_classes, values_of
from starkeel.engine.trials import Trials
from starkeel.reports.formats import render

CORES = 2
DESIGNS = 40
SCREENING_BATTLES = 250
FINALISTS = 4
FINAL_BATTLES = 5_000
NUMBERS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 50, 75)
WORTH_LISTING = 8  # points


class Size(NamedTuple):
    ships: int  # a side
    classes: int
    matchups: int


FULL = (Size(1, 1, 24), Size(4, 2, 8), Size(8, 3, 3))
QUICK = (Size(1, 1, 12), Size(4, 2, 3))
TIMED = (Size(1, 1, 5), Size(20, 4, 2))


class BestOrder(NamedTuple):
    gain: float  # points
    description: str


def wide_values(field: Field, names: Sequence[str]) -> list[Any]:
    if isinstance(field, Whole):
        usual = usual_values(field)
        numbers = [number for number in NUMBERS if usual[0] <= number <= usual[-1]]
        return [*numbers, *values_of(field)] if usual.step == 1 else values_of(field)
    return list(names) if isinstance(field, Text) else values_of(field)


def wide_changes(planning: BattlePlans, side: int) -> Iterator[Change]:
    matchup = planning.usual
    own = [index for index, each in enumerate(planning.classes) if each.side == side]
    groups = [tuple(own), *((index,) for index in own)]
    enemies = matchup.fleets[1 - side]
    for group in dict.fromkeys(groups):
        offered = options_for(matchup.rules, planning.classes[group[0]].berths[0], enemies.berths)
        for field in matchup.ruleset.standing_orders:
            named = enemies if field.key.startswith("target") else matchup.fleets[side]
            names = [design.name for design in named.designs] if len(own) > 1 else []
            for value in dict.fromkeys([*wide_values(field, names), *offered.get(field.key, ())]):
                yield Change(group, field.key, value)


def with_change(planning: BattlePlans, side: int, change: Change) -> BattlePlans:
    """A side that varies its plan gives the order under each of its plans."""
    team = planning.usual.teams[side]
    mixes = list(planning.mixes)
    mixes[team] = tuple(Share(change.made_to(plans), per_cent) for plans, per_cent in mixes[team])
    return replace(planning, found=SearchResult(mixes))


def win_rate(planning: BattlePlans, side: int, seed: int, battles: int) -> float:
    try:
        tally = Trials(planning.matchup).run(seed, 0, battles)
    except StarkeelError:  # the rules refuse the order
        return 0
    return 100 * tally.wins[planning.usual.teams[side]] / battles


def best_order(planning: BattlePlans, side: int) -> BestOrder:
    before = win_rate(planning, side, 2, FINAL_BATTLES)
    best = BestOrder(0, "")
    if before > 99.5:
        return best

    def screened(change: Change) -> float:
        return win_rate(with_change(planning, side, change), side, 1, SCREENING_BATTLES)

    def measured(change: Change, seed: int) -> float:
        return win_rate(with_change(planning, side, change), side, seed, FINAL_BATTLES)

    finalists = sorted(wide_changes(planning, side), key=screened)[-FINALISTS:]
    change = max(finalists, key=lambda change: measured(change, seed=3))
    after = measured(change, seed=2)
    names = ", ".join(planning.classes[index].berths[0].design.name for index in change.squadrons)
    order = f"{planning.usual.names[side]} ({names}): {change.key} = {change.value}"
    return max(best, BestOrder(after - before, f"{order}, {before:.0f}% to {after:.0f}%"))


def largest_gain(planning: BattlePlans, label: str, folder: Path | None) -> float:
    best = max(best_order(planning, side) for side in (0, 1))
    if best.gain >= WORTH_LISTING:
        tactics = "usual"
        if planning.adds_orders:
            tactics = "best" if planning.is_settled else "best, unsettled"
        print(f"{label}, {tactics}: +{best.gain:.0f} for {best.description}", flush=True)
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            for fleet in planning.usual.fleets:
                file = folder / f"{label}-{fleet.name.lower()}.toml"
                file.unlink(missing_ok=True)
                starkeel.save(fleet, file)
    return best.gain


def matchups_of(name: str, sizes: Sequence[Size], seed: int) -> Iterator[tuple[str, Matchup]]:
    designs = random_designs(Rules.as_written(starkeel.ruleset(name)), DESIGNS, seed)
    for size in sizes:
        matchups = random_matchups(designs, size.ships, size.classes, seed)
        for number, matchup in enumerate(itertools.islice(matchups, size.matchups)):
            yield f"{name}-{size.ships}v{size.ships}-{number}", matchup


def summary(gains: Sequence[float]) -> str:
    return f"{statistics.mean(gains):.1f}, {max(gains):.0f}" if gains else ""


def gains_row(name: str, options: argparse.Namespace) -> list[str]:
    over_usual = []
    over_settled = []
    over_unsettled = []
    for label, matchup in matchups_of(name, QUICK if options.quick else FULL, options.seed):
        classes = ship_classes(matchup)
        usual = BattlePlans(
            matchup, classes, SearchResult([always(tuple({} for _ in classes))] * 2)
        )
        over_usual.append(largest_gain(usual, label, options.save))
        if options.usual:
            continue
        planning = best_plans(matchup)
        gain = over_usual[-1]
        if planning.adds_orders:
            gain = largest_gain(planning, label, options.save)
        (over_settled if planning.is_settled else over_unsettled).append(gain)
    return [
        name,
        str(len(over_usual)),
        summary(over_usual),
        summary(over_settled + over_unsettled),
        summary(over_settled),
        str(len(over_unsettled)),
    ]


def times_row(name: str, options: argparse.Namespace) -> list[str]:
    seconds: dict[int, list[float]] = {}
    for _, matchup in matchups_of(name, TIMED, options.seed):
        Trials(matchup)  # compile before the clock starts
        started = time.perf_counter()
        best_plans(matchup, workers=CORES)
        seconds.setdefault(len(matchup.berths), []).append(time.perf_counter() - started)
    return [name, *(f"{statistics.mean(each):.2f}, {max(each):.2f} s" for each in seconds.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", help="left out, all of them")
    parser.add_argument("--quick", action="store_true", help="fewer and smaller matchups")
    parser.add_argument("--usual", action="store_true", help="measure usual tactics only")
    parser.add_argument("--times", action="store_true", help="time the search instead")
    parser.add_argument("--seed", type=int, default=1, help="another draws other designs")
    parser.add_argument("--save", type=Path, help="a folder for the fleets of the worst matchups")
    options = parser.parse_args()

    names = options.rulesets or starkeel.ruleset_names()
    if options.times:
        headers = ["Mean, worst", "Searching a duel", "20 a side, of four classes"]
        rows = [times_row(name, options) for name in names]
    else:
        headers = ["Mean, worst", "Matchups", "Over usual", "Over best", "If settled", "Unsettled"]
        rows = [gains_row(name, options) for name in names]
    print(render([Grid(headers, rows)], "markdown"))


if __name__ == "__main__":
    main()
