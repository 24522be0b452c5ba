"""Which parts are bought, and which of the others would help in battle if they were free."""

import statistics
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from starkeel.core.design import Design
from starkeel.core.errors import StarkeelError
from starkeel.core.fleet import Fleet
from starkeel.lab.arenas import Arena, has, is_bought, mean_share
from starkeel.lab.bouts import settle
from starkeel.lab.dials import with_parts
from starkeel.lab.space import Space
from starkeel.lab.work import Crew, Work, branch
from starkeel.lab.workshop import Workshop

Standing = Literal["always", "needed", "sometimes", "never", "no use"]
ALWAYS = 0.8  # of the mix, on average over the arenas
HOSTS, SQUADRON = 6, 3
PLAIN_GAIN, SLIGHT_GAIN, MOST_BALLAST = 0.25, 0.03, 0.1


class Usage(NamedTuple):
    part: str
    share: float
    standing: Standing
    gain: float  # the most that it added, when free, to the points of a squadron against its twin without it


def without(design: Design, part: str) -> Design:
    return with_parts(design, [entry for entry in design["parts"] if entry.part != part])


def gains(crew: Crew, space: Space, seed: int) -> dict[str, float]:
    """What each part is worth in battle beyond its bulk: in some rules any part at all makes a ship harder to kill."""
    found = crew.run([partial(_gain, space, part, branch(seed, part)) for part in space.parts])
    ballast = min(MOST_BALLAST, statistics.quantiles(found, n=5)[0]) if len(found) > 4 else 0
    return {part: max(0, gain - ballast) for part, gain in zip(space.parts, found, strict=True)}


def _gain(space: Space, part: str, seed: int) -> float:
    work, best = Work(), 0.0
    shop = Workshop(space, space.examples, {}, seed, work)
    hosts = shop.random.sample(space.examples, len(space.examples))
    for host in sorted(hosts, key=lambda host: not has(host, part))[:HOSTS]:
        fitted = host if has(host, part) else with_parts(host, [*host["parts"], shop.line(part)])
        try:
            outcome = settle(
                Fleet.of(fitted, SQUADRON), Fleet.of(without(host, part), SQUADRON), seed, work, 2000, 8000
            )
        except StarkeelError:
            continue
        best = max(best, outcome.points - 0.5 - 1 / outcome.battles**0.5)  # less two standard errors
        if best >= PLAIN_GAIN:
            break
    return best


def usages(arenas: Sequence[Arena], gained: dict[str, float]) -> list[Usage]:
    """From the most bought down. Before `gains` are known, no part is said to be of no use."""
    found = [
        Usage(part, mean_share(arenas, part), _standing(arenas, part, gained.get(part, 1)), gained.get(part, 0))
        for part in arenas[0].space.parts
    ]
    return sorted(found, key=lambda usage: -usage.share)


def _standing(arenas: Sequence[Arena], part: str, gain: float) -> Standing:
    if mean_share(arenas, part) >= ALWAYS:
        holders = [(a.space, a.designs[at]) for a in arenas for at in a.mix if has(a.designs[at], part)]
        return "needed" if all(space.faults(without(design, part)) for space, design in holders) else "always"
    if is_bought(arenas, part):
        return "sometimes"
    return "never" if gain >= SLIGHT_GAIN else "no use"
