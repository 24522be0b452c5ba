"""Finding the rare parts that a good build needs, which are then not called useless."""

from collections.abc import Sequence
from functools import partial

from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.searching.builds import Build, WeightedBuilds, stripped_of
from starkeel.lab.balance.searching.challenges import HOLDS_ITS_OWN, Challenge, measure
from starkeel.lab.search.work import Work
from starkeel.tasks.runner import TaskRunner

CLEAR_LOSS = 0.1  # of a build's points, when the part is taken off


def find_niches(
    runner: TaskRunner, evidence: Evidence, parts: Sequence[str], seed: int
) -> frozenset[str]:
    """Those of the parts with which some build is a match for the best, and without which not."""
    subjects = []
    tasks = []
    for part in parts:
        for index, pool in enumerate(evidence.pools):
            builds = evidence.builds_meeting(Challenge(part), index)
            subjects.append(part)
            tasks.append(partial(_is_needed_by_any, part, builds, pool.weighted_builds, seed))
    answers = zip(subjects, runner.run(tasks), strict=True)
    return frozenset(part for part, is_needed in answers if is_needed)


def _is_needed_by_any(part: str, builds: Sequence[Build], mix: WeightedBuilds, seed: int) -> bool:
    for build in builds:
        with_it = measure(build, mix, seed, Work())
        if with_it.points < HOLDS_ITS_OWN:
            continue
        without = measure(stripped_of(build, part), mix, seed, Work())
        if with_it.points - without.points > max(CLEAR_LOSS, with_it.doubt(without)):
            return True
    return False
