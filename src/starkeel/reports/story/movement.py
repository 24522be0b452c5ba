"""Moves in words: who closed or fell back, and to what range."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starkeel.core.plane.places import Places
from starkeel.engine.deeds import Position
from starkeel.engine.fight import ShipView
from starkeel.reports.story.names import by_kind, count_ships, is_plural
from starkeel.reports.story.rounds import Move, WitnessedRound

COMPASS = (
    *("east", "north-east", "north", "north-west"),
    *("west", "south-west", "south", "south-east"),
)
Words = tuple[str, str]  # for one ship, and for many
CLOSE = ("closes to range {}", "close to range {}")
FALL_BACK = ("falls back, at range {}", "fall back, at range {}")
CIRCLE = ("circles at range {}", "circle at range {}")


class Sides(NamedTuple):
    """What the viewer calls each side, and each side's team."""

    names: Sequence[str]
    teams: Sequence[int]

    def may_be_enemies(self, one: int | None, other: int | None) -> bool:
        """A contact is taken for an enemy of any ship that is identified."""
        if one is None or other is None:
            return one != other
        return self.teams[one] != self.teams[other]


def _enemy_places(
    side: int | None, ships: Sequence[ShipView], places: Mapping[str, Position], sides: Sides
) -> Places | None:
    enemies = [ship for ship in ships if sides.may_be_enemies(side, ship.side)]
    known = [places[ship.tag] for ship in enemies if ship.tag in places]
    return Places(known) if known else None


def range_to_nearest(place: Position, others: Places) -> int:
    """The least whole range that reaches any of the others."""
    return math.ceil(math.dist(place, others.nearest(place)))


def tell_moves(seen: WitnessedRound, sides: Sides) -> list[str]:
    """A sentence for the ships of each side that moved alike."""
    in_battle = {ship.tag: ship for ship in seen.before if ship.status == "fighting"}
    in_battle |= {ship.tag: ship for ship in seen.after if ship.status == "fighting"}
    ships = list(in_battle.values())
    starts = seen.places | {move.ship.tag: move.start for move in seen.moves if move.start}

    sentences = []
    for side in dict.fromkeys(move.ship.side for move in seen.moves):
        enemies_before = _enemy_places(side, ships, starts, sides)
        enemies_now = _enemy_places(side, ships, seen.places, sides)
        alike: dict[Words, list[Move]] = {}
        for move in seen.moves:
            if move.start and move.ship.side == side:
                words = _words_for(move.start, move.end, enemies_before)
                alike.setdefault(words, []).append(move)

        whole_side = sum(ship.side == side for ship in ships)
        for (one, many), moves in alike.items():
            movers = [move.ship for move in moves]
            if side is not None and len(movers) == whole_side and len(by_kind(movers)) > 1:
                who = sides.names[side]
                are_many = is_plural(who)
            else:
                who = count_ships(movers, opens_sentence=True)
                are_many = len(movers) > 1
            deed = many if are_many else one
            sentences.append(f"{who} {deed.format(_ranges(moves, enemies_now))}.")
    return sentences


def _words_for(start: Position, end: Position, enemies: Places | None) -> Words:
    """A ship closes or falls back by its own move, whatever the enemy did meanwhile."""
    if not enemies:
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        direction = COMPASS[round(angle / math.tau * len(COMPASS)) % len(COMPASS)]
        return f"heads {direction}", f"head {direction}"
    nearest = enemies.nearest(start)
    gain = math.dist(start, nearest) - math.dist(end, nearest)
    if abs(gain) < math.dist(start, end) / 4:
        return CIRCLE
    return CLOSE if gain > 0 else FALL_BACK


def _ranges(moves: Sequence[Move], enemies: Places | None) -> str:
    """From the nearest enemy, such as "24" or "24–31"."""
    if not enemies:
        return ""
    ranges = [range_to_nearest(move.end, enemies) for move in moves]
    least = min(ranges)
    most = max(ranges)
    return f"{least:,}" if least == most else f"{least:,}–{most:,}"
