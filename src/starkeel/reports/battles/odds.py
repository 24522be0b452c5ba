"""The exact odds of one ship's attacks on another.

The chances stay numbers until `data` is asked for, as a large volley's take long to write out.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from starkeel.core.errors import Remedy
from starkeel.core.text.document import Block, Document, Drawing, Grid, Heading, Paragraph
from starkeel.core.text.words import format_value, percent
from starkeel.engine.odds import Chances, Damage, Odds
from starkeel.reports.battles.matchups import MatchupSummary

LONGEST_BAR = 20  # characters, so that a line fits a post
MOST_BARS = 15
LARGEST_DENOMINATOR = 10_000  # of a fraction that is worth showing beside its percentage


@dataclass(frozen=True)
class OddsReport:
    matchup: MatchupSummary
    chances: Chances
    hull: Fraction  # the target's
    reverse: "OddsReport | None" = None  # the target's attacks in return

    @classmethod
    def of(cls, odds: Odds, reverse: Odds | None = None) -> Self:
        chances = Chances(odds.attacks, odds.soaked, odds.volley)
        in_return = cls.of(reverse) if reverse else None
        return cls(MatchupSummary.of(odds.matchup), chances, odds.hull, in_return)

    def data(self) -> dict[str, Any]:
        data = chances_data(self.chances) | self.matchup.data()
        if self.reverse:
            data["reverse"] = chances_data(self.reverse.chances)
        return data

    def document(self) -> Document:
        other_way: Document = [Remedy("For the other direction too", {"both_ways": True})]
        if self.reverse:
            other_way = self.reverse._one_way(heading_level=2)
        return [*self._one_way(heading_level=1), *other_way, *self.matchup.footnotes()]

    def _one_way(self, heading_level: int) -> Document:
        attacker, target = self.matchup.sides
        blocks: list[Block] = [Heading(f"{attacker} fires on {target}", heading_level)]
        if self.chances.attacks:
            caption = "One shot at the undamaged ship, counting what gets past its defenses:"
            blocks.append(Paragraph(caption))
            blocks += chances_document(self.chances, target, self.hull)
        else:
            blocks.append(Paragraph(f"{attacker} has nothing to attack with."))
        return blocks


def chances_data(chances: Chances) -> dict[str, Any]:
    attacks = []
    for (shot, damage), soaked in zip(chances.attacks, chances.soaked, strict=True):
        attacks.append(
            {
                "weapon": shot.weapon,
                "variant": shot.variant,
                "shots": shot.times,
                "soaked": str(soaked),
                **_damage_data(damage),
            }
        )
    return {"attacks": attacks, "volley": _damage_data(chances.volley)}


def _damage_data(damage: Damage) -> dict[str, Any]:
    return {
        "damage": {str(amount): _in_full(chance) for amount, chance in damage.chances.items()},
        "mean": _in_full(damage.mean),
    }


def _in_full(number: Fraction) -> str:
    """The chances of a large volley run to more digits than `str` will give of an int."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")


def chances_document(chances: Chances, target: str, hull: Fraction | None) -> Document:
    """A table of single shots, and then the volley. `hull` is None if the reader cannot know it."""
    blocks: list[Block] = [_shots_table(chances)]
    if any(shot.times == 0 for shot, _ in chances.attacks):
        note = "A row with 0 shots is for comparison, and is not part of the volley."
        blocks.append(Paragraph(note, "quiet"))
    blocks.append(Heading("The whole volley", 3))
    return [*blocks, *_volley_document(chances.volley, target, hull)]


def _shots_table(chances: Chances) -> Grid:
    has_defenses = any(chances.soaked)
    headers = ["Weapon", "Shots"]
    if has_defenses:
        headers.append("Only wears defenses")
    headers += ["Chance of damage", "Mean", "Most"]

    rows = []
    for (shot, damage), soaked in zip(chances.attacks, chances.soaked, strict=True):
        name = f"{shot.weapon} ({shot.variant})" if shot.variant else shot.weapon
        row = [name, format_value(shot.times)]
        if has_defenses:
            row.append(_format_chance(soaked))
        row.append(_format_chance(damage.at_least(1)))
        row.append(f"{float(damage.mean):.2f}")
        row.append(format_value(max(damage.ways)))
        rows.append(row)
    return Grid(headers, rows)


def _format_chance(chance: Fraction) -> str:
    if 1 < chance.denominator <= LARGEST_DENOMINATOR:
        return f"{percent(chance)} ({chance})"
    return percent(chance)


def _volley_document(volley: Damage, target: str, hull: Fraction | None) -> Document:
    mean = volley.mean
    if not mean:
        return [Paragraph(f"It cannot damage the hull of {target}.")]
    summary = f"Mean damage {float(mean):,.2f}. Chance of any: {percent(volley.at_least(1))}."
    if hull is not None:
        points = format_value(hull)
        fatal = volley.at_least(hull)
        if fatal:
            summary += f" Chance of {points} or more, which destroys {target}: {percent(fatal)}."
        else:
            summary += (
                f" It takes {points} to destroy {target}, which is more than one volley can do."
            )
    return [histogram(volley), Paragraph(summary)]


def histogram(damage: Damage) -> Drawing:
    """At most a screenful of bars. Neighbouring amounts may share one, but 0 never does."""
    amounts = [amount for amount in damage.ways if amount]
    per_bar = max(1, math.ceil(len(amounts) / MOST_BARS))
    groups = [[0]] if 0 in damage.ways else []
    groups += [amounts[start : start + per_bar] for start in range(0, len(amounts), per_bar)]

    bars = {}
    for group in groups:
        label = f"{group[0]}–{group[-1]}" if len(group) > 1 else str(group[0])
        bars[label] = damage.chance_of(group)

    width = max(map(len, bars))
    likeliest = max(bars.values())
    lines = []
    for label, chance in bars.items():
        bar = "█" * round(LONGEST_BAR * chance / likeliest)
        lines.append(f"{label:>{width}}  {percent(chance):>6}  {bar}".rstrip())
    return Drawing("\n".join(lines))
