"""Tables as spreadsheets hold them: CSV files and .xlsx workbooks."""

from starkeel.campaign.spreadsheets.csv_files import write_sheet
from starkeel.campaign.spreadsheets.files import Sheet, is_spreadsheet, is_workbook, sheet_in
from starkeel.campaign.spreadsheets.rows import Cell, Layout, Row, cell

__all__ = [
    "Cell",
    "Layout",
    "Row",
    "Sheet",
    "cell",
    "is_spreadsheet",
    "is_workbook",
    "sheet_in",
    "write_sheet",
]
