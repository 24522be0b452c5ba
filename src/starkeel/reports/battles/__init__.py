"""The reports of odds, fights and simulations."""

from starkeel.reports.battles.fights import FightReport, describe_ending, rounds_document
from starkeel.reports.battles.matchups import MatchupSummary, matchup_title
from starkeel.reports.battles.odds import OddsReport, chances_data, chances_document
from starkeel.reports.battles.simulations import SimulationReport, format_interval

__all__ = [
    "FightReport",
    "MatchupSummary",
    "OddsReport",
    "SimulationReport",
    "chances_data",
    "chances_document",
    "describe_ending",
    "format_interval",
    "matchup_title",
    "rounds_document",
]
