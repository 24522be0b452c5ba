"""Scenarios: battles with set sides, budgets, starting places and objectives."""
