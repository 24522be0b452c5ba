"""A player's page that needs no server: a report, a map, and a form that makes an order code."""

import json
import re
from pathlib import Path

from starkeel.core.battle.scene import side_letter
from starkeel.referee.game import Game, SideName
from starkeel.reports.formats import page
from starkeel.storage.order_messages import PREFIX
from starkeel.web.offline.order_form import OrderForm
from starkeel.web.rendering import templates

HERE = Path(__file__).parent
STYLE_FILES = (HERE.parent / "static/forms.css", HERE / "page.css")
STYLE = "".join(file.read_text("utf-8") for file in STYLE_FILES)
SCRIPT = (HERE / "page.js").read_text("utf-8")
STORY_LINES = 3_000  # so that the page of a long run can still be sent in a message


def page_name(game: Game, side: int) -> str:
    """A file name that is safe on every system."""
    words = re.findall(r"\w+", game.sides[side].lower())
    return "-".join([side_letter(side), *words])[:40] + ".html"


def player_page(game: Game, side: SideName) -> str:
    """The whole page, as HTML. It has no form if the side has no orders to give."""
    side = game.setup.side(side)
    report = game.report(side)
    forms = game.forms(side)
    body = templates.get_template("offline.html").render(
        report=report,
        story=[*report.story(STORY_LINES, rolls=True), *report.orders()],
        round=game.round + 1,
        orders=OrderForm(forms),
        prefix=PREFIX,
        heading=json.dumps(game.heading(side)),
        style=STYLE,
        script=SCRIPT,
    )
    return page(report.title, body) + "\n"
