"""Battles on a plane with whole-number coordinates: all move, all fire, and losses count last."""
