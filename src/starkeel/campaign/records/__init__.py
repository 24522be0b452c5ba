"""The referee's records as tables, which are edited by the row or imported from spreadsheets."""
