"""The reports of odds, fights and simulations."""

from typing import Any

from starkeel.core.text.document import Document
from starkeel.engine.fight import Fight
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import Odds
from starkeel.engine.simulate import Simulation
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


def odds_report(result: Odds) -> Document:
    return OddsReport.of(result).document()


def odds_data(result: Odds) -> dict[str, Any]:
    return OddsReport.of(result).data()


def fight_report(result: Fight) -> Document:
    return FightReport.of(result).document()


def fight_data(result: Fight) -> dict[str, Any]:
    return FightReport.of(result).data()


def simulation_report(result: Simulation) -> Document:
    return SimulationReport.of(result).document()


def simulation_data(result: Simulation) -> dict[str, Any]:
    return SimulationReport.of(result).data()


def footnotes(matchup: Matchup) -> Document:
    return MatchupSummary.of(matchup).footnotes()
