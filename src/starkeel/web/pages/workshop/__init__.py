"""The workshop, where an author makes a game without code."""
