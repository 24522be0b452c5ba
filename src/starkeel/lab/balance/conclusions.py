"""What the pools show, what each conclusion rests on, and whether it survives other rulings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.ships.design import Design
from starkeel.engine.matchup import Matchup
from starkeel.lab.balance.invulnerable import Untouchable, is_hurt
from starkeel.lab.balance.part_usage import Usage
from starkeel.lab.balance.pool_growth import fitted
from starkeel.lab.balance.pools import CLOSE, Arena, last_row, mean_share
from starkeel.reports.assumptions import names_by_table
from starkeel.tasks.runner import TaskRunner

DOMINANT = 0.5
STALLING = 0.25
# designs of each pool that fight again under another ruling
FEWEST_RETRIED = 4
MOST_RETRIED = 6
SMALL = 3  # tried for a number that is 0, or a word such as "none"


class Conclusion(NamedTuple):
    """Its subject is a part, or an arena by its place, or an untouchable build by its place."""

    kind: Literal["dominates", "stalls", "untouchable", "always", "never", "no help"]
    subject: Any
    supplied: Sequence[str] = ()  # rows whose figures are ours
    # Rulings under which it no longer holds; one of a table is "table.key"
    flips: Sequence[tuple[str, Any]] = ()


def _supplied(*designs: Design) -> list[str]:
    names = {
        r.name
        for design in designs
        for r in design.evaluation.rests_on
        if r.kind == "supplied figure"
    }
    return names_by_table(designs[0].rules, sorted(names))


def drawn(
    arenas: Sequence[Arena], usages: Sequence[Usage], builds: Sequence[Untouchable]
) -> list[Conclusion]:
    found = [
        Conclusion("untouchable", place, _supplied(build.design))
        for place, build in enumerate(builds)
    ]
    for place, arena in enumerate(arenas):
        leader, weight = next(iter(arena.mix.items()))
        if weight > DOMINANT:
            found.append(Conclusion("dominates", place, _supplied(arena.designs[leader])))
        if arena.stalls >= STALLING:
            found.append(
                Conclusion("stalls", place, _supplied(*(arena.designs[at] for at in arena.mix)))
            )
    rules = arenas[0].space.rules
    ours = {row.name for row in rules.rows(rules.ruleset.sections[0]) if row.supplied}
    for usage in usages:
        if usage.standing in ("always", "never", "no help"):
            found.append(
                Conclusion(usage.standing, usage.part, [usage.part] if usage.part in ours else [])
            )
    return found


def alternatives(ruling: Ruling, now: Any) -> Iterator[tuple[str, Any]]:
    """Each other way to settle a ruling. A number is halved and doubled, and a table's numbers one
    at a time.
    """

    def numbers(value: Any) -> list[int]:
        if not ruling.bounds:
            return []
        near = (value // 2, 2 * value) if isinstance(value, int) and value else (SMALL,)
        return [max(ruling.bounds[0], min(number, ruling.bounds[1])) for number in near]

    if isinstance(now, dict):
        for key, value in now.items():
            yield from (
                (f"{ruling.name}.{key}", other)
                for other in dict.fromkeys(numbers(value))
                if other != value
            )
    else:
        others = dict.fromkeys([ruling.default, *ruling.alternatives, *numbers(now)])
        yield from ((ruling.name, other) for other in others if other != now)


def _ruled(rules: Rules, path: str, value: Any) -> Rules:
    name, _, key = path.partition(".")
    rulings = rules.house.get("rulings", {})
    value = rulings.get(name, {}) | {key: value} if key else value
    return Rules(rules.ruleset, rules.house | {"rulings": rulings | {name: value}})


def tested(
    crew: TaskRunner,
    conclusions: Sequence[Conclusion],
    arenas: Sequence[Arena],
    builds: Sequence[Untouchable],
    seed: int,
) -> list[Conclusion]:
    """The best of each pool fight again on the same dice, under each alternative. There is no new
    search.
    """
    rules = arenas[0].space.rules
    few = [Arena(arena.space, arena.purse, arena.finest[: _retried(arena)]) for arena in arenas]
    met = [{reliance.name for reliance in arena.rests_on(arena.designs)} for arena in few]
    hunts = [Matchup([build.design, hunter]) for build in builds for hunter in build.hunters]
    anywhere = {reliance.name for hunt in hunts for reliance in hunt.rests_on}.union(*met)
    usual = crew.run([partial(_refought, arena, rules, seed) for arena in few])
    others: list[tuple[str, Any]] = []
    tasks = [partial(_holding, conclusions, usual, {}, builds, rules, seed)]
    for name in filter(anywhere.__contains__, rules.rulings):
        again = {place: arena for place, arena in enumerate(few) if name in met[place]}
        for other in alternatives(rules.rulings[name], rules.ruling(name)):
            others.append(other)
            tasks.append(
                partial(_holding, conclusions, usual, again, builds, _ruled(rules, *other), seed)
            )
    now, *then = crew.run(tasks)
    return [
        each._replace(
            flips=[
                other for other, held in zip(others, then, strict=True) if now[at] and not held[at]
            ]
        )
        for at, each in enumerate(conclusions)
    ]


def _retried(arena: Arena) -> int:
    return max(FEWEST_RETRIED, min(len(arena.mix), MOST_RETRIED))


def _refought(arena: Arena, rules: Rules, seed: int) -> Arena:
    """Its designs, mended where these rules call for it. Without the leader there is no telling,
    and it is empty.
    """
    space = arena.space.but(rules=rules)
    purse = arena.purse.under(rules)
    mended = fitted(space, arena.designs, seed)
    designs = [design for design in mended if design and mended[0]]
    return Arena(
        space,
        purse,
        designs,
        [last_row(purse, designs[: at + 1], seed, 1000)[0] for at in range(len(designs))],
    )


def _holding(
    conclusions: Sequence[Conclusion],
    usual: Sequence[Arena],
    again: Mapping[int, Arena],
    builds: Sequence[Untouchable],
    rules: Rules,
    seed: int,
) -> list[bool]:
    """Only the arenas that meet a ruling fight `again`.

    The tests are looser than those that drew the conclusions, so that a near thing is not called a
    flip.
    """
    refought = [
        _refought(again[at], rules, seed) if at in again else arena
        for at, arena in enumerate(usual)
    ]
    played = [arena for arena in refought if arena.designs]

    def holds(conclusion: Conclusion) -> bool:
        subject = conclusion.subject
        match conclusion.kind:
            case "dominates":
                return (
                    bool(refought[subject].designs)
                    and refought[subject].against_mix(0) >= 0.5 - 2 * CLOSE
                )
            case "stalls":
                return not refought[subject].designs or refought[subject].stalls >= STALLING / 2
            case "always":
                return not played or mean_share(played, subject) >= 0.5
            case "never" | "no help":
                return all(arena.share(subject) < 0.25 for arena in played)
        design, *hunters = (
            Design(rules, d.values) for d in (builds[subject].design, *builds[subject].hunters)
        )
        return design.evaluation.legal and not is_hurt(design, hunters, seed)

    return [holds(conclusion) for conclusion in conclusions]
