"""A battle under rules that are data: its state, the rules that are compiled, and its words."""
