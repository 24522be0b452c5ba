"""Scenarios: reading one, playing or hosting it, and bringing a fleet to it."""
