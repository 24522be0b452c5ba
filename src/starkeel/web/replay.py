"""A battle of the proving ground, to step through on the board."""

from typing import NamedTuple

from markupsafe import Markup

from starkeel.engine.fight import Fight
from starkeel.reports.battles.fights import describe_ending
from starkeel.reports.board.board import Board
from starkeel.reports.board.frames import KnownRound
from starkeel.reports.story.movement import Sides
from starkeel.reports.story.rounds import rounds_of
from starkeel.reports.story.telling import tell_rounds
from starkeel.web.board_data import picture_choices, script_json


class ReplayFrames(NamedTuple):
    """The lists run from the opening to the last round."""

    sides: Sides
    moments: list[KnownRound]
    told: list[list[str]]  # roll by roll
    hulls: list[list[float]]
    outcome: str
    seed: int

    @classmethod
    def of(cls, fight: Fight) -> "ReplayFrames":
        told: list[list[str]] = [[] for _ in fight.frames]
        for line in fight.lines:
            told[line.round].append(line.text)
        moments = [
            KnownRound(each.round, each.after, fight.markers[each.round], each)
            for each in rounds_of(fight)
        ]
        sides = Sides(fight.matchup.names, fight.matchup.teams)
        outcome = describe_ending(fight.battle, [sides.names[side] for side in fight.winners])
        return cls(sides, moments, told, fight.hulls, outcome, fight.seed)

    def story(self, round: int) -> list[str]:
        witnessed = self.moments[round].witnessed
        sentences = []
        for chapter in tell_rounds([witnessed] if witnessed else [], self.sides):
            sentences += chapter["sentences"]
        return sentences

    def board_json(self, title: str, round: int) -> Markup:
        names, teams = self.sides
        home = [side for side, team in enumerate(teams) if team == teams[0]]
        outcome = self.outcome if round == len(self.moments) - 1 else ""
        heading = f"{title}: round {round}" if round else f"{title}: the opening"
        moments = self.moments[max(0, round - 1) : round + 1]
        board = Board(heading, f"Seed {self.seed}.", outcome, names, home, moments)
        pictures = picture_choices(round, {"svg": board.svg()})
        return script_json({"board": board.data(), "pictures": pictures})
