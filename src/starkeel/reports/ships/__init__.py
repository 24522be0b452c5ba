"""Verdicts and record sheets: of designs, of fleets, and of ships that are not new."""
