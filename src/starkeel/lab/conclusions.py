"""What the pools show, what each conclusion rests on, and whether it survives other rulings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from starkeel.core.design import Design
from starkeel.core.rules import Rules
from starkeel.engine.matchup import Matchup
from starkeel.lab.arenas import CLOSE, Arena, last_row, mean_share
from starkeel.lab.growing import fitted
from starkeel.lab.untouchables import Untouchable, is_hurt
from starkeel.lab.usage import Usage
from starkeel.lab.work import Crew

DOMINANT, STALLING = 0.5, 0.25
RETRIED = 6  # designs of each pool that fight again under another ruling
SMALL_LIMIT = 3  # tried for a ruling that is a word such as "none", or else a number


class Conclusion(NamedTuple):
    """Its subject is a part, or an arena by its place, or an untouchable build by its place."""

    kind: Literal["dominates", "stalls", "untouchable", "always", "never", "no help"]
    subject: Any
    supplied: Sequence[str] = ()  # rows whose figures are ours
    flips: Sequence[tuple[str, Any]] = ()  # rulings under which it no longer holds


def _supplied(*designs: Design) -> list[str]:
    return sorted({r.name for design in designs for r in design.evaluation.rests_on if r.kind == "supplied figure"})


def drawn(arenas: Sequence[Arena], usages: Sequence[Usage], builds: Sequence[Untouchable]) -> list[Conclusion]:
    found = [Conclusion("untouchable", place, _supplied(build.design)) for place, build in enumerate(builds)]
    for place, arena in enumerate(arenas):
        leader, weight = next(iter(arena.mix.items()))
        if weight > DOMINANT:
            found.append(Conclusion("dominates", place, _supplied(arena.designs[leader])))
        if arena.stalls >= STALLING:
            found.append(Conclusion("stalls", place, _supplied(*(arena.designs[at] for at in arena.mix))))
    rules = arenas[0].space.rules
    ours = {row.name for row in rules.rows(rules.ruleset.sections[0]) if row.supplied}
    for usage in usages:
        if usage.standing in ("always", "never", "no help"):
            found.append(Conclusion(usage.standing, usage.part, [usage.part] * (usage.part in ours)))
    return found


def alternatives(rules: Rules, designs: Sequence[Design]) -> Iterator[tuple[str, Any]]:
    """Each other way to settle a ruling that these designs meet."""
    met = {reliance.name for design in designs for reliance in Matchup([design, design]).rests_on}
    for name, ruling in rules.rulings.items():
        options = [ruling.default, *ruling.alternatives]
        if ruling.bounds and isinstance(ruling.default, str):
            options.append(max(ruling.bounds[0], min(SMALL_LIMIT, ruling.bounds[1])))
        yield from ((name, option) for option in options if name in met and option != rules.ruling(name))


def tested(
    crew: Crew, conclusions: Sequence[Conclusion], arenas: Sequence[Arena], builds: Sequence[Untouchable], seed: int
) -> list[Conclusion]:
    """The best of each pool fight again on the same dice, under each alternative. There is no new search."""
    rules = arenas[0].space.rules
    few = [Arena(arena.space, arena.purse, arena.finest[:RETRIED]) for arena in arenas]
    designs = [*(design for arena in few for design in arena.designs), *(build.design for build in builds)]
    others = list(alternatives(rules, designs))
    houses = [rules.house | {"rulings": rules.house.get("rulings", {}) | dict([other])} for other in others]
    variants = [rules, *(Rules(rules.ruleset, house) for house in houses)]
    now, *then = crew.run([partial(_holding, conclusions, few, builds, variant, seed) for variant in variants])
    return [
        each._replace(flips=[other for other, held in zip(others, then, strict=True) if now[at] and not held[at]])
        for at, each in enumerate(conclusions)
    ]


def _holding(
    conclusions: Sequence[Conclusion], arenas: Sequence[Arena], builds: Sequence[Untouchable], rules: Rules, seed: int
) -> list[bool]:
    """The tests are looser than those that drew the conclusions, so that a near thing is not called a flip."""
    refought, led = list[Arena](), list[bool]()
    for arena in arenas:
        space = arena.space.but(rules=rules)
        mended = fitted(space, arena.designs, seed)
        designs = [design for design in mended if design and mended[0]]  # without the leader there is no telling
        rows = [last_row(arena.purse, designs[: at + 1], seed, 1000)[0] for at in range(len(designs))]
        refought.append(Arena(space, arena.purse, designs, rows))
        led.append(mended[0] is not None and refought[-1].against_mix(0) >= 0.5 - 2 * CLOSE)
    played = [arena for arena in refought if arena.designs]

    def holds(conclusion: Conclusion) -> bool:
        subject = conclusion.subject
        match conclusion.kind:
            case "dominates":
                return led[int(subject)]
            case "stalls":
                return not refought[subject].designs or refought[subject].stalls >= STALLING / 2
            case "always":
                return not played or mean_share(played, subject) >= 0.5
            case "never" | "no help":
                return all(arena.share(subject) < 0.25 for arena in played)
        design, *hunters = (Design(rules, d.values) for d in (builds[subject].design, *builds[subject].hunters))
        return design.evaluation.legal and not is_hurt(design, hunters, seed)

    return [holds(conclusion) for conclusion in conclusions]
