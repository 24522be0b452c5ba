"""The results of a campaign's commands. Each makes its document from the data that it holds."""

from dataclasses import dataclass
from typing import Any

from starkeel.campaign.reports import documents, map_picture
from starkeel.core.text.document import Block, Document, Grid, Paragraph
from starkeel.core.text.words import join_words


@dataclass(frozen=True)
class FullReport:
    """An empire's private report, or the referee's. Without `pictures` its map is in letters."""

    facts: dict[str, Any]
    pictures: bool = False

    def data(self) -> dict[str, Any]:
        return self.facts

    def document(self) -> Document:
        return documents.report(self.facts, pictures=self.pictures)

    def map_svg(self) -> str:
        return map_picture.picture(self.facts).svg


@dataclass(frozen=True)
class TurnReport:
    """What has just happened, for the referee."""

    facts: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.facts

    def document(self) -> Document:
        return documents.turn_report(self.facts)


@dataclass(frozen=True)
class EmpireOrdersReport:
    """Some empires' orders as they were understood, and who has sent none."""

    facts: dict[str, Any]

    @property
    def status(self) -> str:
        if not self.facts["waiting"]:
            return "All orders are in."
        silent = join_words(self.facts["waiting"])
        return f"No orders yet for year {self.facts['year']} from {silent}."

    def data(self) -> dict[str, Any]:
        return self.facts

    def document(self) -> Document:
        blocks: list[Block] = []
        for name, orders in self.facts["orders"].items():
            blocks += documents.echo(name, orders or {}, self.facts["forecasts"][name])
        return blocks or [Paragraph(self.status)]


@dataclass(frozen=True)
class DecisionsReport:
    """What the rules leave to the referee."""

    facts: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.facts

    def document(self) -> Document:
        blocks = list(documents.decisions(self.facts))
        if not self.facts["decisions"]:
            blocks.append(Paragraph("Nothing waits for a decision."))
        return blocks


@dataclass(frozen=True)
class LogReport:
    """All that the referee has done, with the reasons."""

    rows: list[dict[str, Any]]

    def data(self) -> list[dict[str, Any]]:
        return self.rows

    def document(self) -> Document:
        return documents.grid(self.rows)


@dataclass(frozen=True)
class ColumnsReport:
    """What each column of one of the referee's tables holds."""

    columns: dict[str, str]

    def data(self) -> dict[str, str]:
        return self.columns

    def document(self) -> Document:
        return [Grid(["Column", "Holds"], [list(column) for column in self.columns.items()])]
