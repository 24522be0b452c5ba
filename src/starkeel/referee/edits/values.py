"""The referee's hand: changing values, and adding and removing ships."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, Flag
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.core import fields, limits
from starkeel.core.battle.scene import side_letter
from starkeel.core.battle.state import Battle, Ending, Status, Unit, check_for_winner
from starkeel.core.condition import Points
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Several, Text, Values, Whole, choice_of, enum_member
from starkeel.core.plane.state import Mover, Plane
from starkeel.core.ships.fleet import Berth, number_duplicates
from starkeel.core.text.words import as_words, fold, format_value, match_name
from starkeel.engine.layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    without_none,
)
from starkeel.engine.matchup import launch, muster
from starkeel.referee.orders.ship_orders import ships_of
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.snapshots import battle_type, field_types
from starkeel.storage.log import Entry

BOOKKEEPING = {
    "ships",
    "round",
    "attacks",
    "ending",
    "winner",
    "number",
    "side",
    "team",
    "tag",
    "auxiliary",
}
LARGEST = 2**63 - 1


class Place(NamedTuple):
    """A value of a ship or of the battle: the steps that lead to it, and its type."""

    steps: tuple[str | int, ...]
    hint: Any
    value: Any


def ship_names(battle: Battle[Any]) -> dict[str, Unit]:
    """Every ship, with its side's letter after a name that is shared."""
    sides = sorted({ship.side for ship in battle.ships})
    every = [(name, ship) for side in sides for name, ship in ships_of(battle, side).items()]
    own = number_duplicates([name for name, _ in every])
    return {
        name + (f" ({side_letter(ship.side)})" if name != unshared else ""): ship
        for (name, ship), unshared in zip(every, own, strict=True)
    }


def ship_named(battle: Battle[Any], name: str) -> Unit:
    ships = ship_names(battle)
    return ships[
        match_name(
            name, ships, "ship", {f"Contact {ship.tag}": known for known, ship in ships.items()}
        )
    ]


def _places(
    thing: Any, hint: Any, steps: tuple[str | int, ...] = (), above: tuple[int, ...] = ()
) -> Iterator[Place]:
    """Left out are orders, links between ships, and what a class that lists its `EDITABLE` fields
    works out.
    """
    hint = without_none(hint)
    if is_number(hint) or hint is str:
        yield Place(steps, hint, thing)
    elif is_sequence(hint):
        for index, item in enumerate(thing):
            yield from _places(item, item_of(hint), (*steps, index), above)
    elif thing is not None and id(thing) not in above and not (steps and isinstance(thing, Unit)):
        for name, kind in field_types(hint).items():
            offered = (
                name in getattr(class_of(hint), "EDITABLE", (name,))
                and name not in layout_of(hint).ordered
            )
            if offered and (steps or name not in BOOKKEEPING):
                yield from _places(getattr(thing, name), kind, (*steps, name), (*above, id(thing)))


def places(setup: GameSetup, thing: Unit | Battle[Any]) -> dict[str, Place]:
    """By keys such as `guns.1.ready`, where lists count from 1."""
    hint = battle_type(setup.ruleset)
    hint = item_of(layout_of(hint).hints["ships"]) if isinstance(thing, Unit) else hint
    return {
        ".".join(str(s + 1) if isinstance(s, int) else s for s in p.steps): p
        for p in _places(thing, hint)
    }


def _grain(thing: object, place: Place) -> int:
    return (
        thing.GRAIN if isinstance(thing, Unit) and place.steps in (("hull",), ("full_hull",)) else 1
    )


def _shown(thing: object, place: Place) -> str:
    if isinstance(place.value, Enum):
        return as_words(place.value.name or "none").replace("|", ", ")
    grain = _grain(thing, place)
    if grain > 1:
        return format_value(Fraction(place.value, grain)).replace(",", "")
    return format_value(place.value) if isinstance(place.value, bool) else str(place.value)


def values_of(setup: GameSetup, thing: Unit | Battle[Any]) -> dict[str, str]:
    """Every value that can be edited, written as `change` reads it."""
    return {key: _shown(thing, place) for key, place in places(setup, thing).items()}


def _read(key: str, place: Place, raw: str, grain: int, largest: int) -> Any:
    kind = class_of(place.hint)
    if issubclass(kind, Flag):
        names = [] if raw.strip().lower() == "none" else raw.split(",")
        return kind(
            sum(
                {
                    enum_member(kind, name)
                    for name in Several(key, each=choice_of(kind, key)).read(names)
                }
            )
        )
    if issubclass(kind, Enum):
        return enum_member(kind, choice_of(kind, key).read(raw))
    if grain > 1:
        return int(Points(key, low=-limits.COUNT, high=limits.COUNT, grain=grain).read(raw) * grain)
    readers: dict[type, Field] = {
        bool: fields.Flag(key),
        str: Text(key, longest=limits.TEXT_LENGTH),
    }
    bound = max(largest, abs(place.value)) if kind is int else 0
    return readers.get(kind, Whole(key, low=-bound, high=bound)).read(raw)


