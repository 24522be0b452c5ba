"""What the searches agree on, and what is not yet known.

Each claim has a strength from 0 to 1 in each search. It is a finding only if it is strong on
average and weak in none. A short study is held to a higher bar, so that it says less than a full
one and nothing else.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, Literal, NamedTuple

from starkeel.core.fields import Choice
from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.searching.builds import Build, hull_of, parts_of
from starkeel.lab.balance.searching.challenges import WORTH_KEEPING, Challenge
from starkeel.lab.balance.searching.survey import RARE, Survey
from starkeel.lab.search.changes.variables import has_part, without_part
from starkeel.lab.search.space import Space

Kind = Literal["untouchable", "always", "hull", "dominates", "stalls", "never"]
Reason = Literal["too few tries", "searches differ", "too close", "fights stall", "untouchable"]
Standing = Literal[
    "always", "needed", "sometimes", "never", "no help", "no use", "out of reach", "untried"
]


class Threshold(NamedTuple):
    """The strength that a claim needs."""

    mean: float
    each: float
    short: float = math.inf  # in each search of a short study


THRESHOLDS: dict[Kind, Threshold] = {
    "always": Threshold(mean=0.88, each=0.75, short=0.97),
    "hull": Threshold(mean=0.9, each=0.8),
    "never": Threshold(mean=0.985, each=0.97, short=0.995),
    "stalls": Threshold(mean=0.6, each=0.4),
    "dominates": Threshold(mean=0.95, each=0.9),
}
FEW_SUCCESSES = 0.4  # of a part, for each step
FEWEST_TRIES = 2  # to overturn a claim about a part, for each pool of each search


class Showcase(NamedTuple):
    """A build that shows a finding."""

    build: Build
    arena: int
    # What the best build that goes against the finding takes from the mix, if that was measured
    points: float | None = None
    stalling_parts: Sequence[str] = ()  # without any one of these, its fights come to an end


class BalanceFinding(NamedTuple):
    kind: Kind
    subject: str  # the name of a part or a hull, or an arena's title
    example: Showcase | None = None
    # The rulings under which it no longer holds. One value of a table is named "table.key".
    flips: Sequence[tuple[str, Any]] = ()


class Doubt(NamedTuple):
    """A claim that some search leans to."""

    kind: Kind
    subject: str
    reason: Reason

    @property
    def needs_other_rules(self) -> bool:
        """Must the game be mended first, so that no longer run would tell?"""
        return self.reason in ("fights stall", "untouchable")


class Conclusions(NamedTuple):
    findings: Sequence[BalanceFinding] = ()
    doubts: Sequence[Doubt] = ()

    def subjects(self, kind: Kind) -> list[str]:
        return [finding.subject for finding in self.findings if finding.kind == kind]


class Claim(NamedTuple):
    kind: Kind
    subject: str
    strengths: Sequence[float]  # one for each search


def judge(evidence: Evidence) -> Conclusions:
    findings = [BalanceFinding("untouchable", build.part) for build in evidence.invulnerable or ()]
    doubts = []
    for claim in _claims(evidence):
        if max(claim.strengths) < THRESHOLDS[claim.kind].mean:
            continue
        if reason := _reason_to_doubt(evidence, claim):
            doubts.append(Doubt(claim.kind, claim.subject, reason))
        else:
            findings.append(BalanceFinding(claim.kind, claim.subject))
    return Conclusions(findings, doubts)


def _claims(evidence: Evidence) -> Iterator[Claim]:
    surveys = evidence.surveys
    for part in surveys[0].parts:
        if not is_needed(evidence, part):
            yield Claim("always", part, [survey.share(part) for survey in surveys])

    duels = evidence.pools[evidence.main]
    hull = hull_of(duels.leader.designs[0])
    if hull and _can_choose_hull(duels.arena.space):
        yield Claim("hull", hull, [survey.hull_share(hull) for survey in surveys])
    stalls = [survey.stalls(evidence.main) for survey in surveys]
    yield Claim("stalls", duels.arena.title, stalls)
    leads = [_lead(survey, evidence.main, duels.leader) for survey in surveys]
    yield Claim("dominates", duels.arena.title, leads)

    untouchable = [build.part for build in evidence.invulnerable or ()]
    for part in surveys[0].parts:
        if part not in untouchable and not _has_a_niche(evidence, part):
            yield Claim("never", part, [1 - survey.share(part) for survey in surveys])


def _has_a_niche(evidence: Evidence, part: str) -> bool:
    """Does a good build need the part, or does every search buy it for some kind of battle?"""
    if part in evidence.niches:
        return True
    for index in range(len(evidence.pools)):
        if all(survey.share(part, index) >= RARE for survey in evidence.surveys):
            return True
    return False


def _may_have_a_niche(evidence: Evidence, part: str) -> bool:
    """Is it bought for some kind of battle, or do good builds with it keep turning up?

    Luck decides whether such a build gets into a mix, far more than how often one is found.
    """
    successes = sum(survey.successes[part] for survey in evidence.surveys)
    if successes > FEW_SUCCESSES * evidence.steps:
        return True
    return any(evidence.share(part, index) >= RARE for index in range(len(evidence.pools)))


def _can_choose_hull(space: Space) -> bool:
    for field in space.fields:
        if field.key == "hull" and isinstance(field, Choice):
            return not field.given and len(field.options) > 1
    return False


def _lead(survey: Survey, index: int, leader: Build) -> float:
    """The share of a mix that has just the leader's parts."""
    readings = survey.readings(index)
    return fmean(reading.lead if reading.leader == parts_of(leader) else 0 for reading in readings)


