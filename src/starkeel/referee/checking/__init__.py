"""The steps of checking an export. `referee.verifying` puts them together."""
