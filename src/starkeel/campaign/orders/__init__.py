"""An empire's orders for a year: what may be ordered, taking them in, and carrying them out."""
