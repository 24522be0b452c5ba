"""The referee's hand: changing values, adding and removing ships, and making truces."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Text, Values, optional_group
from starkeel.core.text.words import join_words
from starkeel.referee.game import Game
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import ALLOW_ILLEGAL, Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games import game_cache
from starkeel.web.pages.games.table import open_game
from starkeel.web.pages.games.table_actions import check_game_fresh
from starkeel.web.workspace.library import DESIGN, FLEET
from starkeel.web.workspace.sides import find_side

router = Router()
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


@router.get_or_post("/table/edit")
def edit(context: RequestContext, file: str, ship: str = "", task: str = "") -> Response:
    game = open_game(context, file)
    match task:
        case "add":
            fields, actions = _add_form(context, game)
        case "remove":
            fields, actions = _take_out_form(game)
        case "truce":
            fields, actions = _truce_form(game)
        case _:
            fields, actions = _change_form(game, ship)

    def press(action: Action, values: Values) -> Response:
        check_game_fresh(context, game)
        action.make(values)
        return redirect("/table/game", file=file, edited=game.log.entries[-1].number)

    buttons = {
        key: Button(each.label, each.about, partial(press, each)) for key, each in actions.items()
    }
    variables = {
        "game": game,
        "file": file,
        "ship": ship,
        "task": task,
        "ships": game_cache.ship_names(game),
    }
    return form_page(context, "games/edit.html", fields, buttons, {}, **variables)


def _add_form(context: RequestContext, game: Game) -> tuple[list[Field], dict[str, Action]]:
    def add(values: Values) -> None:
        ships = find_side(context.library, str(values["ships"]), usual=game.setup.rules)
        side = game.sides.index(values["side"])
        game.add(side, ships, note=values["note"], allow_illegal=values["allow_illegal"])

    ships = Reference(
        "ships", options=context.library.options(game.setup.ruleset, DESIGN, FLEET), unset="–"
    )
    fields = [ships, Choice("side", options=game.sides), ALLOW_ILLEGAL, NOTE]
    return fields, {"add": Action("Add", "They come under this game’s own copy of the rules.", add)}


def _take_out_form(game: Game) -> tuple[list[Field], dict[str, Action]]:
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


def _truce_form(game: Game) -> tuple[list[Field], dict[str, Action]]:
    def chosen(values: Values) -> list[int]:
        return [game.sides.index(values[key]) for key in ("side", "other_side") if values[key]]

    def make(values: Values) -> None:
        game.make_truce(*chosen(values), note=values["note"])

    def end(values: Values) -> None:
        game.end_truce(*chosen(values), note=values["note"])

    fields = [
        Choice("side", options=game.sides),
        Choice(
            "other_side", "to end a truce, one side is enough", options=game.sides, default=None
        ),
        dataclasses.replace(NOTE, help="why; everybody is told"),
    ]
    about = "They hold fire, share what they see, and win together."
    actions = {"make": Action("Make a truce", about, make)}
    if game.truces:
        groups = [join_words(game.sides[side] for side in sides) for sides in game.truces]
        actions["end"] = Action("End the truce", f"One team now: {'; '.join(groups)}.", end)
    return fields, actions


def _change_form(game: Game, ship: str) -> tuple[list[Field], dict[str, Action]]:
    lines = game_cache.edit_lines(game, ship)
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
