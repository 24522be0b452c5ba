"""What `balance` found, as a document."""

import string
from collections.abc import Iterator, Sequence

from starkeel.core.assumptions import Assumption
from starkeel.core.plane.carriers import ABOARD
from starkeel.core.ships.design import Design
from starkeel.core.text.document import (
    Block,
    Bullets,
    Code,
    Document,
    Drawing,
    Grid,
    Heading,
    Paragraph,
)
from starkeel.core.text.words import as_words, count_of, format_value, join_first, join_words
from starkeel.files.saving import share_code
from starkeel.lab.balance import prices
from starkeel.lab.balance.conclusions import Conclusion
from starkeel.lab.balance.invulnerable import Untouchable
from starkeel.lab.balance.pools import Arena, is_bought, mean_share
from starkeel.lab.balance.study import Balance, Retrial
from starkeel.lab.optimize.report import build_of, repeat_line
from starkeel.reports.assumptions import assumptions_note

SHOWN = 8
UNBOUGHT = {
    "never": "though of help when free",
    "no help": "and of little or no help even when free",
}
APART = {
    "no use": "Nothing that these parts do shows in these battles: {}. "
    "They may serve between battles or under a player's orders, so their price is not judged.",
    "out of reach": "Out of reach at these budgets, or with this tech: {}.",
    "untried": "Not bought so far: {}.",
    "needed": "Bought because the builds would not be allowed without them: {}.",
}
MOST_FLIPS = 4


def _whole(share: float) -> str:
    return f"{share:.0%}"


def _fielded(arena: Arena, design: Design) -> str:
    copies = arena.purse.copies(design.price)
    aboard = sum(
        bool(berth.placement.get(ABOARD.key)) for berth in arena.purse.fleet(design).berths
    )
    carrying = f"; carries {count_of(aboard, 'escort')}" if aboard else ""
    return (
        (f"{copies} ships, each " if copies > 1 else "") + build_of(arena.space, design) + carrying
    )


def _cause(build: Untouchable) -> str:
    return f"piles up {build.part}" if build.part else "leads its pool"


def statement(result: Balance, conclusion: Conclusion) -> str:
    subject = conclusion.subject
    match conclusion.kind:
        case "untouchable":
            build = (result.untouchables or ())[subject]
            nothing = f"nothing found at {format_value(result.space.budget)} can hurt a build that {_cause(build)}"
            return f"Untouchable: {nothing} ({build_of(result.space, build.design)})."
        case "dominates":
            arena = result.arenas[subject]
            leader, weight = next(iter(arena.mix.items()))
            so_far = "" if arena.settled else " so far"
            build = _fielded(arena, arena.designs[leader])
            return f"{arena.title}: one build is {_whole(weight)} of the mix{so_far} ({build})."
        case "stalls":
            arena = result.arenas[subject]
            return f"{arena.title}: {_whole(arena.stalls)} of fights between the best builds stall."
        case "always":
            so_far = "" if all(arena.settled for arena in result.arenas) else " so far"
            share = _whole(mean_share(result.arenas, subject))
            return f"{subject} is nearly always bought: {share} of the mix{so_far} has it."
    return f"{subject} is never bought, {UNBOUGHT[conclusion.kind]}."


def _marks(conclusion: Conclusion) -> str:
    flips = [
        as_words(f"{name.replace('.', ': ')} = {format_value(value)}")
        for name, value in conclusion.flips
    ]
    if len(flips) > MOST_FLIPS + 1:
        flips[MOST_FLIPS:] = [f"{len(flips) - MOST_FLIPS} more"]
    supplied = (
        f" [Rests on supplied figures for {join_first(conclusion.supplied, 3)}.]"
        if conclusion.supplied
        else ""
    )
    return supplied + (f" [Flips under {join_words(flips, 'or')}.]" if flips else "")


