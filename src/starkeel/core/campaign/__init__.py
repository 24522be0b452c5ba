"""What happens between battles.

A campaign on a map is made of `records`. A rule system's `rules` play them, and a `world` holds
both. `downtime` is for a single fleet, with no map.
"""
