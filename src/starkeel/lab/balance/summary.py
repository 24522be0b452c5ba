"""The first screen of a balance report: what is too good, what is useless, and what to change."""

from collections.abc import Iterator, Sequence

from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Bullets, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, join_first, join_words
from starkeel.lab.search.reporting import Data, format_price

MOST_FLIPS = 3
MOST_NAMED = 4  # parts in a list
NEARLY_EVEN = 0.45
FACTORS = {0.5: "half", 2: "twice"}
QUESTIONS = {
    "always": "is too good",
    "hull": "is the only hull worth having",
    "never": "is useless",
}
ARENA_QUESTIONS = {
    "dominates": "whether one kind of build rules the duels",
    "stalls": "whether fights stall",
}
REASONS = {
    "searches differ": "The two searches differ on",
    "too close": "It is too close to call",
    "too few tries": "It is too early to tell",
}
REJECTIONS = {
    "takes over": "nearly every build then bought {usurpers}",
    "stalls": "fights stalled",
    "too seldom bought": "hardly any build then bought {hardly_bought}",
    "too often bought": "nearly every build still bought it",
    "no more varied": "the game was not clearly more varied",
}


def summary(data: Data) -> Iterator[Block]:
    yield _introduction(data)
    if data["findings"] or data["settled"]:
        yield from _too_good(data)
        yield from _useless(data)
        yield from _what_to_change(data)
    yield from _not_yet_known(data)


def _introduction(data: Data) -> Paragraph:
    duels = [format_price(each["budget"]) for each in data["arenas"] if not each["fleet_budget"]]
    battles = f"duels at {join_words(duels)}"
    for arena in data["arenas"]:
        if arena["fleet_budget"]:
            battles += f", and fleets of {format_price(arena['fleet_budget'])}"
    state = "has settled" if data["settled"] else "has not settled"
    return Paragraph(
        f"Two independent searches looked for the best builds for {battles}. "
        f"Only what they agree on is given as a finding. The study {state}."
    )


def _findings(data: Data, *kinds: str) -> list[Data]:
    return [finding for finding in data["findings"] if finding["kind"] in kinds]


def _too_good(data: Data) -> Iterator[Block]:
    lines = []
    for finding in _findings(data, "untouchable", "always", "hull", "dominates", "stalls"):
        line = finding["text"]
        if example := finding["example"]:
            if example["points"] is not None:
                line += f" The best found without it scores {example['points']:.0%} against them."
            line += f" See {example['name']}."
        lines.append(line)
    yield Heading("What is too good")
    yield Bullets(lines) if lines else Paragraph("Nothing was shown to be too good.", "good")


def _useless(data: Data) -> Iterator[Block]:
    yield Heading("What is useless")
    useless = _findings(data, "never")
    rows = []
    for finding in useless:
        example = finding["example"]
        shown = [example["name"], f"{example['points']:.0%}"] if example else ["none found", ""]
        rows.append([finding["subject"], *shown])
    if rows:
        yield Paragraph(
            "These parts are hardly ever worth buying. The score is against the best builds, "
            "where 50% is an even match."
        )
        yield Grid(["Part", "Best build with it", "Score"], rows)
        if any(each["example"] and each["example"]["points"] >= NEARLY_EVEN for each in useless):
            yield Paragraph("A score near 50% shows only that a good build can afford the part.")
    elif _findings(data, "untouchable"):
        yield Paragraph(
            "That cannot be told while a build is untouchable, as nothing can do better than draw "
            "with it. Mend that, and study the game again."
        )
    elif any(doubt["reason"] == "fights stall" for doubt in data["not_yet_known"]):
        yield Paragraph("That cannot be told while fights stall, as any part will do for a draw.")
    else:
        yield Paragraph("No part was shown to be useless.", "good")


def describe_flips(finding: Data) -> str:
    """The rulings under which a finding no longer holds, as a choice of them."""
    flips = []
    for flip in finding["flips"]:
        for name, value in flip.items():
            setting = as_words(f"{name.replace('.', ': ')} set to {format_value(value)}")
            flips.append(f"“{setting}”")
    if len(flips) > MOST_FLIPS + 1:
        flips = [*flips[:MOST_FLIPS], f"{len(flips) - MOST_FLIPS} others"]
    return join_words(flips, "or")


