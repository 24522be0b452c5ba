"""Running battles as machine code: packing their state, and getting the code."""
