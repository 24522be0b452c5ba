"""Campaigns: their reports, the empires' orders, and the referee's edits."""
