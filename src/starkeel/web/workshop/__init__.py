"""Editing a game that has no code: its form, and the odds that show beside it."""
