"""Searches: the best design for a purpose, and what is out of balance in a rule system.

`optimize` and `balance` are the two operations. Both are built on `search`.
"""
