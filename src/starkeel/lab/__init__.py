"""Searches: the best design for a purpose, and what is out of balance in a rule system."""
