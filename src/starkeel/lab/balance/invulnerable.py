"""Builds that nothing can hurt.

Each part in turn is stacked as high as it goes. A search then looks for anything to hurt it.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.changes.repair import PATIENCE, repair_fully
from starkeel.lab.search.changes.variables import (
    UP,
    Variable,
    find_variables,
    with_line,
    with_parts,
    without_part,
)
from starkeel.lab.search.hill_climbing import CLIMB_EFFORT, climb
from starkeel.lab.search.judging.battle_series import fight_series
from starkeel.lab.search.judging.candidates import components
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Foe, InstantGoal, rate_harm
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

SEARCH_PAIRS = 5  # each pair of searches is run only if those before it fail
MOST_SUSPECTS = 4
MOST_FAILURES = 7  # in stacking a part higher
BEST_OF_POOL = 4
ARMED_HOSTS = 2  # on which each part is tried as a counter
LOWER_STACKS = 0.2, 0.4, 0.7, 1  # as shares of the highest


class InvulnerableBuild(NamedTuple):
    design: Design
    part: str  # the one that it stacks
    attackers: Sequence[Design] = ()  # the most dangerous designs that were found


@dataclass(frozen=True)
class StackGoal(InstantGoal):
    """Have as much of one part as can be, in number and in level."""

    part: str

    def value(self, design: Design) -> float:
        total = 0
        for line in design["parts"]:
            if line.part == self.part:
                levels = [max(1, value) for value in line.options.values() if type(value) is int]
                total += line.count * math.prod(levels)
        return total


def can_be_hurt(design: Design, attackers: Sequence[Design], seed: int) -> bool:
    try:
        return any(
            rate_harm(fight_series(Fleet.of(attacker), Fleet.of(design), seed, Work()))
            for attacker in attackers
        )
    except StarkeelError:  # a design that cannot take the field is not worth reporting
        return True


def find_invulnerable(runner: TaskRunner, pool: Pool, seed: int) -> list[InvulnerableBuild]:
    space = pool.arena.space
    rivals = [pool.builds[index].designs[0] for index in pool.ranking]
    templates = [*space.adapted_examples(), *rivals[:BEST_OF_POOL]]

    # Suspect each stack that the pool cannot hurt.
    tasks = [
        partial(_invulnerable_stack, space, part, templates, rivals, subseed(seed, part))
        for part in space.parts
    ]
    suspects = [build for build in runner.run(tasks) if build]

    # Search for attackers, and keep the suspects that none of them hurts.
    builds = []
    for suspect in suspects[:MOST_SUSPECTS]:
        counters = [partial(is_countered_by, space, suspect, rivals, each) for each in space.parts]
        if any(runner.run(counters)):
            continue
        search = partial(_find_attacker, space, suspect, templates)
        attackers: list[Design] = []
        for first in range(0, 2 * SEARCH_PAIRS, 2):
            pair = first, first + 1
            searches = [partial(search, subseed(seed, suspect.part, number)) for number in pair]
            attackers += [design for design in runner.run(searches) if design]
            test = partial(can_be_hurt, suspect.design, [*attackers, *rivals], seed)
            if runner.run([test])[0]:
                break
        else:
            builds.append(suspect._replace(attackers=[*attackers, *rivals[:BEST_OF_POOL]]))
    return builds


def _invulnerable_stack(
    space: Space, part: str, templates: Sequence[Design], rivals: Sequence[Design], seed: int
) -> InvulnerableBuild | None:
    """The highest stack of a part, if the rivals can hurt the design only without it."""
    mutator = Mutator(space.requiring(part), templates, seed)
    emptied = [with_parts(template, []) for template in templates]
    hulls = list({components(space, hull): hull for hull in emptied}.values())
    attempts = 1 + 2 // len(hulls)  # more on each hull, where there are few
    stacks: list[Design] = []
    for hull in hulls * attempts:
        stacks += list(_ever_higher_stacks(mutator, hull, part))[-1:]

    goal = StackGoal(part)
    highest = max(stacks, key=goal.value, default=None)
    if highest is None:
        return None
    design = prune(space, goal, highest, seed, Work()).design
    if can_be_hurt(design, rivals, seed):
        return None
    if not can_be_hurt(without_part(design, part), rivals, seed):
        return None
    return InvulnerableBuild(design, part)


def is_countered_by(
    space: Space, build: InvulnerableBuild, rivals: Sequence[Design], part: str
) -> bool:
    """Can a rival hurt the build, given enough of one part?

    A search seldom finds such a counter, as sensors are to stealth, since a little does nothing.
    """
    seed = subseed(build.part, part)
    exposed = without_part(build.design, build.part)
    armed = (rival for rival in rivals if can_be_hurt(exposed, [rival], seed))
    mutator = Mutator(space.requiring(part), rivals, seed)
    for host in itertools.islice(armed, ARMED_HOSTS):
        if can_be_hurt(build.design, list(_ever_higher_stacks(mutator, host, part)), seed):
            return True
    return False


def _ever_higher_stacks(mutator: Mutator, host: Design, part: str) -> Iterator[Design]:
    """Add more and more of a part, while the rest of the design can be made to bear it."""
    design = repair_fully(mutator, with_line(without_part(host, part), mutator.new_line(part)))
    if design is None:
        return
    yield design
    failures = 0
    effort_limit = mutator.work.effort + CLIMB_EFFORT / 3
    while failures < MOST_FAILURES and mutator.work.effort < effort_limit:
        variables = [each for each in _numbers_of(mutator.space, design, part) if each.room(UP)]
        if not variables:
            break
        variable = mutator.random.choice(variables)
        mutator.protect(variable.label, (part, "count"))
        # At first double it. Every second failure halves the increase.
        increase = max(1, variable.index // 2 ** (failures // 2))
        higher = repair_fully(mutator, variable.shift(design, increase), PATIENCE)
        if higher:
            design = higher
            yield design
        else:
            failures += 1


def _numbers_of(space: Space, design: Design, part: str) -> list[Variable]:
    variables = find_variables(space.fields, design.values)
    return [each for each in variables if each.label[0] == part and each.is_numeric]


def _find_attacker(
    space: Space, build: InvulnerableBuild, templates: Sequence[Design], seed: int
) -> Design | None:
    """Lower stacks guide the search: what hurts them is nearer to hurting the whole."""
    targets = [Fleet.of(_lower_stack(space, build, share)) for share in LOWER_STACKS]
    goal = BattleGoal([Foe(target, 1 / len(targets), FleetPlan()) for target in targets], rate_harm)
    best = climb(space, goal, None, templates, {}, seed, 2 * CLIMB_EFFORT).best
    return None if best.faults else best.design


def _lower_stack(space: Space, build: InvulnerableBuild, share: float) -> Design:
    variables = _numbers_of(space, build.design, build.part)
    if not variables:
        return build.design
    highest = max(variables, key=lambda variable: variable.index)
    return highest.shift(build.design, -round((1 - share) * highest.index))
