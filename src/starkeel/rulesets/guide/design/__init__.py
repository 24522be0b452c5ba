"""Building a ship: its parts, the slots that they fill, its stats, and what makes it legal."""
