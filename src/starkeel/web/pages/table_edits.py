"""The referee's hand: changing values, and adding and removing ships."""

from fastapi import APIRouter, Response

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Text, Values, optional_group
from starkeel.referee.game import Game
from starkeel.web import kept
from starkeel.web.forms.kinds import Reference
from starkeel.web.pages.table import open_game
from starkeel.web.sharing import side_named
from starkeel.web.tasks import ALLOW_ILLEGAL, Button, task_page
from starkeel.web.visit import Referee, Visit, redirect
from starkeel.web.workspace import DESIGN, FLEET

router = APIRouter()
NOTE = Text("note", "why; its owner is told now, and the others at the end", default="", longest=limits.TEXT_LENGTH)


@router.api_route("/table/edit", methods=["GET", "POST"])
def edit(visit: Referee, file: str, ship: str = "", task: str = "") -> Response:
    game = open_game(visit, file)
    match task:
        case "add":
            fields, buttons = _adding(visit, file, game)
        case "remove":
            fields, buttons = _taking_out(file, game)
        case _:
            fields, buttons = _changing(file, game, ship)
    context = {"game": game, "file": file, "ship": ship, "task": task, "ships": kept.ship_names(game)}
    return task_page(visit, "edit.html", fields, buttons, {}, **context)


def _adding(visit: Visit, file: str, game: Game) -> tuple[list[Field], dict[str, Button]]:
    def add(values: Values) -> Response:
        ships = side_named(visit.shelf, str(values["ships"]), usual=game.setting.rules)
        side = game.sides.index(values["side"])
        game.add(side, ships, note=values["note"], allow_illegal=values["allow_illegal"])
        return _to_the_table(file)

    ships = Reference("ships", offers=visit.shelf.offers(game.setting.ruleset, DESIGN, FLEET), unset="–")
    fields = [ships, Choice("side", options=game.sides), ALLOW_ILLEGAL, NOTE]
    return fields, {"add": Button("Add", "They come under this game’s own copy of the rules.", add)}


def _taking_out(file: str, game: Game) -> tuple[list[Field], dict[str, Button]]:
    def remove(values: Values) -> Response:
        game.remove_side(game.sides.index(values["side"]), note=values["note"])
        return _to_the_table(file)

    fields = [Choice("side", "one that resigns, or whose end need be no secret", options=game.sides), NOTE]
    return fields, {"remove": Button("Take it out", "Any ships that it has leave, and everybody is told.", remove)}


def _changing(file: str, game: Game, ship: str) -> tuple[list[Field], dict[str, Button]]:
    now = kept.values(game, ship)

    def group(key: str, help: str, *, nested: bool) -> Field:
        return optional_group(key, help, [Text(k, default=v) for k, v in now.items() if ("." in k) == nested])

    def change(values: Values) -> Response:
        changed = {key: value for key, value in (values["values"] | values["details"]).items() if value != now[key]}
        side = game.sides.index(values["hand_to"]) if values.get("hand_to") else None
        game.edit(ship or None, changed, side=side, note=values["note"])
        return _to_the_table(file)

    def remove(values: Values) -> Response:
        game.remove(ship, note=values["note"])
        return _to_the_table(file)

    fields = [group("values", "", nested=False), group("details", "everything else that it holds", nested=True)]
    buttons = {"change": Button("Make the change", "What is left blank stays. The edit is logged.", change)}
    if ship:
        fields.append(Choice("hand_to", "another side", options=game.sides, default=None))
        buttons["remove"] = Button("Remove the ship", "It leaves the battle.", remove)
    return [*fields, NOTE], buttons


def _to_the_table(file: str) -> Response:
    return redirect("/table/game", file=file, view="referee")
