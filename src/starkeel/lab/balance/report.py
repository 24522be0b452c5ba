"""What `balance` found, as a document made from its data."""

import string
from collections.abc import Iterator

from starkeel.core.assumptions import Assumption
from starkeel.core.errors import Remedy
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
from starkeel.lab.balance.data import NEVER_BOUGHT, balance_data
from starkeel.lab.balance.study import Balance
from starkeel.lab.search.reporting import Data, format_price, work_note
from starkeel.reports.assumptions import assumptions_note

FEWEST_SHOWN = 5  # builds of each pool
MOST_SHOWN = 8
MOST_FLIPS = 4
NOTABLE_CHANGE = 0.1  # in the share of the mix that carries a part
INTRODUCTION = (
    "A mix is how often to field each build so that nothing found does better. "
    "A draw is half a win."
)
NOT_JUDGED = {
    "no use": "Nothing that these parts do shows in these battles: {}. "
    "They may serve between battles or under a player's orders, so their price is not judged.",
    "out of reach": "Out of reach at these budgets, or with this tech: {}.",
    "untried": "Not bought so far: {}.",
    "needed": "Bought because the builds would not be allowed without them: {}.",
}


def balance_report(result: Balance, *, plots: bool = False) -> Document:
    data = balance_data(result)
    budget = format_price(data["budget"])
    blocks: list[Block] = [
        Heading(f"The balance of {data['title']}, around a budget of {budget}", 1),
        *_unfinished(data),
        Paragraph(INTRODUCTION),
        *_findings(data),
        *_part_shares(data, plots),
        *_suggestions(data, plots),
        *_comparison(data, plots),
        Heading("Who beats whom"),
    ]
    for pool, letter in zip(data["arenas"], string.ascii_uppercase, strict=False):
        blocks += _pool(pool, letter, plots)
    for build in data["untouchable"] or ():
        blocks.append(Heading(f"The untouchable build that {build['cause']}", 3))
        blocks.append(Code(build["code"]))
    assumptions = [Assumption(**each) for each in data["rests_on"]]
    blocks += assumptions_note(result.space.rules, assumptions)
    if data["steps"]:
        blocks += work_note(data)
    return blocks


def _unfinished(data: Data) -> Iterator[Block]:
    """Say why the run ended before it was through, and what it left out."""
    if not data["still_to_try"]:
        return
    reason = "Out of time" if data["out_of_time"] else "Stopped early"
    steps = count_of(data["steps"], "step")
    left = join_words(data["still_to_try"])
    yield Paragraph(f"{reason}, after {steps}. Still to try: {left}.", "warning")
    if data["out_of_time"]:
        yield Remedy("To give it more time", {"seconds": None})


def _flips_mark(finding: Data) -> str:
    flips = []
    for flip in finding["flips"]:
        for name, value in flip.items():
            flips.append(as_words(f"{name.replace('.', ': ')} = {format_value(value)}"))
    if len(flips) > MOST_FLIPS + 1:
        flips = [*flips[:MOST_FLIPS], f"{len(flips) - MOST_FLIPS} more"]
    return f" [Flips under {join_words(flips, 'or')}.]" if flips else ""


def _findings(data: Data) -> Iterator[Block]:
    yield Heading("Findings")

    # Each finding has a line, but parts that are never bought share one if they are marked alike.
    lines = []
    never_bought: dict[tuple[str, str], list[str]] = {}
    for finding in data["findings"]:
        marks = _flips_mark(finding)
        if finding["kind"] in NEVER_BOUGHT:
            if finding["supplied"]:
                marks = f" [Rests on supplied figures.]{marks}"
            remark = NEVER_BOUGHT[finding["kind"]]
            never_bought.setdefault((remark, marks), []).append(finding["subject"])
        else:
            if finding["supplied"]:
                names = join_first(finding["supplied"], 3)
                marks = f" [Rests on supplied figures for {names}.]{marks}"
            lines.append(finding["text"] + marks)
    for (remark, marks), parts in sorted(never_bought.items()):
        lines.append(f"Never bought, {remark}: {join_words(parts)}.{marks}")
    yield Bullets(lines) if lines else Paragraph("No build or part stands out.", "good")

    if data["untouchable"] == []:
        budget = format_price(data["budget"])
        yield Paragraph(f"Every build tried at {budget} can be hurt by some other.")
    for standing, sentence in NOT_JUDGED.items():
        parts = [usage["part"] for usage in data["parts"] if usage["standing"] == standing]
        if parts:
            yield Paragraph(sentence.format(join_words(parts)))


