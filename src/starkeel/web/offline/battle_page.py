"""A player's page that needs no server: a report, and a board that makes an order code."""

import base64
import zlib
from typing import Any

from markupsafe import Markup

from starkeel.core.battle.scene import side_letter
from starkeel.referee.board.advice import advice
from starkeel.referee.board.order_facts import order_facts
from starkeel.referee.game import Game, SideName
from starkeel.reports.formats import page
from starkeel.storage.order_messages import PREFIX
from starkeel.web.board_data import picture_choices, script_json, side_notes
from starkeel.web.offline.bundle import bundle, html_file_name, join_styles
from starkeel.web.rendering import templates

STYLE = join_styles("forms.css", "board/board.css", "board/offline.css")
SCRIPT = bundle("board/offline.js")
STORY_LINES = 3_000  # so that the page of a long run can still be sent in a message


def page_name(game: Game, side: int) -> str:
    return html_file_name(side_letter(side), game.sides[side])


def player_page(game: Game, side: SideName) -> str:
    """The whole page, as HTML. It makes no code if the side has no orders to give."""
    side = game.setup.side(side)
    report = game.report(side)
    board = report.board()
    public_picture = zlib.compress(game.report().board().svg().encode())
    packed = {"packed": base64.b64encode(public_picture).decode()}
    data: dict[str, Any] = {
        "board": board.data(),
        "pictures": picture_choices(game.round, packed, own={}),
        **side_notes(game, report),
    }
    forms = game.forms(side)
    if forms:
        data["facts"] = order_facts(game.history, side, forms)
        data["advice"] = advice(game.history, side, forms)
        data["prefix"] = PREFIX
        data["heading"] = game.heading(side)
        data["version"] = len(game.log.entries)

    body = templates.get_template("games/offline.html").render(
        report=report,
        side=game.sides[side],
        rolls=[*report.story(STORY_LINES, rolls=True), *report.orders()],
        round=game.round + 1 if forms else None,
        data=script_json(data),
        picture=Markup(board.svg()),
        style=STYLE,
        script=SCRIPT,
    )
    return page(report.title, body) + "\n"
