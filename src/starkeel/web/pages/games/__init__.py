"""Refereed battles: the referee's table, the players' pages, and checking the dice."""
