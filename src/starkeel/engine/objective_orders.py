"""The standing orders that serve a scenario's objectives, for plan search and the computer."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.core.battle.objectives import Fate, Objective
from starkeel.core.battle.state import Unit
from starkeel.core.fields import Choice, Field, Values, Whole

MOST_VALUES = 4  # of one order
AT_ONCE = 100  # a `retreat_at` that holds from the start
NEVER = 0
FAR_AWAY = 1_000


def objectives_naming(objectives: Sequence[Objective], number: int) -> tuple[int, ...]:
    """The positions of the objectives that are about one ship. It plans apart from its class."""
    return tuple(index for index, each in enumerate(objectives) if number in each.ships)


def objective_options(
    fields: Sequence[Field], objectives: Sequence[Objective], ships: Sequence[Unit], ship: Unit
) -> dict[str, list[Any]]:
    """The values worth trying for one of a battle's `ships`, of the orders that the rules have."""
    by_key = {field.key: field for field in fields}
    options: dict[str, list[Any]] = {}
    for key, value in _suggestions(by_key.get("range"), objectives, ships, ship):
        if key in by_key:
            values = options.setdefault(key, [])
            if value not in values and len(values) < MOST_VALUES:
                values.append(value)
    return options


def obvious_plan(
    fields: Sequence[Field], objectives: Sequence[Objective], ships: Sequence[Unit], ship: Unit
) -> Values:
    """What a player would do without thinking: run or stay as asked, and shoot at what matters."""
    options = objective_options(fields, objectives, ships, ship)
    return {key: options[key][0] for key in ("retreat_at", "target_ship") if key in options}


def _suggestions(
    range_order: Field | None, objectives: Sequence[Objective], ships: Sequence[Unit], ship: Unit
) -> Iterator[tuple[str, Any]]:
    """The likeliest come first, and so do those for the objectives of the ship's own team."""
    for objective in sorted(objectives, key=lambda each: each.team != ship.team):
        for named in (ships[number] for number in objective.ships):
            if named.gone:
                continue
            if named is ship:
                yield from _to_stay_safe(range_order, objective, ship)
            elif named.team == ship.team:
                yield "escort", named.name
                yield "screen", named.name
            elif (objective.fate == Fate.DESTROYED) == (objective.team == ship.team):
                yield "target_ship", named.name


def _to_stay_safe(
    range_order: Field | None, objective: Objective, ship: Unit
) -> Iterator[tuple[str, Any]]:
    if objective.fate == Fate.GETS_AWAY and objective.team == ship.team:
        yield "retreat_at", AT_ONCE
        return
    yield "retreat_at", NEVER
    if isinstance(range_order, Whole):
        yield "range", min(FAR_AWAY, range_order.high)
    elif isinstance(range_order, Choice):
        yield "range", range_order.options[-1]
