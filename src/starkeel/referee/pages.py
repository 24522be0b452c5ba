"""One page for each player, which needs no server: their report, their map, and a form that makes an order code."""

import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from starkeel.core.document import Document
from starkeel.core.fields import Choice, Either, Field, Flag, Group, Several, Whole
from starkeel.core.scene import side_letter
from starkeel.referee.game import Game
from starkeel.referee.reports import Report
from starkeel.referee.slips import PREFIX
from starkeel.reports.formats import fragment, page, printable

FORM_STYLE, FORM_SCRIPT = (Path(__file__).with_name(name).read_text("utf-8") for name in ("page.css", "page.js"))
LONG_LIST = re.compile(r"(<select [^>]*)>((?:<option [^>]*>[^<]*</option>){12,})")


def page_name(game: Game, side: int) -> str:
    """A file name that is safe on every system."""
    words = re.findall(r"\w+", game.sides[side].lower())
    return "-".join([side_letter(side), *words])[:40] + ".html"


def player_page(game: Game, side: int) -> str:
    report = Report(game.course, side)
    parts = [
        f"<style>\n{FORM_STYLE}</style>",
        fragment([*report.head(), *report.ships(pictures=True)]),
        _folded("What is known of each ship", report.particulars()),
        _folded("What happened, roll by roll", [*report.story(), *report.orders()]),
        order_form(game, side),
        fragment(report.proofs()),
    ]
    return page(report.title, "\n".join(parts)) + "\n"


def order_form(game: Game, side: int) -> str:
    """The form and its script. Nothing, if the side has no orders to give."""
    forms = game.forms(side)
    if not forms:
        return ""
    ships = _sharing_lists("\n".join(_control(Group(name, fields=form), name) for name, form in forms.items()))
    return f"""<h2>Orders for round {game.round + 1}</h2>
<form id="orders" data-prefix="{PREFIX}" data-heading="{escape(json.dumps(game.heading(side)))}" autocomplete="off">
<p class="quiet">What you leave blank goes by standing orders.</p>
<noscript><p class="warning">This form needs JavaScript. Open it in a browser, or ask for a template.</p></noscript>
<div data-kind="group">
{ships}
</div>
<h3>Your code</h3>
<p class="quiet">Send it to the referee in a private message. A later code replaces an earlier one.</p>
<textarea id="code" readonly rows="4" aria-label="Your code"></textarea>
<button id="copy" type="button">Copy the code</button>
</form>
<script>
{FORM_SCRIPT}</script>"""


def _sharing_lists(controls: str) -> str:
    """Each long list of options once, for the script to fill in. Every gun of a fleet lists the same enemies."""
    lists: dict[str, int] = {}
    shared = LONG_LIST.sub(lambda found: f'{found[1]} data-list="{lists.setdefault(found[2], len(lists))}">', controls)
    return shared + "".join(f'<template id="list-{number}">{options}</template>' for options, number in lists.items())


def _folded(title: str, document: Document) -> str:
    inside = fragment(document)
    return f"<details><summary>{title}</summary>\n{inside}\n</details>" if inside else ""


def _text(text: object) -> str:
    return escape(printable(str(text)))


def _control(field: Field, label: str = "") -> str:
    """Keys and options are held as JSON, so that any name comes back exactly as it is."""
    name = _text(label or field.key[:1].upper() + field.key[1:].replace("_", " "))
    key, hint = f'data-key="{escape(json.dumps(field.key))}"', f"<small>{_text(field.help)}</small>" * bool(field.help)
    if isinstance(field, Group):
        summary = f"<summary>{name}<output></output>{hint}</summary>"
        return f'<details {key} data-kind="group">{summary}{"".join(map(_control, field.fields))}</details>'
    if isinstance(field, Several) and not isinstance(field.each, Whole):
        rows = f'<template>{_control(field.each)}</template><button type="button" data-add>Add one</button>'
        return f'<fieldset {key} data-kind="list"><legend>{name} {hint}</legend>{rows}</fieldset>'
    return f"<label><span>{name}</span>{_input(field, key)}{hint}</label>"


def _input(field: Field, key: str) -> str:
    match field:
        case Choice(options=options):
            return _select(key, [(option, option) for option in options])
        case Flag():
            return _select(key, [(True, "yes"), (False, "no")])
        case Whole(low=low, high=high):
            return f'<input {key} data-kind="text" type="number" min="{low}" max="{high}">'
        case Several():
            return (
                f'<input {key} data-kind="numbers" placeholder="such as 3, -4" pattern="[0-9+\\-,;\\s\\[\\]\\(\\)]*">'
            )
    return f'<input {key} data-kind="text" placeholder="{_text(field.accepts) if isinstance(field, Either) else ""}">'


def _select(key: str, options: Sequence[tuple[object, object]]) -> str:
    items = "".join(f'<option value="{escape(json.dumps(value))}">{_text(shown)}</option>' for value, shown in options)
    return f'<select {key} data-kind="choice"{" disabled" * (not options)}><option value=""></option>{items}</select>'