def do_duels_stall(evidence: Evidence) -> bool:
    """Do they stall so often, on average over the searches, that no part can be judged?"""
    return evidence.stalls(evidence.main) >= THRESHOLDS["stalls"].each


def _may_duels_stall(evidence: Evidence) -> bool:
    """A full study goes by the mean, since a ring of builds can stall for a few of its steps."""
    if evidence.is_full:
        return do_duels_stall(evidence)
    return any(
        survey.stalls(evidence.main) >= THRESHOLDS["stalls"].each for survey in evidence.surveys
    )


def _reason_to_doubt(evidence: Evidence, claim: Claim) -> Reason | None:
    threshold = THRESHOLDS[claim.kind]
    if not evidence.can_speak:
        return "too few tries"
    # Where the best to hope for is a draw, any part does as well as any other.
    if evidence.invulnerable:
        return "untouchable"
    if claim.kind != "stalls" and _may_duels_stall(evidence):
        return "fights stall"
    if not _is_tested(evidence, claim):
        return "too few tries"
    if min(claim.strengths) < threshold.each:
        return "searches differ"
    if fmean(claim.strengths) < threshold.mean:
        return "too close"
    if claim.kind == "never" and _may_have_a_niche(evidence, claim.subject):
        return "too close"
    if not evidence.is_full and not _is_blatant(evidence, claim):
        return "too few tries"
    return None


def _is_tested(evidence: Evidence, claim: Claim) -> bool:
    if claim.kind not in ("always", "never"):
        return True
    tries = evidence.tries_at(Challenge(claim.subject, is_banned=claim.kind == "always"))
    return tries >= FEWEST_TRIES * len(evidence.pools) * len(evidence.surveys)


def _is_blatant(evidence: Evidence, claim: Claim) -> bool:
    if min(claim.strengths) < THRESHOLDS[claim.kind].short:
        return False
    if claim.kind != "never":
        return True
    for survey in evidence.surveys:
        if any(pool.best_with(claim.subject) >= WORTH_KEEPING for pool in survey.pools):
            return False
    return True


def is_needed(evidence: Evidence, part: str) -> bool:
    """Would most of the best designs that have the part be disallowed without it?"""
    disallowed = []
    for pool in evidence.pools:
        for build in pool.mix_builds:
            for design in build.designs:
                if has_part(design, part):
                    disallowed.append(bool(pool.arena.space.faults(without_part(design, part))))
    return 2 * sum(disallowed) > len(disallowed)


def standing(evidence: Evidence, verdict: Conclusions, part: str) -> Standing:
    """Say in a word how a part fares."""
    trial = evidence.trials.get(part)
    share = evidence.share(part)
    if part in verdict.subjects("always"):
        return "always"
    if trial and part in verdict.subjects("never"):
        return "never" if trial.helps else "no help"
    is_idle = trial is not None and not trial.shows_in_battle  # as a reactor is, by itself
    if (is_idle or share >= THRESHOLDS["always"].each) and is_needed(evidence, part):
        return "needed"
    if is_idle:
        return "no use"
    if share > 1 - THRESHOLDS["never"].mean or part in evidence.niches:
        return "sometimes"
    return "out of reach" if trial and not trial.fits else "untried"
