"""The referee's hand: changing values, and adding and removing ships."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fastapi import APIRouter, Response

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Text, Values, optional_group
from starkeel.referee.game import Game
from starkeel.web import kept
from starkeel.web.forms.kinds import Reference
from starkeel.web.handling.context import Referee, RequestContext, redirect
from starkeel.web.handling.form_page import ALLOW_ILLEGAL, Button, form_page
from starkeel.web.pages.table import open_game
from starkeel.web.pages.table_actions import check_fresh
from starkeel.web.workspace.library import DESIGN, FLEET
from starkeel.web.workspace.sides import find_side

router = APIRouter()
NOTE = Text(
    "note",
    "why; its owner is told now, and the others at the end",
    default="",
    longest=limits.TEXT_LENGTH,
)
MAIN = "values"  # the group of those that have no other


class Action(NamedTuple):
    """A button, and the edit that it makes from the form's clean values."""

    label: str
    about: str
    make: Callable[[Values], None]


@router.api_route("/table/edit", methods=["GET", "POST"])
def edit(visit: Referee, file: str, ship: str = "", task: str = "") -> Response:
    game = open_game(visit, file)
    match task:
        case "add":
            fields, actions = _adding(visit, game)
        case "remove":
            fields, actions = _taking_out(game)
        case _:
            fields, actions = _changing(game, ship)

    def press(action: Action, values: Values) -> Response:
        check_fresh(visit, game)
        action.make(values)
        return redirect("/table/game", file=file, edited=game.log.entries[-1].number)

    buttons = {
        key: Button(each.label, each.about, partial(press, each)) for key, each in actions.items()
    }
    context = {
        "game": game,
        "file": file,
        "ship": ship,
        "task": task,
        "ships": kept.ship_names(game),
    }
    return form_page(visit, "edit.html", fields, buttons, {}, **context)


def _adding(visit: RequestContext, game: Game) -> tuple[list[Field], dict[str, Action]]:
    def add(values: Values) -> None:
        ships = find_side(visit.library, str(values["ships"]), usual=game.setup.rules)
        side = game.sides.index(values["side"])
        game.add(side, ships, note=values["note"], allow_illegal=values["allow_illegal"])

    ships = Reference(
        "ships", offers=visit.library.offers(game.setup.ruleset, DESIGN, FLEET), unset="–"
    )
    fields = [ships, Choice("side", options=game.sides), ALLOW_ILLEGAL, NOTE]
    return fields, {"add": Action("Add", "They come under this game’s own copy of the rules.", add)}


def _taking_out(game: Game) -> tuple[list[Field], dict[str, Action]]:
    def remove(values: Values) -> None:
        game.remove_side(game.sides.index(values["side"]), note=values["note"])

    fields = [
        Choice("side", "one that resigns, or whose end need be no secret", options=game.sides),
        NOTE,
    ]
    return fields, {
        "remove": Action(
            "Take it out", "Any ships that it has leave, and everybody is told.", remove
        )
    }


def _changing(game: Game, ship: str) -> tuple[list[Field], dict[str, Action]]:
    lines = kept.edit_lines(game, ship)
    groups: dict[str, list[Field]] = {}
    for line in lines:
        groups.setdefault(line.group or MAIN, []).append(
            dataclasses.replace(line.field, default=line.value)
        )

    def change(values: Values) -> None:
        changed = {}
        for line in lines:
            value = values[line.group or MAIN][line.field.key]
            if value != line.value:
                changed[line.field.key] = value
        side = game.sides.index(values["hand_to"]) if values.get("hand_to") else None
        game.edit(ship or None, changed, side=side, note=values["note"])

    def remove(values: Values) -> None:
        game.remove(ship, note=values["note"])

    fields: list[Field] = [optional_group(name, "", members) for name, members in groups.items()]
    actions = {
        "change": Action("Make the change", "What is left blank stays. The edit is logged.", change)
    }
    if ship:
        fields.append(Choice("hand_to", "another side", options=game.sides, default=None))
        actions["remove"] = Action("Remove the ship", "It leaves the battle.", remove)
    return [*fields, NOTE], actions
