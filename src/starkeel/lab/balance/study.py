"""What dominates under some rules, what is never worth buying, and what would mend it."""

import itertools
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Interrupted, Refused, Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Document
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import checked_seed
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.lab.balance import part_usage, prices
from starkeel.lab.balance.conclusions import Conclusion, drawn, tested
from starkeel.lab.balance.invulnerable import Untouchable, untouchables
from starkeel.lab.balance.pool_growth import Grower, escort_in
from starkeel.lab.balance.pools import Arena, is_bought, mean_share
from starkeel.lab.balance.prices import Change
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Allowance, Work, branch
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import OutOfTime, Progress, Stopped, TaskRunner

SECONDS = 60
# about the steps' worth of work in trying parts, hunting and trying other rulings
STUDYING = 1.5
EACH_PART = 0.06
FOUNDING = 0.4  # the same, for carrying the pools over to other prices
RETRIAL = 4  # steps of growing, for each one that a suggestion is tested with
MOST_BUDGETS = 8
# a fleet has this many budgets to spend, on at most this many ships
FLEET = 4
MOST_SHIPS = 12
ESCORTS = 6
RAISES = Fraction(2), Fraction(5), Fraction(10)
CUTS = Fraction(1, 2), Fraction(1, 4)
MOST_RAISED = 2
MOST_CUT = 4


class Retrial(NamedTuple):
    """The pools under other house rules: those to compare with, or those that make the suggested
    `changes`.
    """

    arenas: Sequence[Arena]
    changes: Sequence[Change] = ()

    @property
    def rules(self) -> Rules:
        return self.arenas[0].space.rules

    def mends(self, change: Change) -> bool:
        if change.factor > 1:
            return mean_share(self.arenas, change.part) < part_usage.ALWAYS
        return is_bought(self.arenas, change.part)


@dataclass(frozen=True)
class Balance:
    space: Space
    seed: int
    arenas: Sequence[Arena]
    steps: int = 0
    work: Work = field(default_factory=Work)
    trials: dict[str, part_usage.Trial] = field(default_factory=dict)
    # None if the run was stopped before it looked
    untouchables: Sequence[Untouchable] | None = None
    conclusions: Sequence[Conclusion] = ()
    rulings_tried: bool = False
    compared: Retrial | None = None
    compared_untouchables: Sequence[Untouchable] | None = None
    suggested: Retrial | None = None
    fruitless: Sequence[Change] = ()  # cuts after which the part was still not bought
    interrupted: bool = False
    out_of_time: bool = False
    suggestions_tried: bool = False

    @property
    def usages(self) -> list[part_usage.Usage]:
        return part_usage.usages(self.arenas, self.trials)

    @property
    def house_rules(self) -> str:
        """The suggestions as a house-rules file, or "" if there are none."""
        return prices.house_file(self.suggested.rules) if self.suggested else ""

    def document(self, *, plots: bool = False) -> Document:
        from starkeel.lab.balance.report import balance_report

        return balance_report(self, plots=plots)


