"""Building a ship: what a design says, its stats and crew, and whether it is legal."""
