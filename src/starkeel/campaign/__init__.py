"""Campaigns: empires and their fleets on a map, a year at a time, in one file.

`campaign.Campaign` has the commands, some of them from `editing`, and `hosted_campaign` lets it run
by itself. Below those, each of these uses only those that follow it: `undoing` and `reports`,
`records`, `turns`, `orders` and `state`.
"""