def _with(thing: Any, steps: Sequence[Any], value: Any) -> Any:
    """The thing with a value in it changed. What is frozen may be shared with other ships, so it is
    copied.
    """
    if not steps:
        return value
    step, *rest = steps
    if isinstance(thing, tuple):
        return (*thing[:step], _with(thing[step], rest, value), *thing[step + 1 :])
    if isinstance(thing, list):
        thing[step] = _with(thing[step], rest, value)
        return thing
    inner = _with(getattr(thing, step), rest, value)
    if thing.__dataclass_params__.frozen:
        return dataclasses.replace(thing, **{step: inner})
    setattr(thing, step, inner)
    return thing


def change(
    setup: GameSetup,
    thing: Unit | Battle[Any],
    values: Mapping[str, str],
    largest: int = limits.FIGURE,
) -> list[str]:
    """Set some values, and say what was done to each."""
    done = []
    known = places(setup, thing)
    for typed, raw in values.items():
        key = match_name(typed, known, "value")
        place = known[key]
        after = place._replace(value=_read(key, place, raw, _grain(thing, place), largest))
        _with(thing, place.steps, after.value)
        done.append(f"{key} from {_shown(thing, place)} to {_shown(thing, after)}")
    return done


def newcomers(
    setup: GameSetup, battle: Battle[Any], side: int, berths: Sequence[Berth]
) -> list[Unit]:
    """New ships for a side, not yet mustered. On a plane they appear where its first ship is."""
    limits.at_most(limits.SHIPS, len(battle.ships) + len(berths), "ships in a battle")
    own = sorted(ships_of(battle, side).values(), key=lambda ship: not ship.fighting)
    names = number_duplicates([ship.name for ship in own] + [berth.name for berth in berths])[
        len(own) :
    ]
    ships = [
        launch(b._replace(name=name), side, setup.teams[side])
        for b, name in zip(berths, names, strict=True)
    ]
    for ship in ships:
        if isinstance(ship, Mover) and own and isinstance(own[0], Mover):
            ship.x = own[0].x
            ship.y = own[0].y
    return ships


def _edited_values(
    setup: GameSetup, thing: Unit | Battle[Any], edits: Sequence[Entry]
) -> dict[str, str]:
    """As they now are, those of its values that the referee has set."""
    own = [
        e for e in edits if (thing.tag in e["tags"] if isinstance(thing, Unit) else not e["tags"])
    ]
    keys = {fold(key) for entry in own for key in entry["edit"].get("values", ())}
    return (
        {key: value for key, value in values_of(setup, thing).items() if fold(key) in keys}
        if keys
        else {}
    )


def mustered_again(
    setup: GameSetup, battle: Battle[Any], more: Sequence[Unit], edits: Sequence[Entry]
) -> Battle[Any]:
    """A muster works many values out afresh, so those of earlier `edits` are put back."""
    kept = [_edited_values(setup, thing, edits) for thing in (battle, *battle.ships)]
    joined = muster(setup.rules, [*battle.ships, *more])
    for thing, values in zip((joined, *battle.ships), kept, strict=True):
        known = places(setup, thing) if values else {}
        if values := {key: value for key, value in values.items() if key in known}:
            change(setup, thing, values, LARGEST)
    joined.round = battle.round
    joined.round_limit = battle.round_limit
    joined.attacks = battle.attacks
    return joined


def remove(battle: Battle[Any], ships: Sequence[Unit]) -> None:
    """They leave the battle, with whatever is stowed aboard them."""
    for other in battle.ships:
        links = layout_of(type(other)).links if other.status == Status.STOWED else ()
        if other in ships or any(getattr(other, link) in ships for link in links):
            other.status = Status.LEFT


def stir(setup: GameSetup, battle: Battle[Any]) -> None:
    """What the rules and tactics had worked out no longer holds."""
    setup.ruleset.recount(battle)
    if isinstance(battle, Plane):
        battle.stirred = True


def settle(setup: GameSetup, battle: Battle[Any]) -> None:
    """After an edit a ship may have no hull, and the battle may be over, or on again."""
    for ship in battle.ships:
        if ship.hull <= 0 and not ship.gone:
            ship.status = Status.DESTROYED
    stir(setup, battle)
    battle.ending = Ending.NOT_YET
    battle.winner = -1
    check_for_winner(battle)
    if not battle.over and battle.round >= battle.round_limit:
        battle.ending = Ending.ROUND_LIMIT


@contextlib.contextmanager
def blamed() -> Iterator[None]:
    """An edit can set what the rules never would, such as a die with no sides."""
    try:
        yield
    except (ArithmeticError, LookupError, ValueError) as error:
        raise Unusable(
            f"the rules cannot play on from an edited value ({error}). Nothing has changed."
        ) from None


def as_text(values: Values) -> dict[str, str]:
    return {str(key): str(value) for key, value in values.items()}
