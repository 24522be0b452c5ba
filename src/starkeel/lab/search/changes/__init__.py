"""Changing a design, and repairing what the change has broken. Start with `mutator`."""
