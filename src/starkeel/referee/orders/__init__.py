"""Orders for ships: what may be ordered, checking it, and handing it to the ships."""
