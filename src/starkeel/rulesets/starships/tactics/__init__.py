"""What a sensible crew chooses to do where no player has given orders. This code compiles."""
