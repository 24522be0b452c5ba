"""Rounds as a short story: who moved, who hit whom, and what was lost."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from starkeel.core.text.document import Block, Bullets, Document, Heading
from starkeel.core.text.words import join_words
from starkeel.engine.deeds import Deed, KnownShip
from starkeel.reports.story.movement import Sides, tell_moves
from starkeel.reports.story.names import count_ships, list_ships
from starkeel.reports.story.rounds import Loss, Move, WitnessedRound
from starkeel.reports.story.volleys import Detail, tell_volleys

SHORT = 850  # characters. A longer round is told in less detail, to leave a post room for its map.
FATES = {
    "destroyed": ("is destroyed", "are destroyed"),
    "left": ("leaves the battle", "leave the battle"),
}
Chapter = Mapping[str, Any]  # `first_round`, `round` and `sentences`


def tell_rounds(rounds: Iterable[WitnessedRound], sides: Sides) -> list[Chapter]:
    """A chapter for each round in which anything was seen. Rounds of only moves share one."""
    chapters: list[Chapter] = []
    for is_quiet, group in itertools.groupby(rounds, _is_quiet):
        stretch = list(group)
        parts = [stretch] if is_quiet else [[each] for each in stretch]
        for part in parts:
            seen = _run_together(part) if is_quiet else part[0]
            if sentences := tell_round(seen, sides):
                chapters.append(
                    {"first_round": part[0].round, "round": seen.round, "sentences": sentences}
                )
    return chapters


def story_document(chapters: Iterable[Chapter]) -> Document:
    blocks: list[Block] = []
    for chapter in chapters:
        heading = rounds_heading(chapter["first_round"], chapter["round"])
        blocks += [heading, Bullets(chapter["sentences"])]
    return blocks


def rounds_heading(first: int, last: int) -> Heading:
    if first < last:
        return Heading(f"Rounds {first} to {last}", 3)
    return Heading(f"Round {last}" if last else "Opening", 3)


def tell_round(seen: WitnessedRound, sides: Sides) -> list[str]:
    """Its sentences, in the most detail that is still short."""
    moves = tell_moves(seen, sides)
    losses = _tell_losses(seen.losses)

    # What befell a ship earlier in the round in which it was destroyed no longer matters.
    destroyed = {ship for ship, fate in seen.losses if fate == "destroyed"}
    first_fire = seen.others_before_fire
    before = _tell_others(seen.others[:first_fire])
    after = _tell_others([deed for deed in seen.others[first_fire:] if deed.ship not in destroyed])

    sentences: list[str] = []
    for detail in Detail:
        sentences = [*moves, *before, *tell_volleys(seen.volleys, detail), *after, *losses]
        if sum(map(len, sentences)) <= SHORT:
            break
    return sentences


def _is_quiet(seen: WitnessedRound) -> bool:
    return seen.round > 0 and not (seen.volleys or seen.losses or seen.others)


def _run_together(rounds: Sequence[WitnessedRound]) -> WitnessedRound:
    """Rounds of only moves as one, in which each ship goes from its first place to its last."""
    whole = WitnessedRound(rounds[-1].round, rounds[0].before, rounds[-1].after)
    moves: dict[str, Move] = {}
    for seen in rounds:
        whole.places |= seen.places
        for move in seen.moves:
            earlier = moves.get(move.ship.tag, move)
            moves[move.ship.tag] = move._replace(start=earlier.start or move.start)
    whole.moves = [move for move in moves.values() if move.start != move.end]
    return whole


def _tell_losses(losses: Sequence[Loss]) -> list[str]:
    sentences = []
    for fate, (one, many) in FATES.items():
        ships = [loss.ship for loss in losses if loss.fate == fate]
        if ships:
            sentences.append(f"{list_ships(ships)} {one if len(ships) == 1 else many}.")
    return sentences


def _tell_others(deeds: Sequence[Deed]) -> list[str]:
    """Each act once for all the ships that did alike, and then the notes."""
    notes: Counter[str] = Counter()
    acts: dict[tuple[KnownShip | None, str, str], list[Deed]] = {}
    for deed in deeds:
        if deed.kind == "note":
            notes[deed.facts["text"]] += 1
        else:
            acts.setdefault((deed.ship, deed.facts["one"], deed.facts["many"]), []).append(deed)

    alike: dict[tuple[str, str], list[KnownShip | None]] = {}
    for (ship, one, many), same in acts.items():
        things = _things(same)
        alike.setdefault((one.replace("{}", things), many.replace("{}", things)), []).append(ship)

    sentences = []
    for (one, many), doers in alike.items():
        ships = [ship for ship in doers if ship]
        if ships:
            sentences.append(f"{list_ships(ships)} {one if len(ships) == 1 else many}.")
        if None in doers:
            sentences.append(f"An unseen ship {one}.")
    return [*sentences, *itertools.starmap(with_repeats, notes.items())]


def with_repeats(text: str, count: int) -> str:
    return f"{text} (×{count})" if count > 1 else text


def _things(acts: Sequence[Deed]) -> str:
    """What one ship's like acts were done to, such as "six Gnats" or "Laser and Shield (×2)"."""
    counts = Counter(act.facts["thing"] for act in acts if act.facts["thing"])
    things = [with_repeats(thing, count) for thing, count in counts.items()]
    ships = count_ships(act.target for act in acts if act.target)
    return join_words([ships, *things] if ships else things)
