"""Designs and fleets, outside a battle."""
