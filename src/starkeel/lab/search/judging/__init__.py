"""Judging a design, by a stat or by battles. Start with `goals`."""
