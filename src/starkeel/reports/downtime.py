"""How a fleet stands between battles, and what an activity did."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.downtime import Activity, Downtime
from starkeel.core.fields import REQUIRED, Field
from starkeel.core.fleet import Berth
from starkeel.core.words import figure
from starkeel.engine.downtime import Stint, downtime_of
from starkeel.reports.condition import placement_data
from starkeel.reports.reliance import reliance_data, reliance_line
from starkeel.reports.sheets import number_data


def status_table(downtime: Downtime, berths: Sequence[Berth]) -> Grid:
    facts = [downtime.status(berth) for berth in berths]
    rows = [[berth.name, *each.values()] for berth, each in zip(berths, facts, strict=True)]
    return Grid(["Ship", *(label.capitalize() for label in facts[0])], rows)


def status_data(downtime: Downtime, berths: Sequence[Berth]) -> list[dict[str, Any]]:
    return [{"name": b.name, "status": downtime.status(b), "condition": placement_data(b)} for b in berths]


def _setting(field: Field) -> str:
    usual = f"; {figure(field.default)} if left out" if field.default and field.default is not REQUIRED else ""
    return f"{field.key}=... {field.help} ({field.accepts}{usual})"


def activities_report(activities: Sequence[Activity]) -> Document:
    blocks: list[Block] = [Heading("Activities")]
    for activity in activities:
        blocks += [Paragraph(f"{activity.name}: {activity.about}"), Bullets(list(map(_setting, activity.fields)))]
    return blocks


def stint_report(stint: Stint) -> Document:
    seed = "" if stint.seed is None else f", seed {stint.seed}"
    blocks: list[Block] = [
        Heading(f"{stint.fleet.name}: {stint.activity.name}{seed}", 1),
        *map(Paragraph, stint.forecast.lines),
        Bullets(stint.forecast.dangers, "bad"),
    ]
    if outcome := stint.outcome:
        blocks.append(Bullets(outcome.lines))
        if outcome.charges:
            rows = [[charge.ship, charge.item, figure(charge.price)] for charge in outcome.charges]
            total = ["Total", "", figure(sum(charge.price for charge in outcome.charges))]
            blocks.append(Grid(["Ship", "For", "Price"], [*rows, total]))
        elif not outcome.lines:
            blocks.append(Paragraph("There is nothing to pay for."))
        blocks.append(status_table(downtime_of(stint.fleet), outcome.berths))
    return [*blocks, *reliance_line(stint.fleet.rules, stint.rests_on)]


def stint_data(stint: Stint) -> dict[str, Any]:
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
            "charges": [charge._asdict() | {"price": number_data(charge.price)} for charge in outcome.charges],
            "price": number_data(sum(charge.price for charge in outcome.charges)),
        }
    ships = status_data(downtime_of(stint.fleet), stint.fleet.berths)
    return data | {"ships": ships, "rests_on": reliance_data(stint.rests_on)}
