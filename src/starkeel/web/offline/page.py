"""One page for each player, which needs no server: their report, their map, and a form that makes
an order code.
"""

import json
import re
from html import escape
from pathlib import Path

from starkeel.core.battle.scene import side_letter
from starkeel.core.fields import Group
from starkeel.core.text.document import Document
from starkeel.referee.game import Game, SideName
from starkeel.reports.formats import fragment, page
from starkeel.storage.order_messages import PREFIX
from starkeel.web.offline.controls import Controls

FORM_STYLE, FORM_SCRIPT = (
    Path(__file__).with_name(name).read_text("utf-8") for name in ("page.css", "page.js")
)
STORY_LINES = 3_000  # so that the page of a long run can still be sent in a message


def page_name(game: Game, side: int) -> str:
    """A file name that is safe on every system."""
    words = re.findall(r"\w+", game.sides[side].lower())
    return "-".join([side_letter(side), *words])[:40] + ".html"


def player_page(game: Game, side: SideName) -> str:
    side, report = game.setup.side(side), game.report(side)
    parts = [
        f"<style>\n{FORM_STYLE}</style>",
        fragment([*report.head(), *report.ships(pictures=True)]),
        _folded("What is known of each ship", report.particulars()),
        _folded("What happened, roll by roll", [*report.story(STORY_LINES), *report.orders()]),
        order_form(game, side),
        fragment(report.proofs()),
    ]
    return page(report.title, "\n".join(parts)) + "\n"


def order_form(game: Game, side: int) -> str:
    """The form and its script. Nothing, if the side has no orders to give."""
    forms = game.forms(side)
    if not forms:
        return ""
    controls = Controls()
    ships = "\n".join(controls.of(Group(name, fields=form), name) for name, form in forms.items())
    return f"""<h2>Orders for round {game.round + 1}</h2>
<form id="orders" data-prefix="{PREFIX}" data-heading="{escape(json.dumps(game.heading(side)))}" autocomplete="off">
<p class="quiet">What you leave blank goes by standing orders.</p>
<noscript><p class="warning">This form needs JavaScript. Open it in a browser, or ask for a template.</p></noscript>
<div data-kind="group">
{ships}
</div>
{controls.templates()}
<h3>Your code</h3>
<p class="quiet">Send it to the referee in a private message. It replaces all that your side sent before.</p>
<textarea id="code" readonly rows="4" aria-label="Your code"></textarea>
<button id="copy" type="button">Copy the code</button>
</form>
<script>
{FORM_SCRIPT}</script>"""


def _folded(title: str, document: Document) -> str:
    inside = fragment(document)
    return f"<details><summary>{title}</summary>\n{inside}\n</details>" if inside else ""
