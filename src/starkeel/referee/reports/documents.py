"""A report's document, section by section. It is made from the report's JSON data alone."""

import statistics
from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.text.document import Block, Bullets, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import count_of, percent
from starkeel.engine.deeds import KnownShip
from starkeel.engine.fight import ShipView, StoryLine
from starkeel.referee.reports.summary import MAIN_FACTS
from starkeel.referee.state.views import ship_from_data
from starkeel.reports.battles.fights import rounds_document
from starkeel.reports.story.names import list_ships
from starkeel.reports.story.rounds import NOTICES, as_known
from starkeel.reports.story.telling import story_document
from starkeel.reports.story.text_map import RANGE_FACTS
from starkeel.storage.order_words import describe_orders

Data = Mapping[str, Any]  # what `Report.data` gives


def report_document(data: Data) -> Document:
    """The report with every roll."""
    blocks = [*head(data), *luck(data), *ships(data), *particulars(data)]
    if rounds := every_roll(data):
        blocks += [Heading("What happened"), *rounds]
    return [*blocks, *orders(data), *proofs(data)]


def title(data: Data) -> str:
    first = max(1, data["first_round"])
    last = data["round"]
    if not last:
        return f"{data['title']}: the opening"
    if first < last:
        return f"{data['title']}: rounds {first} to {last}"
    return f"{data['title']}: round {last}"


def head(data: Data, news: Document = ()) -> Document:
    """The title and the state of the game, around the `news` or else a summary."""
    orders_due = f"Orders are due for round {data['round'] + 1}." if data["orders_due"] else ""
    return [
        Heading(title(data), 1),
        Paragraph(data["audience"], "quiet"),
        Paragraph(data["outcome"], "good"),
        *_briefing(data),
        *(news or [_summary(data)]),
        Paragraph(_earlier_edits(data), "quiet"),
        Paragraph(orders_due),
        Paragraph("" if data["round"] else data["computer_note"], "quiet"),
    ]


def _briefing(data: Data) -> Document:
    """What the opening report of a scenario tells of it."""
    if data["round"]:
        return []
    return [*map(Paragraph, data["briefing"]), Bullets(data["victory_terms"])]


def _summary(data: Data) -> Block:
    if data["summary"]:
        return Bullets(data["summary"])
    if not data["round"]:
        return Paragraph("The battle begins.")
    if data["events"] or data["ships_changed"]:
        return Paragraph("No ship is seen to lose hull. The rest is told below.")
    return Paragraph("Nothing is seen to change.")


def _earlier_edits(data: Data) -> str:
    """A pointer for those who read the last report before the referee made its edits."""
    if not data["earlier_edits"]:
        return ""
    previous = data["first_round"] - 1
    report = f"the report of round {previous}" if previous > 0 else "the opening report"
    return f"See {report} for {count_of(data['earlier_edits'], 'change')} made by the referee."


def luck(data: Data) -> Document:
    """Only the full log has this section."""
    if "luck" not in data:
        return []
    rows = []
    for name, side in zip(data["sides"], data["luck"], strict=True):
        amounts = [side[key] for key in ("taken", "expected_taken", "dealt", "expected_dealt")]
        luckier_than = round(statistics.NormalDist().cdf(side["swing"]), 3)
        rows.append([name, *(f"{amount:,.1f}" for amount in amounts), percent(luckier_than)])
    note = (
        "Expected figures come from playing each round again with the same orders and other dice."
    )
    return [
        Heading("Luck"),
        Grid(["Side", "Hull lost", "Expected", "Hull dealt", "Expected", "Luckier than"], rows),
        Paragraph(note, "quiet"),
    ]


def ships(data: Data) -> Document:
    """A table of the ships of each side."""
    seen = [ship_from_data(ship) for ship in data["ships"]]
    if not seen:
        whose = " of every side" if data["viewer"] == "public" else ""
        return [Paragraph(f"No ship is in sight{whose}.", "quiet")]
    blocks: list[Block] = [Heading("Ships")]
    for side in dict.fromkeys(ship.side for ship in seen):
        blocks.append(Heading("Not identified" if side is None else data["sides"][side], 3))
        blocks.append(_roster([ship for ship in seen if ship.side == side]))
    return blocks


def _roster(seen: Sequence[ShipView]) -> Grid:
    """A column that nothing is known of is left out."""
    columns = {
        "Ship": [ship.name for ship in seen],
        "State": [ship.status for ship in seen],
        "At": [_position(ship) for ship in seen],
        "Hull": [ship.facts.get("hull", "") for ship in seen],
    }
    if not all(columns["Hull"]):
        columns["Damage"] = [ship.facts.get("damage", "") for ship in seen]
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return Grid(list(filled), list(zip(*filled.values(), strict=True)))


def _position(ship: ShipView) -> str:
    if not ship.position or _is_gone(ship):
        return ""
    x, y = ship.position
    return f"({x}, {y})"


def _is_gone(ship: ShipView) -> bool:
    return ship.status in ("destroyed", "left")


def particulars(data: Data, *, only_changes: bool = False) -> Document:
    """The rest of what is known, told once for all the ships of which it is the same."""
    alike: dict[str, list[KnownShip]] = {}
    for ship in map(ship_from_data, data["ships"]):
        labels = [label for label in ship.facts if label not in MAIN_FACTS]
        if only_changes:
            changed = data["changed_facts"][ship.tag]
            labels = [label for label in labels if label in changed and label not in RANGE_FACTS]
        facts = [f"{label[0].upper()}{label[1:]}: {ship.facts[label]}" for label in labels]
        if facts and not _is_gone(ship):
            alike.setdefault(". ".join(facts), []).append(as_known(ship))
    return [Bullets([f"{list_ships(each)}. {facts}." for facts, each in alike.items()])]


def story(data: Data) -> Document:
    return story_document(data["story"])


def every_roll(data: Data, most: int | None = None) -> Document:
    """The rounds. Past `most` lines the earliest are left out, but the last is always told."""
    lines = [
        StoryLine(event["round"], event["event"], event["text"])
        for event in data["events"]
        if event["event"] not in NOTICES
    ]
    if not most or len(lines) <= most:
        return rounds_document(lines)
    first = min(lines[-most - 1].round + 1, data["round"])
    if first <= lines[0].round:
        return rounds_document(lines)
    note = f"The rounds before {first} are left out here: the referee has them in your report."
    later = [line for line in lines if line.round >= first]
    return [Paragraph(note, "quiet"), *rounds_document(later)]


def orders(data: Data) -> Document:
    return [Heading("Orders given"), orders_table(data["orders"])] if data["orders"] else []


def orders_table(given: Sequence[Data]) -> Grid:
    rows = [
        [str(each["round"]), each["ship"], "; ".join(describe_orders(each["orders"]))]
        for each in given
    ]
    return Grid(["Round", "Ship", "Orders"], rows)


def proofs(data: Data) -> Document:
    """What a reader needs in order to check the dice later."""
    blocks: list[Block] = [
        Heading("Dice"),
        Bullets(data["dice"]),
        Paragraph(data["illegal_note"], "warning"),
        Paragraph("The commitment to the referee's secret, the same all game:", "quiet"),
        Code(data["commitment"]),
    ]
    if "seal" in data:
        blocks += [Paragraph("The seal on the game so far:", "quiet"), Code(data["seal"])]
    return blocks
