"""The best design for one purpose."""

import dataclasses
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.design import Design
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fleet import Fleet, as_fleet
from starkeel.core.words import figure
from starkeel.engine.matchup import Matchup
from starkeel.engine.simulate import Rate
from starkeel.engine.tables import checked_seed
from starkeel.engine.trials import Trials
from starkeel.lab.bouts import Outcome, Purse
from starkeel.lab.climbing import Climb, Found, best_of_each_kind, climb
from starkeel.lab.goals import WORST, Care, Contest, Foe, Goal, StatGoal, winning
from starkeel.lab.pruning import pruned
from starkeel.lab.space import Space
from starkeel.lab.work import Allowance, Crew, Progress, Stopped, Work, branch, workforce
from starkeel.lab.workshop import pooled

SECONDS = 10
CLIMBERS = 8  # whatever the number of workers, so that the result is the same
GRACE = 3  # steps in which a new climber is not given up on
HOPELESS = 6  # steps without one design that fits
FINALISTS, SHOWN = 12, 4
MOST_COPIES = 50
HEAT, FINAL, PROOF = Care(2_000, 10_000), Care(20_000, 30_000), Care(10_000, 30_000)
SLACK = 0.001


class Entrant(NamedTuple):
    """A design, and how it did against each foe on dice that the search never saw."""

    design: Design
    outcomes: Sequence[Outcome]

    @property
    def battles(self) -> int:
        return sum(outcome.battles for outcome in self.outcomes)

    @property
    def rate(self) -> Rate:
        return Rate.of(sum(round(outcome.wins * outcome.battles) for outcome in self.outcomes), self.battles)


@dataclass(frozen=True)
class Optimum:
    space: Space
    goal: Goal
    best: Entrant
    runners_up: Sequence[Entrant]
    before: Entrant | None  # the design that was to be improved on
    seed: int
    steps: int
    work: Work
    interrupted: bool


def optimize(
    space: Space,
    *,
    against: Sequence[Design | Fleet] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    fleet: bool = False,
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: threading.Event | None = None,
) -> Optimum:
    """Search for some seconds or steps. After Ctrl-C or `stop`, the result is that of the steps that were finished."""
    if [bool(against), maximize is not None, minimize is not None].count(True) != 1:
        raise Unusable("say what to search for, with one of --against, --maximize and --minimize")
    if fleet and not against:
        raise Unusable("--fleet is for a search --against other ships")
    goal: Goal
    if against:
        goal = _contest(space, against, fleet, allow_illegal)
    else:
        goal = StatGoal(space.number_stat(maximize or minimize or ""), -1 if maximize is None else 1)
    seed, allowance = checked_seed(seed), Allowance(seconds, steps, SECONDS, 0.9)
    search, interrupted = _Search(space, goal, seed), False
    with nullcontext(executor) if executor else workforce(1) as workers:
        crew = Crew(workers, progress, stop)
        try:
            while (used := allowance.used(search.steps)) < 1 and (search.kinds or search.steps < HOPELESS):
                crew.report(0.9 * used, "Searching")
                search = search.stepped(crew)
            crew.report(0.9, "Trying the best on fresh dice")
            search = search.raced(crew)
        except (Stopped, KeyboardInterrupt):
            interrupted = True
        if not search.kinds:
            raise Refused("Stopped before any design was found." if interrupted else _nothing_fits(space, search.bests))
        return search.proved(Crew(workers), interrupted)


def _nothing_fits(space: Space, nearest: Sequence[Found]) -> str:
    complaints = space.complaints(max(nearest, key=lambda found: found.rank).design)
    asked = " that meets the requirements" * bool(space.wishes or space.pins)
    reason = f" The nearest falls short: {' '.join(complaints[:3])}" * bool(complaints)
    return f"No legal design{asked} was found within a budget of {figure(space.budget)}.{reason}"


def _contest(space: Space, sides: Sequence[Design | Fleet], equal_cost: bool, allow_illegal: bool) -> Contest:
    limits.at_most(limits.SIDES, len(sides), "sides to search against")
    foes = []
    for side in sides:
        space.check_rules(side)
        fleet = replace(as_fleet(side), alliance="")
        Trials(Matchup([fleet, fleet], allow_illegal=allow_illegal))  # refuse, or compile, before the clock starts
        purse = Purse(max(space.budget, fleet.price), MOST_COPIES) if equal_cost else Purse()
        fleet = purse.fleet(side) if isinstance(side, Design) else fleet
        foes.append(Foe(fleet, 1 / len(sides), purse))
    return Contest(foes, winning)


