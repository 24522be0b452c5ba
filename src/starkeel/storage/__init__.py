"""Keeping a game over days: its secret, its sealed log, the orders that wait, and their store.

Battles and campaigns both stand on this package, and it knows neither of them.
"""
