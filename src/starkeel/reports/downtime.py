"""How a fleet stands between battles, and what an activity did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from starkeel.core.assumptions import Assumption
from starkeel.core.campaign.downtime import Activity, ActivityForecast, ActivityResult, Downtime
from starkeel.core.evaluation import Number
from starkeel.core.fields import REQUIRED, Field
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.fleet import Berth
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import format_value
from starkeel.engine.downtime import DowntimeResult, downtime_of
from starkeel.reports.assumptions import assumptions_data, assumptions_note
from starkeel.reports.ships.condition import placement_data
from starkeel.reports.ships.sheets import number_data


class ShipStatus(NamedTuple):
    name: str
    status: dict[str, str]  # in the rule system's words
    condition: dict[str, Any]  # as its line of a fleet file has it


@dataclass(frozen=True)
class StatusReport:
    ships: list[ShipStatus]

    @classmethod
    def of(cls, downtime: Downtime, berths: Sequence[Berth]) -> Self:
        ships = [
            ShipStatus(berth.name, downtime.status(berth), placement_data(berth))
            for berth in berths
        ]
        return cls(ships)

    def data(self) -> list[dict[str, Any]]:
        return [ship._asdict() for ship in self.ships]

    def document(self) -> Document:
        labels = [label.capitalize() for label in self.ships[0].status]
        rows = [[ship.name, *ship.status.values()] for ship in self.ships]
        return [Grid(["Ship", *labels], rows)]


def activities_report(activities: Sequence[Activity]) -> Document:
    """What a fleet can do, and the settings that each activity takes."""
    blocks: list[Block] = [Heading("Activities")]
    for activity in activities:
        blocks.append(Paragraph(f"{activity.name}: {activity.about}"))
        blocks.append(Bullets([_describe_setting(field) for field in activity.fields]))
    return blocks


def _describe_setting(field: Field) -> str:
    accepts = field.accepts
    if field.default and field.default is not REQUIRED:
        accepts += f"; {format_value(field.default)} if left out"
    return f"{field.key}=... {field.help} ({accepts})"


@dataclass(frozen=True)
class DowntimeReport:
    fleet: str
    activity: str
    seed: int | None  # None if no dice were rolled
    forecast: ActivityForecast
    outcome: ActivityResult | None  # None in a preview of an activity that rolls dice
    status: StatusReport  # of the whole fleet, afterwards
    rules: Rules
    rests_on: set[Assumption]

    @classmethod
    def of(cls, result: DowntimeResult) -> Self:
        return cls(
            fleet=result.fleet.name,
            activity=result.activity.name,
            seed=result.seed,
            forecast=result.forecast,
            outcome=result.outcome,
            status=StatusReport.of(downtime_of(result.fleet), result.fleet.berths),
            rules=result.fleet.rules,
            rests_on=result.rests_on,
        )

    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "activity": self.activity,
            "seed": self.seed,
            "forecast": list(self.forecast.lines),
            "dangers": list(self.forecast.dangers),
        }
        if self.outcome:
            data["lines"] = list(self.outcome.lines)
            data["hours"] = self.outcome.hours
            data["charges"] = [
                {"ship": charge.ship, "item": charge.item, "price": number_data(charge.price)}
                for charge in self.outcome.charges
            ]
            data["price"] = number_data(_total_price(self.outcome))
        data["ships"] = self.status.data()
        data["rests_on"] = assumptions_data(self.rests_on)
        return data

    def document(self) -> Document:
        title = f"{self.fleet}: {self.activity}"
        if self.seed is not None:
            title += f", seed {self.seed}"
        blocks: list[Block] = [Heading(title, 1)]
        blocks += [Paragraph(line) for line in self.forecast.lines]
        blocks.append(Bullets(self.forecast.dangers, "bad"))
        if self.outcome:
            blocks += self._outcome_document(self.outcome)
        return [*blocks, *assumptions_note(self.rules, self.rests_on)]

    def _outcome_document(self, outcome: ActivityResult) -> Document:
        """Only the ships that took part are listed."""
        blocks: list[Block] = [Bullets(outcome.lines)]
        if outcome.charges:
            rows = [[ship, item, format_value(price)] for ship, item, price in outcome.charges]
            rows.append(["Total", "", format_value(_total_price(outcome))])
            blocks.append(Grid(["Ship", "For", "Price"], rows))
        elif not outcome.lines:
            blocks.append(Paragraph("There is nothing to pay for."))

        names = {berth.name for berth in outcome.berths}
        took_part = [ship for ship in self.status.ships if ship.name in names]
        return [*blocks, *StatusReport(took_part).document()]


def _total_price(outcome: ActivityResult) -> Number:
    return sum(charge.price for charge in outcome.charges)
