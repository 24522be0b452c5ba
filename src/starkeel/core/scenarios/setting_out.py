"""Making a battle begin as its scenario says, and giving it the scenario's objectives."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.objectives import Fate, Objective
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.scenarios.fields import ObjectiveLine
from starkeel.core.scenarios.scenario import Scenario, is_called
from starkeel.core.ships.fleet import Berth
from starkeel.core.text.words import count_of

Launched = Sequence[tuple[Berth, Unit]]  # each ship of the battle, with the berth that it came from

VERBS = {  # for one ship, and for several
    Fate.DESTROYED: ("is destroyed", "are destroyed"),
    Fate.GETS_AWAY: ("gets away", "get away"),
    Fate.LASTS: ("lasts", "last"),
}


def set_cloaks(scenario: Scenario, launched: Launched) -> None:
    """This comes before the muster, in which the sides first size each other up."""
    for berth, ship in launched:
        names = scenario.sides[ship.side].cloaked
        if names is not None:
            ship.start_cloaked(any(is_called(berth, name) for name in names))


def take_places(scenario: Scenario, battle: Battle[Any], launched: Launched) -> None:
    """The range is set first, then each side's place, and then those of single ships."""
    if scenario.range is not None:
        battle.start_at_range(scenario.range)
    for number, side in enumerate(scenario.sides):
        if side.place:
            battle.start_at([ship for _, ship in launched if ship.side == number], *side.place)
        for name, place in side.places.items():
            battle.start_at(_ships_called(launched, number, name), *place)


def objectives_of(
    scenario: Scenario, launched: Launched, teams: Sequence[int]
) -> tuple[Objective, ...]:
    objectives = []
    for number, side in enumerate(scenario.sides):
        for line in side.objectives:
            ships = _ships_called(launched, scenario.side_named(line.owner or ""), line.ship)
            # A small model of a large battle has fewer ships than the line may ask for.
            needed = min(line.needed or len(ships), len(ships))
            objective = Objective(
                side=number,
                team=teams[number],
                fate=line.fate,
                ships=tuple(ship.number for ship in ships),
                needed=max(1, needed),
                round=line.rounds or scenario.last_round,
                text=describe_objective(scenario, line),
            )
            objectives.append(objective)
    return tuple(objectives)


def _ships_called(launched: Launched, side: int, name: str) -> list[Unit]:
    return [ship for berth, ship in launched if ship.side == side and is_called(berth, name)]


def describe_objective(scenario: Scenario, line: ObjectiveLine) -> str:
    """Such as "Mule gets away", or "2 of the 3 Mule ships last 10 rounds"."""
    total = scenario.ships_required(scenario.owner_of(line))[line.ship]
    needed = line.needed or total
    if total == 1:
        subject = line.ship
    elif needed < total:
        subject = f"{needed:,} of the {total:,} {line.ship} ships"
    else:
        subject = f"both {line.ship} ships" if total == 2 else f"all {total:,} {line.ship} ships"
    of_one, of_several = VERBS[line.fate]
    text = f"{subject} {of_one if needed == 1 else of_several}"
    if line.fate == Fate.LASTS:
        text += f" {count_of(line.rounds or scenario.last_round, 'round')}"
    return text
