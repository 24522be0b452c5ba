"""Tables as spreadsheets hold them: CSV files and .xlsx workbooks."""