def _part_shares(data: Data, plots: bool) -> Iterator[Block]:
    parts = [usage["part"] for usage in data["parts"] if usage["share"]]
    if not parts:
        return
    pools = data["arenas"]
    rows = []
    for part in parts:
        rows.append([part, *(f"{pool['shares'][part]:.0%}" for pool in pools)])
    yield Heading("Share of the mix that carries each part")
    yield Grid(["Part", *(pool["title"] for pool in pools)], rows)
    if plots:
        from starkeel.lab.balance.plots import shares_plot

        yield shares_plot(parts, data["shares"])


def _suggestions(data: Data, plots: bool) -> Iterator[Block]:
    suggested = data["suggested"]
    abandoned = data["abandoned"]
    if suggested or abandoned:
        yield Heading("Suggested changes")
    if suggested:
        rows = [[each["part"], each["text"], each["result"]] for each in suggested["changes"]]
        yield Grid(["Part", "Change", "When run again with all of these"], rows)
        yield from _before_and_after(data, suggested, plots)
    if abandoned:
        least = min(change["factor"] for change in abandoned)
        parts = join_words(change["part"] for change in abandoned)
        yield Paragraph(f"Still not bought at {least:.0%} of the price, and left alone: {parts}.")
    if suggested:
        yield Remedy("To save these as house rules", {"output": None})
        if plots:
            yield Drawing(suggested["file"].rstrip())


def _comparison(data: Data, plots: bool) -> Iterator[Block]:
    compared = data["compared"]
    if not compared:
        return
    lines = []
    for pool in compared["arenas"]:
        lines.append(f"{pool['title']} are led by: {pool['pool'][0]['fleet']}.")
    for build in compared["untouchable"] or ():
        lines.append(f"Nothing found can hurt a build that {build['cause']}.")
    if compared["untouchable"] == []:
        lines.append("Every build tried can be hurt.")
    yield Heading("Under the other house rules")
    yield from _before_and_after(data, compared, plots)
    yield Bullets(lines)


def _mix_size(pool: Data) -> int:
    return len([build for build in pool["pool"] if build["mix"]])


def _summary(study: Data) -> dict[str, str]:
    pools = study["arenas"]
    stalls = sum(pool["stalls"] for pool in pools) / len(pools)
    return {
        "Parts worth buying": str(len(study["bought"])),
        "Builds in the mixes": str(sum(_mix_size(pool) for pool in pools)),
        "Fights that stall": f"{stalls:.0%}",
    }


def _before_and_after(before: Data, after: Data, plots: bool) -> Iterator[Block]:
    summary_after = _summary(after)
    rows = [[label, value, summary_after[label]] for label, value in _summary(before).items()]

    # House rules may add and remove parts.
    parts = [*before["shares"], *after["shares"]]
    old = {part: before["shares"].get(part, 0) for part in parts}
    new = {part: after["shares"].get(part, 0) for part in parts}
    moved = [part for part in old if abs(new[part] - old[part]) >= NOTABLE_CHANGE]
    moved.sort(key=lambda part: new[part] - old[part])
    rows += [[f"Mix with {part}", f"{old[part]:.0%}", f"{new[part]:.0%}"] for part in moved]

    yield Grid(["", "Before", "After"], rows)
    if plots and moved:
        from starkeel.lab.balance.plots import shares_plot

        yield shares_plot(moved, old, new)


def _pool(pool: Data, letter: str, plots: bool) -> Iterator[Block]:
    # What was studied, and how far.
    title = pool["title"]
    if pool["fleet_budget"] is not None:
        title += f", in ships of at most {format_price(pool['budget'])}"
    yield Heading(title, 3)
    if escorts := pool["escorts"]:
        yield Paragraph(f"Each has the same {escorts['ships']} escorts: {escorts['build']}.")
    state = "Not searched"
    if pool["searched"]:
        state = "Settled" if pool["settled"] else "Not settled"
        state += f": new designs lately took at most {pool['edge']:.0%} from the mix"
    yield Paragraph(f"{state}. {pool['stalls']:.0%} of fights within the mix stall.")

    # The best builds.
    count = max(FEWEST_SHOWN, min(_mix_size(pool), MOST_SHOWN))
    builds = pool["pool"][:count]
    names = [f"{letter}{index + 1}" for index in range(len(builds))]
    rows = [
        [name, f"{build['mix']:.0%}", format_price(build["price"]), build["fleet"]]
        for name, build in zip(names, builds, strict=True)
    ]
    yield Grid(["", "Mix", "Price", "Build"], rows)

    # How they do against each other.
    table = [points[:count] for points in pool["points"][:count]]
    if plots:
        from starkeel.lab.balance.plots import points_plot

        yield points_plot(pool["title"], names, table, [build["mix"] for build in builds])
        return
    rows = []
    for name, points in zip(names, table, strict=True):
        rows.append([name, *(f"{each:.0%}" for each in points)])
    yield Grid(["Points against", *names], rows)