def balance(
    space: Space,
    *,
    also: Sequence[Fraction] = (),
    compare: Rules | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: threading.Event | None = None,
) -> Balance:
    """Study duels at the space's budget and `also` at others (else at half and double), fleets, and
    flagships.

    With `compare`, those rules are studied too, in place of suggestions. After Ctrl-C or `stop`, or
    if the seconds are too few, the result has the stages that were finished.
    """
    limits.at_most(MOST_BUDGETS, 1 + len(also), "budgets")
    if compare and compare.ruleset is not space.rules.ruleset:
        raise Unusable(
            f"the rules to compare are for {compare.ruleset.id}, not {space.rules.ruleset.id}"
        )
    Trials(Matchup(space.examples[:1] * 2, allow_illegal=True))  # compile before the clock starts
    seed = checked_seed(seed)
    allowance = Allowance(seconds, steps, SECONDS)
    arenas = _arenas(
        space,
        sorted({space.budget, *(also or (Fraction(space.budget // 2), 2 * space.budget))}),
        seed,
    )
    result = None
    with nullcontext(executor) if executor else processes(1) as workers:
        grower = Grower(TaskRunner(workers, progress, stop), seed)
        try:
            for stage in _stages(grower, Balance(space, seed, arenas), compare, allowance):
                result = replace(stage, work=grower.work)
        except OutOfTime:
            result = result and replace(result, out_of_time=True)
        except (Stopped, KeyboardInterrupt):
            result = result and replace(result, interrupted=True)
    if result is None:
        raise Interrupted("Stopped before any design was found.")
    if result.rulings_tried:
        return result
    return replace(
        result, conclusions=drawn(result.arenas, result.usages, result.untouchables or ())
    )


def _arenas(space: Space, budgets: Sequence[Fraction], seed: int) -> list[Arena]:
    arenas = [Arena(space.but(budget=budget), Purse()) for budget in budgets]
    arenas.append(Arena(space, Purse(FLEET * space.budget, MOST_SHIPS)))
    if escort := escort_in(space, seed):
        arenas.append(Arena(space.but(budget=budgets[-1]), Purse(escort=escort, escorts=ESCORTS)))
    return arenas


def _stages(
    grower: Grower, result: Balance, compare: Rules | None, allowance: Allowance
) -> Iterator[Balance]:
    """The result so far, after each stage."""
    crew = grower.crew
    seed = result.seed
    for result in _grown(grower, result, compare, allowance):  # noqa: B020
        yield result
    crew.deadline = allowance.deadline
    crew.report(0.4, "Trying each part for free")
    richest = max((arena.space for arena in result.arenas), key=lambda each: each.budget)
    escorted = next((arena.purse for arena in result.arenas if arena.purse.escort), None)
    yield (
        result := replace(
            result, trials=part_usage.trials(crew, richest, branch(seed, "free"), escorted)
        )
    )

    crew.report(0.45, "Looking for builds that nothing can hurt")
    main = _main(result.space, result.arenas)
    builds = untouchables(crew, result.arenas[main], seed)
    yield (result := replace(result, untouchables=builds))
    if result.compared:
        result = replace(
            result, compared_untouchables=untouchables(crew, result.compared.arenas[main], seed)
        )
    else:
        for result in _suggestions(grower, result):  # noqa: B020
            yield result
    yield (result := replace(result, suggestions_tried=True))

    crew.report(0.88, "Trying other rulings")
    found = tested(
        crew,
        drawn(result.arenas, result.usages, builds),
        result.arenas,
        builds,
        branch(seed, "rulings"),
    )
    yield replace(result, conclusions=found, rulings_tried=True)


def _main(space: Space, arenas: Sequence[Arena]) -> int:
    """The place of the duels at the budget that was asked for."""
    return next(place for place, arena in enumerate(arenas) if arena.space.budget == space.budget)


def _grown(
    grower: Grower, result: Balance, compare: Rules | None, allowance: Allowance
) -> Iterator[Balance]:
    crew = grower.crew
    space = result.space
    crew.report(0, "Fitting the examples to each budget")
    own = grower.founded(result.arenas)
    others = grower.founded([arena.under(compare) for arena in result.arenas]) if compare else own
    kept = [place for place in range(len(own)) if own[place].designs and others[place].designs]
    if _main(space, own) not in kept:
        raise Refused(f"No legal design was found within a budget of {format_value(space.budget)}.")
    arenas = [pools[place] for pools in ([own, others] if compare else [own]) for place in kept]
    count = len(kept)
    studying = STUDYING + EACH_PART * len(space.parts)
    for step in itertools.count():
        yield replace(
            result,
            arenas=arenas[:count],
            compared=Retrial(arenas[count:]) if compare else None,
            steps=step,
        )
        attempts, each = _retrials(step + 1)
        to_follow = 0.7 * studying if compare else studying + attempts * (FOUNDING + each)
        if (used := allowance.used(step, to_follow)) >= 1 or all(arena.settled for arena in arenas):
            return
        crew.report(0.4 * used, "Growing the pools")
        arenas = grower.stepped(arenas, step)


def _retrials(steps: int) -> tuple[int, int]:
    """After so many steps of growing: how many sets of prices to test, and for how many steps
    each.
    """
    return min(len(RAISES), steps), max(1, steps // RETRIAL)


def _suggestions(grower: Grower, result: Balance) -> Iterator[Balance]:
    """Change prices and grow the pools again; then press harder wherever that was not enough."""
    space = result.space
    usages = result.usages
    dear = [each.part for each in usages if each.standing == "always"][:MOST_RAISED]
    cheap = [
        each.part
        for each in sorted(usages, key=lambda u: -(u.gain or 0))
        if each.standing == "never"
    ][:MOST_CUT]
    levers = [
        prices.lever(space, part, (RAISES if part in dear else CUTS)[0]) for part in (*dear, *cheap)
    ]
    changes = [change for change in levers if change and any(prices.figures(space.rules, change))]
    arenas = result.arenas
    (attempts, steps) = _retrials(result.steps)
    for attempt in range(attempts):
        if not changes:
            yield replace(result, suggested=None)
            return
        rules = prices.changed(space.rules, changes)
        pools = grower.founded([arena.under(rules) for arena in arenas])
        if not all(arena.designs for arena in pools):
            return
        for step in range(steps):
            grower.crew.report(
                0.55 + 0.33 * (attempt + step / steps) / attempts, "Testing other prices"
            )
            pools = grower.stepped(
                pools, (attempt + 1) * result.steps + step, [each.part for each in changes]
            )
        arenas = pools
        retrial = Retrial(pools, changes)
        yield (result := replace(result, suggested=retrial))
        harder = [change if retrial.mends(change) else _harder(change) for change in changes]
        if harder == changes or attempt + 1 == attempts:
            return
        dropped = [change for change, new in zip(changes, harder, strict=True) if new is None]
        changes = list(filter(None, harder))
        result = replace(result, fruitless=[*result.fruitless, *dropped])


def _harder(change: Change) -> Change | None:
    ladder = RAISES if change.factor > 1 else CUTS
    return next(
        (change._replace(factor=factor) for factor in ladder[ladder.index(change.factor) + 1 :]),
        None,
    )
