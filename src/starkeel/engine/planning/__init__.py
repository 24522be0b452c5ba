"""Searching the standing orders that players leave unset, so that every side is played well."""
