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
from starkeel.core.text.words import count_of, join_first, join_words
from starkeel.lab.balance.data import balance_data
from starkeel.lab.balance.plots import points_plot, shares_plot
from starkeel.lab.balance.study import Balance
from starkeel.lab.balance.summary import describe_flips, summary
from starkeel.lab.search.reporting import Data, format_price, work_note
from starkeel.reports.assumptions import assumptions_note

MOST_SHOWN = 8  # builds of each pool
NOTABLE_CHANGE = 0.1  # in the share of the best builds that carries a part
NOT_JUDGED = {
    "no use": "Nothing that these parts do shows in these battles: {}. "
    "They may serve between battles or under a player's orders, so their price is not judged.",
    "out of reach": "Out of reach at these budgets, or with this tech: {}.",
    "needed": "Bought because the builds would not be allowed without them: {}.",
}
WHO_BEATS_WHOM = (
    "These are the best builds of both searches, once they have met. The mix says how often to "
    "field each, so that no build found does better against you. A score is the share of battles "
    "won, where a draw is half a win."
)


def balance_report(result: Balance, *, plots: bool = False) -> Document:
    data = balance_data(result)
    budget = format_price(data["budget"])
    blocks: list[Block] = [
        Heading(f"The balance of {data['title']}, around a budget of {budget}", 1),
        *_unfinished(data),
        *summary(data),
        *_comparison(data, plots),
        *_examples(data),
        *_suggestion(data, plots),
        *_part_shares(data, plots),
        *_footings(data),
        Heading("Who beats whom"),
        Paragraph(WHO_BEATS_WHOM),
    ]
    for arena, letter in zip(data["arenas"], string.ascii_uppercase, strict=False):
        blocks += _arena(arena, letter, plots)
    assumptions = [Assumption(**each) for each in data["rests_on"]]
    blocks += assumptions_note(result.space.rules, assumptions)
    if data["steps"]:
        blocks += work_note(data)
    return blocks


def _unfinished(data: Data) -> Iterator[Block]:
    """Say why the run ended before it was through, and what it left out."""
    if not data["out_of_time"] and not data["interrupted"]:
        return
    reason = "Out of time" if data["out_of_time"] else "Stopped early"
    text = f"{reason}, after {count_of(data['steps'], 'step')}."
    if data["still_to_try"]:
        text += f" Still to try: {join_words(data['still_to_try'])}."
    yield Paragraph(text, "warning")
    if data["out_of_time"]:
        yield Remedy("To give it more time", {"seconds": None})


def _examples(data: Data) -> Iterator[Block]:
    examples = {}
    for finding in data["findings"]:
        if finding["example"]:
            examples[finding["example"]["name"]] = finding["example"]
    if examples:
        yield Heading("The builds that show it")
    for name, example in examples.items():
        yield Heading(name, 3)
        yield Paragraph(f"{example['arena']}: {example['fleet']}.")
        for ship_class in example["classes"]:
            yield Code(ship_class["code"])


def _part_shares(data: Data, plots: bool) -> Iterator[Block]:
    parts = [usage["part"] for usage in data["parts"] if usage["share"]]
    arenas = data["arenas"]
    rows = []
    for part in parts:
        rows.append([part, *(f"{arena['shares'][part]:.0%}" for arena in arenas)])
    yield Heading("How many of the best builds have each part")
    if parts:
        yield Grid(["Part", *(arena["title"] for arena in arenas)], rows)
    if parts and plots:
        yield shares_plot(parts, data["shares"])
    for standing, sentence in NOT_JUDGED.items():
        if listed := [usage["part"] for usage in data["parts"] if usage["standing"] == standing]:
            yield Paragraph(sentence.format(join_words(listed)))


def _footings(data: Data) -> Iterator[Block]:
    """Say which findings depend on figures or rulings that are not the author's."""
    lines = []
    for finding in data["findings"]:
        remarks = []
        if finding["supplied"]:
            remarks.append(f"This rests on our figures for {join_first(finding['supplied'], 3)}.")
        if finding["flips"]:
            remarks.append(f"It may not hold with the ruling {describe_flips(finding)}.")
        if remarks:
            lines.append(" ".join([finding["text"], *remarks]))
    if lines:
        yield Heading("What the findings rest on")
        yield Bullets(lines)


def _suggestion(data: Data, plots: bool) -> Iterator[Block]:
    if suggested := data["suggested"]:
        yield Heading("At the suggested prices")
        yield from _before_and_after(data, suggested, plots)
        if plots:
            yield Drawing(suggested["file"].rstrip())


def _comparison(data: Data, plots: bool) -> Iterator[Block]:
    compared = data["compared"]
    if not compared:
        return
    yield Heading("Under the other house rules")
    lines = [finding["text"] for finding in compared["findings"]]
    yield Bullets(lines) if lines else Paragraph("The searches agree on no finding.")
    yield from _before_and_after(data, compared, plots)
    leaders = [[arena["title"], arena["pool"][0]["fleet"]] for arena in compared["arenas"]]
    yield Grid(["Battle", "Leading build"], leaders)


def _measures(study: Data) -> dict[str, str]:
    return {
        "Parts worth buying": str(len(study["bought"])),
        "Parts in which two of the best builds differ": f"{study['variety']:.1f}",
        "Fights that stall": f"{study['stalls']:.0%}",
    }


def _before_and_after(before: Data, after: Data, plots: bool) -> Iterator[Block]:
    measures_after = _measures(after)
    rows = [[label, value, measures_after[label]] for label, value in _measures(before).items()]

    # House rules may add and remove parts.
    parts = [*before["shares"], *after["shares"]]
    old = {part: before["shares"].get(part, 0) for part in parts}
    new = {part: after["shares"].get(part, 0) for part in parts}
    moved = [part for part in old if abs(new[part] - old[part]) >= NOTABLE_CHANGE]
    moved.sort(key=lambda part: new[part] - old[part])
    for part in moved:
        rows.append([f"Best builds with {part}", f"{old[part]:.0%}", f"{new[part]:.0%}"])

    yield Grid(["", "Before", "After"], rows)
    if plots and moved:
        yield shares_plot(moved, old, new)


def _arena(arena: Data, letter: str, plots: bool) -> Iterator[Block]:
    yield Heading(arena["title"], 3)
    state = f"{arena['stalls']:.0%} of fights with the best builds stall, or can be made to."
    if arena["searched"]:
        state += f" Late in the searches, the best new builds scored {arena['edge']:.0%}."
    yield Paragraph(state)

    # The best builds.
    builds = arena["pool"][:MOST_SHOWN]
    labels = [f"{letter}{index + 1}" for index in range(len(builds))]
    rows = []
    for label, build in zip(labels, builds, strict=True):
        rows.append([label, f"{build['mix']:.0%}", f"{build['name']}: {build['fleet']}"])
    yield Grid(["", "Mix", "Build"], rows)

    # How they do against each other.
    table = [points[:MOST_SHOWN] for points in arena["points"][:MOST_SHOWN]]
    if plots:
        yield points_plot(arena["title"], labels, table, [build["mix"] for build in builds])
        return
    rows = []
    for label, points in zip(labels, table, strict=True):
        rows.append([label, *(f"{each:.0%}" for each in points)])
    yield Grid(["Score against", *labels], rows)
