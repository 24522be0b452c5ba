"""How a fleet stands between battles, and what an activity did."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.campaign.downtime import Activity, Downtime
from starkeel.core.fields import REQUIRED, Field
from starkeel.core.ships.fleet import Berth
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import format_value
from starkeel.engine.downtime import DowntimeResult, downtime_of
from starkeel.reports.assumptions import assumptions_data, assumptions_note
from starkeel.reports.ships.condition import placement_data
from starkeel.reports.ships.sheets import number_data


def status_table(downtime: Downtime, berths: Sequence[Berth]) -> Grid:
    facts = [downtime.status(berth) for berth in berths]
    rows = [[berth.name, *each.values()] for berth, each in zip(berths, facts, strict=True)]
    return Grid(["Ship", *(label.capitalize() for label in facts[0])], rows)


def status_data(downtime: Downtime, berths: Sequence[Berth]) -> list[dict[str, Any]]:
    return [
        {"name": b.name, "status": downtime.status(b), "condition": placement_data(b)}
        for b in berths
    ]


def _setting(field: Field) -> str:
    usual = (
        f"; {format_value(field.default)} if left out"
        if field.default and field.default is not REQUIRED
        else ""
    )
    return f"{field.key}=... {field.help} ({field.accepts}{usual})"


def activities_report(activities: Sequence[Activity]) -> Document:
    blocks: list[Block] = [Heading("Activities")]
    for activity in activities:
        blocks += [
            Paragraph(f"{activity.name}: {activity.about}"),
            Bullets(list(map(_setting, activity.fields))),
        ]
    return blocks


def stint_report(stint: DowntimeResult) -> Document:
    seed = "" if stint.seed is None else f", seed {stint.seed}"
    blocks: list[Block] = [
        Heading(f"{stint.fleet.name}: {stint.activity.name}{seed}", 1),
        *map(Paragraph, stint.forecast.lines),
        Bullets(stint.forecast.dangers, "bad"),
    ]
    if outcome := stint.outcome:
        blocks.append(Bullets(outcome.lines))
        if outcome.charges:
            rows = [
                [charge.ship, charge.item, format_value(charge.price)] for charge in outcome.charges
            ]
            total = ["Total", "", format_value(sum(charge.price for charge in outcome.charges))]
            blocks.append(Grid(["Ship", "For", "Price"], [*rows, total]))
        elif not outcome.lines:
            blocks.append(Paragraph("There is nothing to pay for."))
        blocks.append(status_table(downtime_of(stint.fleet), outcome.berths))
    return [*blocks, *assumptions_note(stint.fleet.rules, stint.rests_on)]


def stint_data(stint: DowntimeResult) -> dict[str, Any]:
    data: dict[str, Any] = {
        "activity": stint.activity.name,
        "seed": stint.seed,
        "forecast": list(stint.forecast.lines),
        "dangers": list(stint.forecast.dangers),
    }
    if outcome := stint.outcome:
        data |= {
            "lines": list(outcome.lines),
            "hours": outcome.hours,
            "charges": [
                charge._asdict() | {"price": number_data(charge.price)}
                for charge in outcome.charges
            ],
            "price": number_data(sum(charge.price for charge in outcome.charges)),
        }
    ships = status_data(downtime_of(stint.fleet), stint.fleet.berths)
    return data | {"ships": ships, "rests_on": assumptions_data(stint.rests_on)}
