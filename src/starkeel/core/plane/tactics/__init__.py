"""What a ship on the plane does, as its orders say or else as a sensible player would."""
