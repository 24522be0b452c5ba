"""Playing a year: movement, contact, and the ways to settle a battle."""