def _findings(result: Balance) -> Iterator[Block]:
    yield Heading("Findings")
    lines = [
        statement(result, each) + _marks(each)
        for each in result.conclusions
        if each.kind not in UNBOUGHT
    ]
    unbought: dict[tuple[str, str], list[str]] = {}  # together, where they are marked alike
    for each in result.conclusions:
        if each.kind in UNBOUGHT:
            marks = (" [Rests on supplied figures.]" if each.supplied else "") + _marks(
                each._replace(supplied=())
            )
            unbought.setdefault((UNBOUGHT[each.kind], marks), []).append(each.subject)
    lines += [
        f"Never bought, {how}: {join_words(parts)}.{marks}"
        for (how, marks), parts in sorted(unbought.items())
    ]
    yield Bullets(lines) if lines else Paragraph("No build or part stands out.", "good")
    if result.untouchables is not None and not result.untouchables:
        yield Paragraph(
            f"Every build tried at {format_value(result.space.budget)} can be hurt by some other."
        )
    usages = result.usages
    for standing, sentence in APART.items():
        if parts := [each.part for each in usages if each.standing == standing]:
            yield Paragraph(sentence.format(join_words(parts)))


def _arena(arena: Arena, letter: str, plots: bool) -> Iterator[Block]:
    places = arena.ranking[: max(min(len(arena.mix), SHOWN), 5)]
    names = [f"{letter}{number}" for number in range(1, 1 + len(places))]
    each = (
        f", in ships of at most {format_value(arena.space.budget)}" if arena.purse.most > 1 else ""
    )
    yield Heading(arena.title + each, 3)
    if escort := arena.purse.escort:
        yield Paragraph(
            f"Each has the same {arena.purse.escorts} escorts: {build_of(arena.space, escort)}."
        )
    state = "Settled" if arena.settled else "Not settled" if arena.edges else "Not searched"
    lately = (
        f": new designs lately took at most {_whole(arena.edge)} from the mix"
        if arena.edges
        else ""
    )
    yield Paragraph(f"{state}{lately}. {_whole(arena.stalls)} of fights within the mix stall.")
    rows = [
        [
            name,
            _whole(arena.mix.get(at, 0)),
            format_value(arena.designs[at].price),
            _fielded(arena, arena.designs[at]),
        ]
        for name, at in zip(names, places, strict=True)
    ]
    yield Grid(["", "Mix", "Price", "Build"], rows)
    if plots:
        from starkeel.lab.balance.plots import who_beats_whom

        yield who_beats_whom(arena, places, names)
    else:
        points = [[_whole(arena.points(own, foe)) for foe in places] for own in places]
        yield Grid(
            ["Points against", *names],
            [[name, *row] for name, row in zip(names, points, strict=True)],
        )


def _parts(result: Balance, plots: bool) -> Iterator[Block]:
    bought = [each.part for each in result.usages if each.share]
    if not bought:
        return
    yield Heading("Share of the mix that carries each part")
    rows = [[part, *(_whole(arena.share(part)) for arena in result.arenas)] for part in bought]
    yield Grid(["Part", *(arena.title for arena in result.arenas)], rows)
    if plots:
        from starkeel.lab.balance.plots import shares

        yield shares(bought, result.arenas)


def _change(result: Balance, change: prices.Change) -> str:
    found = list(prices.figures(result.space.rules, change))
    if any(each.level for each in found):
        return f"{join_words(map(as_words, change.columns))} × {format_value(change.factor)} at each level"
    return ", ".join(
        f"{as_words(each.column)} {format_value(each.old)} → {format_value(each.new)}"
        for each in found
    )


def verdict(retrial: Retrial, change: prices.Change) -> str:
    if change.factor < 1:
        return "now worth buying" if retrial.mends(change) else "still not bought"
    if not is_bought(retrial.arenas, change.part):
        return "no longer bought"
    return "now a choice" if retrial.mends(change) else "still nearly always bought"


