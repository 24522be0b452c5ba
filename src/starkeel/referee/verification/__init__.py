"""Checking an export against its own secret, the rules and what was posted."""
