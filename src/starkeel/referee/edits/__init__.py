"""The changes that a referee makes by hand, to values and to which ships are in the battle."""
