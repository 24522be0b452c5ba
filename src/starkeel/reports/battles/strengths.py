"""Why a side wins: how far it reaches, and how fast it wears its enemies down."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.battle.state import Unit
from starkeel.core.text.document import Document, Grid, Heading, Paragraph
from starkeel.core.text.words import join_first, percent
from starkeel.engine.simulate import Simulation
from starkeel.engine.tally import WHOLE_HULL, hull_share

MOST_REACHES = 3
ABOUT_REACH = "Reach is how far each kind of ship can fire."
ABOUT_DAMAGE = (
    "Damage is the share of the enemy’s hull destroyed in an average round of these battles, "
    "counting the rounds of approach."
)


class Strength(NamedTuple):
    """Allies have the same enemies, and so the same damage."""

    reach: list[str]  # each different one among the side's ships
    damage_a_round: float
    rounds_to_kill: float | None  # all of its enemies, at that rate


def strengths_of(simulation: Simulation) -> list[Strength]:
    """By side."""
    matchup = simulation.matchup
    ships: list[Unit] = [ship for ship in matchup.muster().ships if not ship.auxiliary]
    strengths = []
    for side, team in enumerate(matchup.teams):
        enemies = [ship for ship in ships if ship.team != team]
        at_first = sum(map(hull_share, enemies)) * simulation.battles
        left = sum(simulation.tally.hull_left[each] for each in {ship.side for ship in enemies})
        destroyed = max(0, at_first - left)
        rounds = max(1, simulation.tally.rounds)
        reaches = dict.fromkeys(ship.reach_in_words() for ship in ships if ship.side == side)
        strength = Strength(
            reach=sorted(filter(None, reaches), key=lambda text: (len(text), text), reverse=True),
            damage_a_round=destroyed / (WHOLE_HULL * len(enemies) * rounds),
            rounds_to_kill=at_first / destroyed * simulation.mean_rounds if destroyed else None,
        )
        strengths.append(strength)
    return strengths


def strengths_document(names: Sequence[str], strengths: Sequence[Strength]) -> Document:
    has_ranges = any(strength.reach for strength in strengths)
    headers = ["Side", "Reach"] if has_ranges else ["Side"]
    rows = []
    for name, strength in zip(names, strengths, strict=True):
        row = [name]
        if has_ranges:
            row.append(join_first(strength.reach, MOST_REACHES) or "none")
        row.append(percent(strength.damage_a_round))
        row.append(f"{strength.rounds_to_kill:,.1f}" if strength.rounds_to_kill else "never")
        rows.append(row)
    table = Grid([*headers, "Damage a round", "Rounds to kill"], rows)
    caption = f"{ABOUT_REACH} {ABOUT_DAMAGE}" if has_ranges else ABOUT_DAMAGE
    return [Heading("Why", 2), table, Paragraph(caption, "quiet")]
