"""Making an edit: changing values, and adding, handing over and removing ships.

An edit is plain data, which may hold these keys:

    ship     the name of the ship that it is about
    form     values by their names on the edit form
    values   values by the state's own keys
    side     the side that the ship is handed to, or that is added to or removed
    add      ships that join that side
    remove   true, to take the ship out of the battle, or else all of the side's

An edit that makes or ends a truce has a key of its own, and is made in `truces`.
"""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle.state import (
    Battle,
    Ending,
    Status,
    Unit,
    check_for_winner,
    check_objectives,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Berth, number_duplicates
from starkeel.core.text.words import fold
from starkeel.engine.matchup import launch, muster
from starkeel.engine.memory_layout import layout_of
from starkeel.referee.edits.form import EditForm
from starkeel.referee.edits.values import (
    LARGEST,
    ShipOrBattle,
    set_values,
    state_values,
    values_as_text,
)
from starkeel.referee.state.setup import GameSetup, berths_from_data
from starkeel.referee.state.ship_names import give_tags, ship_named, ships_of
from starkeel.referee.state.teams import teams_after
from starkeel.storage.log import Entry, Log


class AppliedEdit(NamedTuple):
    battle: Battle[Any]  # a new one, if the ships had to be mustered again
    ships: list[Unit]  # those that the edit was about
    done: list[str]  # a phrase for each change


def apply_edit(setup: GameSetup, log: Log, battle: Battle[Any], edit: Values) -> AppliedEdit:
    side = edit.get("side")
    teams = teams_after(setup, log.in_force("edit"))
    ships = [ship_named(battle, edit["ship"])] if "ship" in edit else []
    done = []

    # Settle which ships it is about, and whose they are.
    if "add" in edit:
        before = set(battle.ships)
        berths = berths_from_data(setup.rules, edit["add"])
        ships = _launch_newcomers(battle, edit["side"], teams[edit["side"]], berths)
        battle = muster_again(setup, log, battle, ships)
        give_tags(log.secret, battle, [ship for ship in battle.ships if ship not in before])
        done.append(f"added to {setup.sides[edit['side']]}")
    elif side is not None and edit.get("remove"):
        ships = [ship for ship in battle.ships if ship.side == side and not ship.gone]
    elif side is not None:
        ships[0].side = side
        ships[0].team = teams[side]
        battle = muster_again(setup, log, battle, [])
        done.append(f"handed to {setup.sides[side]}")

    # Set the values, on those ships or else on the battle.
    if "form" in edit:
        form = EditForm(setup, log.in_force(), battle, ships[0] if ships else None)
        done += form.change(edit["form"])
    things: Sequence[ShipOrBattle] = ships if ships else [battle]
    for thing in things:
        changes = set_values(setup, thing, edit.get("values", {}))
        done += [change for change in changes if change not in done]

    if edit.get("remove"):
        _remove(battle, ships, sides_resigning(edit))
        done.append("removed")
    settle(setup, battle)
    return AppliedEdit(battle, ships, done)


def sides_resigning(edit: Values) -> set[int]:
    """The side that an edit removes, if it removes one."""
    return {edit["side"]} if edit.get("remove") and "side" in edit else set()


@contextlib.contextmanager
def blaming_edits() -> Iterator[None]:
    """Refuse in plain words if the rules fail. An edit can give them a die with no sides, say."""
    try:
        yield
    except (ArithmeticError, LookupError, ValueError) as error:
        raise Unusable(
            f"the rules cannot play on from an edited value ({error}). Nothing has changed."
        ) from None


def _launch_newcomers(
    battle: Battle[Any], side: int, team: int, berths: Sequence[Berth]
) -> list[Unit]:
    """New ships for a side, not yet mustered. They arrive beside its first that is fighting."""
    limits.at_most(limits.SHIPS, len(battle.ships) + len(berths), "ships in a battle")
    friends = sorted(ships_of(battle, side).values(), key=lambda ship: not ship.fighting)
    names = number_duplicates([ship.name for ship in friends] + [berth.name for berth in berths])
    ships = []
    for berth, name in zip(berths, names[len(friends) :], strict=True):
        ship = launch(berth._replace(name=name), side, team)
        if friends:
            ship.arrive_beside(friends[0])
        ships.append(ship)
    return ships


def muster_again(
    setup: GameSetup, log: Log, battle: Battle[Any], newcomers: Sequence[Unit]
) -> Battle[Any]:
    """A muster works many values out afresh, so those that the referee has set are put back."""
    entries = log.in_force()
    edits = log.in_force("edit")

    # Note the edited values as they now are.
    battle_values = _edited_values(setup, battle, [edit for edit in edits if not edit["tags"]])
    ship_values = {}
    form_values = {}
    for ship in battle.ships:
        own_edits = [edit for edit in edits if ship.tag in edit["tags"]]
        ship_values[ship] = _edited_values(setup, ship, own_edits)
        if names := _names_set(own_edits, "form"):
            values = EditForm(setup, entries, battle, ship).values()
            form_values[ship] = {name: text for name, text in values.items() if name in names}

    joined = muster(setup.rules, [*battle.ships, *newcomers])

    # Put them back.
    _restore_values(setup, joined, battle_values)
    for ship, values in ship_values.items():
        _restore_values(setup, ship, values)
    joined.round = battle.round
    joined.round_limit = battle.round_limit
    joined.attacks = battle.attacks
    joined.objectives = battle.objectives
    joined.ending = battle.ending
    for ship, values in form_values.items():
        form = EditForm(setup, entries, joined, ship)
        now = form.values()
        form.change({name: text for name, text in values.items() if now.get(name, text) != text})
    return joined


def _names_set(edits: Sequence[Entry], table: str) -> set[str]:
    """The names that these edits have in their `form`, or in their `values`."""
    names: set[str] = set()
    for entry in edits:
        names.update(entry["edit"].get(table, ()))
    return names


def _edited_values(setup: GameSetup, thing: ShipOrBattle, edits: Sequence[Entry]) -> dict[str, str]:
    """The present state of the values that these edits set by key."""
    edited = {fold(key) for key in _names_set(edits, "values")}
    if not edited:
        return {}
    texts = values_as_text(setup, thing)
    return {
        key: texts[key]
        for key, found in state_values(setup, thing).items()
        if edited.intersection(map(fold, found.every_key))
    }


def _restore_values(setup: GameSetup, thing: ShipOrBattle, values: dict[str, str]) -> None:
    if values:
        known = state_values(setup, thing)
        still_there = {key: text for key, text in values.items() if key in known}
        set_values(setup, thing, still_there, LARGEST)


def _remove(battle: Battle[Any], ships: Sequence[Unit], resigning: set[int]) -> None:
    """The ships leave the battle, with whatever is stowed aboard them."""
    removed = set()
    for other in battle.ships:
        links = layout_of(type(other)).links if other.status == Status.STOWED else ()
        if other in ships or any(getattr(other, link) in ships for link in links):
            other.status = Status.LEFT
            removed.add(other.number)

    # That is not getting away, and a side that resigns can no longer win.
    objectives = []
    for objective in battle.objectives:
        if objective.side not in resigning:
            others = tuple(number for number in objective.ships if number not in removed)
            objectives.append(dataclasses.replace(objective, ships=others))
    battle.objectives = tuple(objectives)


def settle(setup: GameSetup, battle: Battle[Any]) -> None:
    """After an edit a ship may have no hull, and the battle may be over, or on again."""
    for ship in battle.ships:
        if ship.hull <= 0 and not ship.gone:
            ship.status = Status.DESTROYED
    setup.recount(battle)
    was_in_truce = battle.ending == Ending.TRUCE
    battle.ending = Ending.NOT_YET
    battle.winner = -1
    check_for_winner(battle)
    if was_in_truce and battle.ending == Ending.VICTORY:
        battle.ending = Ending.TRUCE
        battle.winner = -1
    check_objectives(battle)
    if not battle.over and battle.round >= battle.round_limit:
        battle.ending = Ending.ROUND_LIMIT
