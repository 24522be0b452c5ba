"""Games that run by themselves: their settings, and battles between friends."""
