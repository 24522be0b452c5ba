"""Battles on a plane with whole-number coordinates: all move, then all fire, and losses count
last.
"""
