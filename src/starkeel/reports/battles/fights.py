"""One battle, told round by round."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from starkeel.core.battle.state import Battle, Ending, objectives_met
from starkeel.core.battle.story import ENDINGS
from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, join_words
from starkeel.engine.fight import Fight, ShipView, StoryLine
from starkeel.reports.battles.matchups import MatchupSummary
from starkeel.reports.story.movement import Sides
from starkeel.reports.story.names import is_plural
from starkeel.reports.story.rounds import rounds_of
from starkeel.reports.story.telling import (
    Chapter,
    rounds_heading,
    story_document,
    tell_rounds,
    with_repeats,
)

if TYPE_CHECKING:  # a refereed game tells its rounds too, and need not load the search
    from starkeel.reports.battles.plans import PlansReport

RoundLines = list[StoryLine]


@dataclass(frozen=True)
class FightReport:
    matchup: MatchupSummary
    seed: int
    trial: int
    winners: list[int]
    ending: Ending
    objectives_met: list[str]
    rounds: int
    shots: int
    lines: Sequence[StoryLine]
    story: Sequence[Chapter]
    ships: Sequence[ShipView]  # as they ended
    plans: "PlansReport | None"
    has_rolls: bool = True  # or else each round is a short story

    @classmethod
    def of(cls, fight: Fight, plans: "PlansReport | None" = None, *, rolls: bool = True) -> Self:
        return cls(
            matchup=MatchupSummary.of(fight.matchup),
            seed=fight.seed,
            trial=fight.trial,
            winners=fight.winners,
            ending=fight.battle.ending,
            objectives_met=objectives_met(fight.battle),
            rounds=fight.battle.round,
            shots=fight.battle.attacks,
            lines=fight.lines,
            story=tell_rounds(rounds_of(fight), Sides(fight.matchup.names, fight.matchup.teams)),
            ships=fight.frames[-1],
            plans=plans,
            has_rolls=rolls,
        )

    def data(self) -> dict[str, Any]:
        return {
            "winner": self.winners[0] if self.winners else None,
            "winners": self.winners,
            "ending": as_words(self.ending.name),
            "objectives_met": self.objectives_met,
            "rounds": self.rounds,
            "shots": self.shots,
            "seed": self.seed,
            "trial": self.trial,
            "events": [_event_data(line) for line in self.lines],
            "story": list(self.story),
            "ships": [ship._asdict() for ship in self.ships],
            **(self.plans.data() if self.plans else {}),
            **self.matchup.data(),
        }

    def document(self) -> Document:
        winners = [self.matchup.sides[side] for side in self.winners]
        result = result_sentence(winners, self.ending, self.rounds, self.objectives_met)
        replay: dict[str, object] = {"seed": self.seed}
        if self.trial:
            replay["trial"] = self.trial
        if self.plans and self.plans.asked_for_usual:
            replay["tactics"] = "usual"
        return [
            Heading(self.matchup.title, 1),
            Bullets(self.matchup.victory_terms),
            *(rounds_document(self.lines) if self.has_rolls else story_document(self.story)),
            Heading("Result", 2),
            Paragraph(result, "good"),
            self._roster(),
            Remedy("To see it again", replay),
            *(self.plans.document() if self.plans else ()),
            *self.matchup.footnotes(),
        ]

    def _roster(self) -> Grid:
        rows = []
        for ship in self.ships:
            side = "?" if ship.side is None else self.matchup.sides[ship.side]
            rows.append([ship.name, side, ship.status, ship.facts.get("hull", "")])
        return Grid(["Ship", "Side", "State", "Hull"], rows)


def _event_data(line: StoryLine) -> dict[str, Any]:
    return {
        **(line.details or {}),
        "round": line.round,
        "event": line.kind,
        "text": line.text,
        "rolls": [roll._asdict() for roll in line.rolls],
    }


def describe_ending(battle: Battle[Any], winners: Sequence[str]) -> str:
    """Such as "Red wins in 4 rounds."."""
    return result_sentence(winners, battle.ending, battle.round, objectives_met(battle))


def result_sentence(winners: Sequence[str], ending: Ending, rounds: int, met: Sequence[str]) -> str:
    """`met` are the words for any objectives that decided it."""
    length = count_of(rounds, "round")
    if not winners:
        return f"A draw after {length}: {ENDINGS[ending]}."
    verb = "win" if len(winners) > 1 or is_plural(winners[0]) else "wins"
    reason = f": {join_words(met)}" if met else ""
    return f"{join_words(winners)} {verb} in {length}{reason}."


def round_heading(number: int) -> Heading:
    return rounds_heading(number, number)


def rounds_document(lines: Sequence[StoryLine]) -> Document:
    """The events under their rounds. Rounds of nothing but movement are run together."""
    rounds = [list(group) for _, group in itertools.groupby(lines, lambda line: line.round)]
    blocks: list[Block] = []
    for is_quiet, group in itertools.groupby(rounds, _is_only_movement):
        stretch = list(group)
        if is_quiet and len(stretch) > 1:
            blocks += _quiet_rounds(stretch)
        else:
            for round_lines in stretch:
                blocks += _one_round(round_lines)
    return blocks


def _is_only_movement(lines: RoundLines) -> bool:
    return all(line.kind == "Moved" for line in lines)


def _quiet_rounds(rounds: Sequence[RoundLines]) -> Document:
    """Only the last move of each ship is shown."""
    last_moves = {}
    for line in itertools.chain.from_iterable(rounds):
        ship = line.text.rpartition(" moves ")[0]
        last_moves[ship] = line.text
    first = rounds[0][0].round
    last = rounds[-1][0].round
    return [rounds_heading(first, last), Bullets(list(last_moves.values()))]


def _one_round(lines: RoundLines) -> Document:
    """A line that repeats is shown once, with its count."""
    items = []
    for text, repeats in itertools.groupby(line.text for line in lines):
        items.append(with_repeats(text, len(list(repeats))))
    return [round_heading(lines[0].round), Bullets(items)]
