"""The rulebook: the rule systems, their rulings and their catalogues."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.document import Document
from starkeel.reports.rulebook.catalog import (
    PartsReport,
    catalog_rows,
    parts_report,
    row_data,
    row_summary,
)
from starkeel.reports.rulebook.rulings import reason_in_words, rulings_tables
from starkeel.reports.rulebook.systems import RulesReport, SystemsReport, examples_table
from starkeel.reports.rulebook.values import describe_value

__all__ = [
    "PartsReport",
    "RulesReport",
    "SystemsReport",
    "catalog_rows",
    "describe_value",
    "examples_table",
    "parts_report",
    "reason_in_words",
    "row_data",
    "row_summary",
    "rulings_tables",
]


def systems_report(rulesets: Sequence[Ruleset]) -> Document:
    return SystemsReport.of(rulesets).document()


def system_data(ruleset: Ruleset) -> dict[str, Any]:
    return SystemsReport.of([ruleset]).data()[0]


def rules_report(rules: Rules) -> Document:
    return RulesReport.of(rules).document()


def rules_data(rules: Rules) -> dict[str, Any]:
    return RulesReport.of(rules).data()