def _what_to_change(data: Data) -> Iterator[Block]:
    if data["compared"] or not data["findings"]:
        return
    lines = _limits(_findings(data, "untouchable"))
    for finding in _findings(data, "hull"):
        lines.append(f"Make the {finding['subject']} cost more, or give it a drawback.")
    lines += [_cure_for_stalls(finding["example"]) for finding in _findings(data, "stalls")]
    suggested = data["suggested"]
    for change in suggested["changes"] if suggested else ():
        lines.append(
            f"{change['part']}: {change['text']}. It is then in {change['after']:.0%} of the best "
            f"builds, in place of {change['before']:.0%}."
        )

    yield Heading("What to change")
    if lines:
        yield Bullets(lines)
    if suggested:
        yield Paragraph("At these prices, both searches found the game more varied.", "good")
        yield Remedy("To save them as house rules", {"output": None})
    elif data["rejected"]:
        yield Paragraph("No new price is suggested. These were tried, and did not help:")
        yield Bullets([_describe_rejection(test) for test in data["rejected"]])
        yield Paragraph("Try changing what these parts do, and then study the game again.")
    elif "other prices" in data["still_to_try"]:
        yield Paragraph("No new price has been tested yet. That takes a full study.")
    elif not lines:
        yield Paragraph("No price would mend this, so look to the parts' other figures.")


def _cure_for_stalls(example: Data | None) -> str:
    if not example or not example["stalling_parts"]:
        return "See to it that the best builds can find and hurt each other."
    parts = join_words(example["stalling_parts"], "or")
    return (
        f"Weaken {parts}, or give other ships an answer to it. "
        f"Without it, the fights of {example['name']} come to an end."
    )


def _limits(untouchable: Sequence[Data]) -> list[str]:
    if not untouchable:
        return []
    parts = join_words(finding["subject"] for finding in untouchable)
    line = f"Limit how much {parts} one ship may carry."
    cures = untouchable[0]["flips"]
    for finding in untouchable:
        cures = [flip for flip in cures if flip in finding["flips"]]
    if cures:
        line += (
            f" The builds found no longer work with the ruling {describe_flips({'flips': cures})}."
        )
    return [line]


def _describe_rejection(test: Data) -> str:
    parts = [change["part"] for change in test["changes"]]
    factor = test["changes"][0]["factor"]
    times = FACTORS.get(factor, f"{factor:g} times")
    measures = join_words(sorted({change["measure"] for change in test["changes"]}), "or")

    hardly_bought = f"{len(test['hardly_bought'])} of them"
    if test["hardly_bought"] == parts:
        hardly_bought = "it" if len(parts) == 1 else "them"
    usurpers = join_words(test["usurpers"])
    result = REJECTIONS[test["outcome"]].format(usurpers=usurpers, hardly_bought=hardly_bought)
    return f"{join_first(parts, MOST_NAMED)} at {times} the {measures}: {result}."


def _not_yet_known(data: Data) -> Iterator[Block]:
    longer_run = data["longer_run"]
    if not longer_run:
        return
    lines = []
    for reason, opening in REASONS.items():
        doubts = [doubt for doubt in data["not_yet_known"] if doubt["reason"] == reason]
        if doubts:
            lines.append(f"{opening} {'; '.join(_questions(doubts))}.")
    yield Heading("Not yet known")
    if lines:
        yield Bullets(lines)
    purpose = "To learn more"
    if longer_run["minutes"]:
        purpose += f", in about {count_of(longer_run['minutes'], 'minute')} on two cores"
    yield Remedy(purpose, {"steps": longer_run["steps"]})


def _questions(doubts: Sequence[Data]) -> Iterator[str]:
    for kind, question in QUESTIONS.items():
        if subjects := [doubt["subject"] for doubt in doubts if doubt["kind"] == kind]:
            yield f"whether {join_words(subjects, 'or')} {question}"
    for doubt in doubts:
        if doubt["kind"] in ARENA_QUESTIONS:
            yield ARENA_QUESTIONS[doubt["kind"]]
