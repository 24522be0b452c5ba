"""The rulebook: the rule systems, their rulings and their catalogues."""

from starkeel.core.text.words import describe_value
from starkeel.reports.rulebook.catalog import (
    PartsReport,
    catalog_rows,
    parts_report,
    row_data,
    row_summary,
)
from starkeel.reports.rulebook.rulings import reason_in_words, rulings_tables
from starkeel.reports.rulebook.systems import RulesReport, SystemsReport, examples_table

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
