"""What every report of a battle says of who fought, and under which rules."""

from dataclasses import dataclass
from typing import Any, Self

from starkeel.core.assumptions import Assumption
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Document, Paragraph
from starkeel.core.text.words import join_words
from starkeel.engine.matchup import Matchup
from starkeel.reports.assumptions import assumptions_data, assumptions_note
from starkeel.reports.ships.scenarios import victory_terms


def matchup_title(matchup: Matchup) -> str:
    """Such as "Red and Green v Blue", or the name of its scenario."""
    if matchup.scenario:
        return matchup.scenario.name
    teams = []
    for team in dict.fromkeys(matchup.teams):
        teams.append(join_words(matchup.names[side] for side in matchup.sides_of(team)))
    return " v ".join(teams)


@dataclass(frozen=True)
class MatchupSummary:
    title: str
    rules: Rules
    sides: list[str]
    illegal: list[str]  # the names of the designs and fleets that were allowed to fight anyway
    rests_on: set[Assumption]
    victory_terms: list[str]  # those of its scenario, if it has one

    @classmethod
    def of(cls, matchup: Matchup) -> Self:
        return cls(
            title=matchup_title(matchup),
            rules=matchup.rules,
            sides=list(matchup.names),
            illegal=[design.name for design in matchup.illegal],
            rests_on=set(matchup.rests_on),
            victory_terms=victory_terms(matchup.scenario) if matchup.scenario else [],
        )

    def data(self) -> dict[str, Any]:
        return {
            "ruleset": self.rules.ruleset.id,
            "sides": self.sides,
            "illegal": self.illegal,
            "victory_terms": self.victory_terms,
            "rests_on": assumptions_data(self.rests_on),
        }

    def footnotes(self) -> Document:
        blocks: list[Block] = []
        if self.illegal:
            names = join_words(dict.fromkeys(self.illegal))
            blocks.append(Paragraph(f"Illegal, and allowed to fight anyway: {names}.", "warning"))
        return [*blocks, *assumptions_note(self.rules, self.rests_on)]
