"""How many battles between the same sides turned out."""

import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from starkeel.core.battle.state import Ending
from starkeel.core.battle.story import ENDINGS
from starkeel.core.evaluation import Number
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, join_words, percent
from starkeel.engine.planning.battle_plans import BattlePlans
from starkeel.engine.planning.review import PlanReview
from starkeel.engine.simulate import Simulation, WinRate
from starkeel.engine.tally import WHOLE_HULL
from starkeel.reports.battles.matchups import MatchupSummary
from starkeel.reports.battles.plans import PlansReport
from starkeel.reports.battles.strengths import Strength, strengths_document, strengths_of


def format_interval(rate: WinRate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


class SideTotals(NamedTuple):
    """What one side brought, and its results summed over all the battles."""

    price: Number
    ships: int
    wins: int
    destroyed: int
    escaped: int
    hull_left: int  # a ship that is not damaged counts as WHOLE_HULL


class TeamTotals(NamedTuple):
    sides: list[int]
    wins: int


@dataclass(frozen=True)
class SimulationReport:
    matchup: MatchupSummary
    battles: int
    seed: int
    sides: list[SideTotals]
    teams: list[TeamTotals]
    draws: int
    shots: int
    endings: dict[Ending, int]
    lengths: dict[int, int]  # how many battles lasted each number of rounds
    mean_rounds: float
    seconds: float
    compiled: bool
    interrupted: bool
    round_cap: int | None  # the number of rounds that was asked for
    plans: PlansReport
    review: PlanReview
    strengths: list[Strength]

    @classmethod
    def of(cls, simulation: Simulation, plans: BattlePlans, review: PlanReview) -> Self:
        matchup = simulation.matchup
        tally = simulation.tally
        sides = [
            SideTotals(
                price=fleet.price,
                ships=len(fleet.berths),
                wins=simulation.wins[side],
                destroyed=tally.destroyed[side],
                escaped=tally.escaped[side],
                hull_left=tally.hull_left[side],
            )
            for side, fleet in enumerate(matchup.fleets)
        ]
        teams = dict.fromkeys(matchup.teams)
        return cls(
            matchup=MatchupSummary.of(matchup),
            battles=simulation.battles,
            seed=simulation.seed,
            sides=sides,
            teams=[TeamTotals(matchup.sides_of(team), tally.wins[team]) for team in teams],
            draws=simulation.draws,
            shots=tally.attacks,
            endings={end: tally.endings[end] for end in Ending if end != Ending.NOT_YET},
            lengths={rounds: count for rounds, count in enumerate(tally.lengths) if count},
            mean_rounds=simulation.mean_rounds,
            seconds=simulation.seconds,
            compiled=simulation.compiled,
            interrupted=simulation.interrupted,
            round_cap=matchup.rounds,
            plans=PlansReport.of(plans),
            review=review,
            strengths=strengths_of(simulation),
        )

    def data(self) -> dict[str, Any]:
        return {
            "battles": self.battles,
            "seed": self.seed,
            "wins": [side.wins for side in self.sides],
            "draws": self.draws,
            "shots": self.shots,
            "seconds": self.seconds,
            "compiled": self.compiled,
            "interrupted": self.interrupted,
            "teams": [team._asdict() for team in self.teams],
            "win_intervals": [self._interval(side.wins) for side in self.sides],
            "draw_interval": self._interval(self.draws),
            "endings": {as_words(end.name): count for end, count in self.endings.items()},
            "mean_rounds": self.mean_rounds,
            "lengths": {str(rounds): count for rounds, count in self.lengths.items()},
            "destroyed": [side.destroyed for side in self.sides],
            "escaped": [side.escaped for side in self.sides],
            "rounds": self.round_cap,
            **self.plans.data(),
            "settled": self.review.win_ranges is None,
            "win_ranges": self.win_ranges(),
            "usual_win_rates": self.review.usual_wins,
            "could_get_away": list(self.review.could_get_away),
            "strengths": [strength._asdict() for strength in self.strengths],
            **self.matchup.data(),
        }

    def _interval(self, count: int) -> tuple[float, float]:
        rate = WinRate.of(count, self.battles)
        return rate.low, rate.high

    def document(self) -> Document:
        blocks: list[Block] = [Heading(self.matchup.title, 1)]
        if not self.battles:
            return [*blocks, Paragraph("Stopped before the first battle ended.", "warning")]
        if self.interrupted:
            note = "Stopped early: these are the battles fought so far."
            blocks.append(Paragraph(note, "warning"))
        blocks.append(Bullets(self.matchup.victory_terms))
        if self.round_cap:
            rounds = count_of(self.round_cap, "round")
            blocks.append(Paragraph(f"How things stand after {rounds} at most:"))
        if ranges := self.win_ranges():
            blocks += self._open_question(ranges)
        blocks.append(self._results_table())
        blocks += self._remarks_on_tactics()
        blocks.append(Paragraph(self._lengths_and_draws()))
        blocks += strengths_document(self.matchup.sides, self.strengths)
        blocks += self.plans.document()
        blocks.append(Paragraph(self._pace(), "quiet"))
        return [*blocks, *self.matchup.footnotes()]

    def _open_question(self, ranges: list[tuple[float, float]]) -> Document:
        """Where no plan settles, the range comes first, and then what the rates below stand for."""
        spans = []
        for name, ends in zip(self.matchup.sides, ranges, strict=True):
            figures = dict.fromkeys(f"{share:.0%}" for share in ends)
            spans.append(f"{name} wins {' to '.join(figures)}")
        answer = (
            "No plan settles: each one tried has an answer. Depending on who outguesses whom, "
            f"{join_words(spans)}."
        )
        if self.plans.is_mixed:
            meaning = (
                "A good player keeps the enemy guessing. So in what follows, the plans for each "
                "battle are drawn by lot, each as often as serves its side best."
            )
        else:
            meaning = "What follows is only one way that it can go."
        return [Paragraph(answer, "warning"), Paragraph(meaning)]

    def _remarks_on_tactics(self) -> Document:
        names = self.matchup.sides
        blocks: list[Block] = []
        if rates := self.review.usual_wins:
            wins = [f"{name} wins {rate:.0%}" for name, rate in zip(names, rates, strict=True)]
            blocks.append(Paragraph(f"The plans matter: under usual tactics {join_words(wins)}."))
        if fleeing := [names[side] for side in self.review.could_get_away]:
            who = join_words(fleeing, "or")
            blocks.append(Paragraph(f"{who} could get away, if it chose not to fight."))
        return blocks

    def win_ranges(self) -> list[tuple[float, float]] | None:
        """They were measured on other dice, and are widened to take in the rates shown."""
        if self.review.win_ranges is None:
            return None
        ranges = []
        for side, (low, high) in zip(self.sides, self.review.win_ranges, strict=True):
            shown = side.wins / self.battles if self.battles else low
            ranges.append((min(low, shown), max(high, shown)))
        return ranges

    def _results_table(self) -> Grid:
        """The dice's narrow interval would mislead where the plans leave a wide one."""
        ranges = self.win_ranges()
        if ranges:
            spread = "Under other plans"
            spreads = [f"{low:.0%} to {high:.0%}" for low, high in ranges]
        else:
            spread = "95% interval"
            spreads = [format_interval(WinRate.of(side.wins, self.battles)) for side in self.sides]

        rows = []
        for name, side, span in zip(self.matchup.sides, self.sides, spreads, strict=True):
            rows.append(
                [
                    name,
                    format_value(side.price),
                    percent(side.wins / self.battles),
                    span,
                    f"{side.destroyed / self.battles:.2f} of {side.ships:,}",
                    f"{side.escaped / self.battles:.2f}",
                    percent(side.hull_left / (WHOLE_HULL * side.ships * self.battles)),
                ]
            )
        draws = WinRate.of(self.draws, self.battles)
        draws_span = "" if ranges else format_interval(draws)
        rows.append(["Draws", "", percent(draws.share), draws_span, "", "", ""])
        headers = ["Side", "Price", "Wins", spread, "Ships lost", "Escaped", "Hull left"]
        return Grid(headers, rows, has_footer=True)

    def _lengths_and_draws(self) -> str:
        shortest = self._length_at(0.05)
        longest = self._length_at(0.95)
        usual = shortest if shortest == longest else f"{shortest} to {longest}"
        text = f"Battles last {self.mean_rounds:.1f} rounds on average; nine in ten take {usual}."

        if by_objective := self.endings[Ending.OBJECTIVE]:
            text += f"\nAn objective decides {percent(by_objective / self.battles)} of them."

        endings = dict(ENDINGS)
        if self.round_cap:
            endings[Ending.ROUND_LIMIT] = "the fighting is not over"
        causes = [
            f"{cause} ({percent(self.endings[end] / self.battles)})"
            for end, cause in endings.items()
            if self.endings[end]
        ]
        if causes:
            text += f"\nDraws come when {join_words(causes, 'or')}."
        return text

    def _length_at(self, share: float) -> int:
        """The number of rounds within which this share of the battles is over."""
        running_totals = zip(self.lengths, itertools.accumulate(self.lengths.values()), strict=True)
        return next(rounds for rounds, over in running_totals if over >= share * self.battles)

    def _pace(self) -> str:
        time = f"{self.seconds:.2f} s"
        if not self.compiled:
            time += " of plain Python"
        return f"{count_of(self.battles, 'battle')} with seed {self.seed}, in {time}."