def _before_and_after(
    before: Sequence[Arena], after: Sequence[Arena], plots: bool
) -> Iterator[Block]:
    parts = list(dict.fromkeys([*before[0].space.parts, *after[0].space.parts]))

    def summary(arenas: Sequence[Arena]) -> list[str]:
        return [
            str(sum(is_bought(arenas, part) for part in parts)),
            str(sum(len(arena.mix) for arena in arenas)),
            _whole(sum(arena.stalls for arena in arenas) / len(arenas)),
        ]

    labels = ["Parts worth buying", "Builds in the mixes", "Fights that stall"]
    moved = [
        part for part in parts if abs(mean_share(before, part) - mean_share(after, part)) >= 0.1
    ]
    moved.sort(key=lambda part: mean_share(after, part) - mean_share(before, part))
    rows = [list(row) for row in zip(labels, summary(before), summary(after), strict=True)]
    rows += [
        [f"Mix with {part}", *(_whole(mean_share(each, part)) for each in (before, after))]
        for part in moved
    ]
    yield Grid(["", "Before", "After"], rows)
    if plots and moved:
        from starkeel.lab.balance.plots import shares

        yield shares(moved, before, after)


def _suggestions(result: Balance, plots: bool) -> Iterator[Block]:
    retrial = result.suggested
    if retrial or result.fruitless:
        yield Heading("Suggested changes")
    if retrial:
        rows = [
            [each.part, _change(result, each), verdict(retrial, each)] for each in retrial.changes
        ]
        yield Grid(["Part", "Change", "When run again with all of these"], rows)
        yield from _before_and_after(result.arenas, retrial.arenas, plots)
    if result.fruitless:
        least = min(change.factor for change in result.fruitless)
        parts = join_words(change.part for change in result.fruitless)
        yield Paragraph(
            f"Still not bought at {_whole(float(least))} of the price, and left alone: {parts}."
        )
    if retrial:
        yield Paragraph("To save these as house rules, add --output FILE.", "quiet")
        if plots:
            yield Drawing(result.house_rules.rstrip())


def _comparison(result: Balance, retrial: Retrial, plots: bool) -> Iterator[Block]:
    yield Heading("Under the other house rules")
    yield from _before_and_after(result.arenas, retrial.arenas, plots)
    leaders = [
        f"{a.title} are led by: {_fielded(a, a.designs[a.ranking[0]])}." for a in retrial.arenas
    ]
    builds = result.compared_untouchables
    unhurt = [f"Nothing found can hurt a build that {_cause(build)}." for build in builds or ()]
    yield Bullets(
        [*leaders, *(unhurt or (["Every build tried can be hurt."] if builds is not None else []))]
    )


def rests_on(result: Balance) -> set[Assumption]:
    return set().union(
        *(arena.rests_on([arena.designs[at] for at in arena.mix]) for arena in result.arenas)
    )


def _unfinished(result: Balance) -> str:
    """Why the run ended before it was through, and what it left out."""
    if not result.interrupted and not result.out_of_time:
        return ""
    stages = {
        "each part for free": result.trials,
        "builds that nothing can hurt": result.untouchables is not None,
        "other prices": result.suggestions_tried or result.compared,
        "other rulings": result.rulings_tried,
    }
    left = f"Still to try: {join_words(stage for stage, done in stages.items() if not done)}."
    if result.out_of_time:
        return (
            f"Out of time, after {count_of(result.steps, 'step')}. {left} Give it more --seconds."
        )
    return f"Stopped early, after {count_of(result.steps, 'step')}. {left}"


def balance_report(result: Balance, *, plots: bool = False) -> Document:
    space = result.space
    blocks: list[Block] = [
        Heading(
            f"The balance of {space.rules.ruleset.title}, around a budget of {format_value(space.budget)}",
            1,
        ),
        Paragraph(_unfinished(result), "warning"),
        Paragraph(
            "A mix is how often to field each build so that nothing found does better. A draw is half a win."
        ),
        *_findings(result),
        *_parts(result, plots),
        *_suggestions(result, plots),
        *(_comparison(result, result.compared, plots) if result.compared else ()),
        Heading("Who beats whom"),
    ]
    for arena, letter in zip(result.arenas, string.ascii_uppercase, strict=False):
        blocks += _arena(arena, letter, plots)
    for build in result.untouchables or ():
        blocks += [
            Heading(f"The untouchable build that {_cause(build)}", 3),
            Code(share_code(build.design)),
        ]
    repeat = [repeat_line(result.work, result.seed, result.steps)] if result.steps else []
    return [*blocks, *assumptions_note(space.rules, rests_on(result)), *repeat]
