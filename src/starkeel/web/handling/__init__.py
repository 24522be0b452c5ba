"""What every request goes through: the guard, its route, and the context that a handler gets."""