@dataclass(frozen=True)
class _Search:
    """Several climbers, of which the last are started again. A step that is cut short changes nothing."""

    space: Space
    goal: Goal
    seed: int
    steps: int = 0
    climbs: Sequence[Climb] = ()
    born: Sequence[int] = (0,) * CLIMBERS
    kinds: Sequence[Found] = ()
    work: Work = dataclasses.field(default_factory=Work)

    @property
    def bests(self) -> list[Found]:
        return [each.best for each in self.climbs]

    @property
    def start(self) -> Design | None:
        """The design to improve on, as far as the requirements allow it."""
        start = self.space.start
        return start and self.space.adopted(start)

    def stepped(self, crew: Crew) -> "_Search":
        foes = [design for foe in getattr(self.goal, "foes", ()) for design in foe.fleet.designs]
        patterns = [self.space.adopted(design) for design in (*self.space.examples, *foes[:CLIMBERS])]
        patterns += [found.design for found in self.kinds[:SHOWN]]
        starts: list[Design | None] = [found.design for found in self.bests] or [self.start] * 2 + [None] * 6
        born = list(self.born)
        grown = [index for index in range(CLIMBERS) if self.steps - born[index] >= GRACE]
        if len(grown) > 2:
            last, next_to_last, *_ = sorted(grown, key=lambda index: self.bests[index].rank)
            starts[last], born[last] = None, self.steps
            starts[next_to_last] = max(self.bests, key=lambda found: found.rank).design
        knack = pooled([each.knack for each in self.climbs])
        tasks = [
            partial(climb, self.space, self.goal, start, patterns, knack, branch(self.seed, self.steps, index))
            for index, start in enumerate(starts)
        ]
        climbs = crew.run(tasks)
        kinds = best_of_each_kind(self.space, [*self.kinds, *(f for each in climbs for f in each.kinds)], FINALISTS)
        work = sum((each.work for each in climbs), self.work)
        return replace(self, steps=self.steps + 1, climbs=climbs, born=born, kinds=kinds, work=work)

    def raced(self, crew: Crew) -> "_Search":
        """The finalists in their true order. Those that led the search may have led by luck, so the dice are new."""
        space, work = self.space, self.work
        field = [found for found in (*self.kinds, *self.bests) if found.value > WORST]
        field += [Found(self.start)] if self.start and not space.faults(self.start) else []
        for care, leaders in (HEAT, SHOWN), (FINAL, 0):
            designs = list({found.design.substance: found.design for found in field}.values())
            raced = crew.run([partial(_raced, space, self.goal, d, branch(self.seed, care), care) for d in designs])
            work = sum((spent for _, spent in raced), work)
            cheapest_first = sorted((found for found, _ in raced), key=lambda found: found.design.price)
            ranked = sorted(cheapest_first, key=lambda found: found.rank, reverse=True)
            field = [*ranked[:leaders], *best_of_each_kind(space, ranked, SHOWN + 1)]
        return replace(self, kinds=field, work=work)

    def proved(self, crew: Crew, interrupted: bool) -> Optimum:
        """Measure the first few on dice that chose nothing."""
        space, goal = self.space, self.goal
        names = [space.start.name if space.start else "Champion", *(f"Runner-up {n}" for n in range(1, SHOWN))]
        named = [found.design.but(name=name) for found, name in zip(self.kinds, names, strict=False)]
        if space.start:
            named = [_annotated(named[0], space.start), *named[1:], space.start]
        proved = crew.run([partial(_proved, goal, design, branch(self.seed, "proof")) for design in named])
        entrants = [Entrant(design, outcomes) for design, outcomes in zip(named, proved, strict=True)]
        before = entrants.pop() if space.start else None
        return Optimum(space, goal, entrants[0], entrants[1:], before, self.seed, self.steps, self.work, interrupted)


def _annotated(design: Design, start: Design) -> Design:
    """With the notes of the design that it improves on."""
    notes = {entry.part: entry.notes for entry in start["parts"]}
    lines = tuple(entry._replace(notes=notes.pop(entry.part, "")) for entry in design["parts"])
    return design.but(notes=start["notes"], parts=lines)


def _raced(space: Space, goal: Goal, design: Design, seed: int, care: Care) -> tuple[Found, Work]:
    work, fights = Work(), isinstance(goal, Contest)
    if care == FINAL or not fights:
        design = pruned(space, goal, design, branch(seed), work, SLACK * fights).design
    if isinstance(goal, Contest):
        goal = replace(goal, merit=_winning_above_all)
    return Found(design, goal.judge(design, seed, work, care=care)), work


def _winning_above_all(outcome: Outcome) -> float:
    return 0.99 * outcome.wins + 0.01 * winning(outcome)


def _proved(goal: Goal, design: Design, seed: int) -> list[Outcome]:
    return goal.outcomes(design, seed, Work(), WORST, PROOF) if isinstance(goal, Contest) else []
