"""Campaigns: empires and their fleets on a map, a year at a time, in one file."""
