"""The odds that show beside a game's form: one example ship against another."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design, PartLine
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.engine.trials import Trials
from starkeel.files.loading import naming
from starkeel.nocode.catalog import Part
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.web.processor_time import working_seconds

ODDS_SECONDS = 0.04  # of processor time, after which the other shots are left out
DUEL_SECONDS = 0.1
MOST_DUELS = 20_000
SEED = 1  # the same dice each time, so that a change in the result comes from the rules


class ShotOdds(NamedTuple):
    weapon: str
    variant: str  # such as the range
    chance: float  # of damaging the hull or wearing down the shields
    mean: float  # damage to the hull


class Duels(NamedTuple):
    battles: int
    wins: list[float]  # shares, by side
    draws: float
    rounds: float


@dataclass(frozen=True)
class Preview:
    """`choices` has the title of each example, by its key. `keys` are those of the two ships."""

    choices: dict[str, str]
    keys: tuple[str, str]
    attacker: Design
    target: Design

    @classmethod
    def of(cls, system: NoCodeRuleset, attacker: str = "", target: str = "") -> "Preview":
        """A ship that is not among the examples gives way to one of the game's usual pair."""
        examples = system.examples
        first = attacker if attacker in examples else system.demo[0]
        second = target if target in examples else system.demo[1]
        choices = {key: str(example["name"]) for key, example in examples.items()}
        rules = Rules(system)
        return cls(
            choices, (first, second), _ship(rules, examples[first]), _ship(rules, examples[second])
        )

    def shots(self, first: Collection[str] = ()) -> tuple[list[ShotOdds], int]:
        """One shot of every weapon in the game, and how many there was no time for.

        The weapons that `first` names head the list.
        """
        matchup = Matchup([_with_every_weapon(self.attacker), self.target], allow_illegal=True)
        calculator = OddsCalculator.of(matchup)
        deadline = working_seconds() + ODDS_SECONDS
        found = []
        for shot in sorted(calculator.shots, key=lambda shot: shot.weapon not in first):
            if working_seconds() > deadline:
                break
            damage = calculator.damage([(shot, 1)])
            chance = damage.at_least(1) + calculator.soaked(shot)
            found.append(ShotOdds(shot.weapon, shot.variant, float(chance), float(damage.mean)))
        return found, len(calculator.shots) - len(found)

    def duels(self) -> Duels:
        """As many as there is time for, under usual tactics."""
        matchup = Matchup([self.attacker, self.target], allow_illegal=True)
        trials = Trials(matchup)
        deadline = working_seconds() + DUEL_SECONDS
        tally = trials.run(SEED, 0, 1)
        while tally.battles < MOST_DUELS and working_seconds() < deadline:
            tally += trials.run(SEED, tally.battles, min(2 * tally.battles, MOST_DUELS))
        wins = [tally.wins[team] / tally.battles for team in matchup.teams]
        draws = (tally.battles - sum(tally.wins)) / tally.battles
        return Duels(tally.battles, wins, draws, tally.rounds / tally.battles)


def _ship(rules: Rules, example: Values) -> Design:
    """The example carries the whole game, which need not be read again."""
    heading = naming(rules.ruleset)
    return Design.read(rules, {key: value for key, value in example.items() if key not in heading})


def _with_every_weapon(design: Design) -> Design:
    fitted = {line.part for line in design.parts}
    weapons = [part.name for part in design.rules.rows(Part) if part.damage]
    added = [PartLine(name, {}) for name in weapons if name not in fitted]
    return design.but(parts=(*design.parts, *added))
