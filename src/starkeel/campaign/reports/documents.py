"""A campaign's documents. Each is written from a digest, and so shows nothing more."""

import itertools
from collections.abc import Mapping, Sequence

from starkeel.campaign.reports import maps
from starkeel.core.assumptions import Assumption
from starkeel.core.campaign.world import ALLIED, NEUTRAL
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, join_words
from starkeel.referee.orders.ship_orders import describe_orders
from starkeel.reports.assumptions import assumptions_note
from starkeel.rulesets import ruleset


def report(data: Values, *, pictures: bool = False) -> Document:
    when = f"year {data['year']}" if data["year"] else "the start"
    blocks: list[Block] = [
        Heading(f"{data['title']}, {when}: {data['empire'] or 'for the referee'}", 1)
    ]
    if data["empire"]:
        blocks += [
            *_warnings(data["forecast"]["warnings"]),
            *_part("News", [Bullets(each) for each in data["news"].values()]),
        ]
    else:
        blocks += _news_blocks(data["news"], data["waiting"])
    blocks += _part("Map", [maps.picture(data)] if pictures else maps.letter_map(data))
    blocks += _part(
        "Systems", grid([_system_row(system, data["year"]) for system in data["systems"]])
    )
    blocks += _part("Contacts", grid([_contact_row(contact) for contact in data["contacts"]]))
    for books in data["books"]:
        fleets = [
            b
            for fleet in data["fleets"]
            if fleet["empire"] == books["empire"]
            for b in _fleet_blocks(fleet)
        ]
        whose = "" if data["empire"] else f" of {books['empire']}"
        blocks += [
            *_part(f"Fleets{whose}", fleets),
            Heading(f"Ledger{whose}"),
            *_ledger(books, data.get("forecast")),
        ]
        blocks += [Heading(f"Record{whose}"), _record(books)]
    for battle in data["battles"]:
        blocks.append(Heading(battle["title"]))
        for number, lines in itertools.groupby(battle["lines"], lambda line: line[0]):
            blocks += [
                Heading(f"Round {number}" if number else "Opening", 3),
                Bullets([text for _, text in lines]),
            ]
    return [*blocks, *_reliance(data)]


def turn_report(data: Values) -> Document:
    blocks: list[Block] = [Heading(f"{data['title']}, year {data['year']}: for the referee", 1)]
    blocks += _news_blocks(data["news"], data["waiting"]) or [Paragraph("A quiet year.")]
    blocks += [
        b
        for name, omens in data.get("warnings", {}).items()
        for b in _warnings(omens, f" to {name}")
    ]
    return [*blocks, *_reliance(data)]


def _news_blocks(told: Mapping[str, Sequence[str]], battles: Sequence[Values]) -> Document:
    blocks = [block for name, lines in told.items() for block in (Heading(name), Bullets(lines))]
    return [*blocks, *_part("Battles", grid(battles))]


def echo(name: str, year: int, orders: Values, omens: Sequence[str]) -> Document:
    """An empire's orders as they were understood."""
    return [
        Heading(f"Orders of {name} for year {year}", 1),
        Bullets(order_lines(orders)),
        *_warnings(omens),
    ]


def order_lines(orders: Values) -> list[str]:
    rest = dict(orders)
    lines: list[str] = []
    for table in ("fleets", "ships"):
        lines += [
            f"{who}: {'; '.join(describe_orders(own))}" for who, own in rest.pop(table, {}).items()
        ]
    if "classes" in rest:
        rest["classes"] = count_of(len(rest["classes"]), "design")
    return [*lines, *describe_orders(rest)] or ["Nothing new."]


def _warnings(omens: Sequence[str], to: str = "") -> Document:
    return _part(f"Warnings{to}", [Bullets(omens, "warning")] if omens else [])


def _part(heading: str, blocks: Document) -> Document:
    return [Heading(heading), *blocks] if blocks else []


def grid(rows: Sequence[Values]) -> Document:
    """Without its empty columns."""
    if not rows:
        return []
    keys = [key for key in rows[0] if any(row[key] != "" for row in rows)]
    return [
        Grid(
            [as_words(key).capitalize() for key in keys],
            [[format_value(row[key]) for key in keys] for row in rows],
        )
    ]


def _system_row(system: Values, year: int) -> Values:
    living = {True: "living planet", False: "barren", None: ""}[system.get("living")]
    features = [
        "star" if system["star"] else "no star",
        living,
        "shipyard" if system.get("shipyard") else "",
    ]
    return {
        "system": system["name"],
        "square": "({}, {})".format(*system["place"]),
        "owner": system.get("owner", "?") or "nobody",
        "features": ", ".join(filter(None, [*features, system.get("population")])),
        "last_seen": "" if system.get("year", year) == year else f"year {system['year']}",
    }


def _contact_row(contact: Values) -> Values:
    facts = "; ".join(f"{key}: {value}" for key, value in contact["facts"].items())
    return {
        "at": contact["at"],
        "ship": contact["name"] or "unidentified",
        "empire": contact["empire"],
        "known": facts,
    }


def _fleet_blocks(fleet: Values) -> Document:
    bound = f", bound for {', then '.join(fleet['bound_for'])}" if fleet["course"] else ""
    orders = Paragraph("; ".join(describe_orders(fleet["orders"])), "quiet")
    return [Heading(f"{fleet['name']}, at {fleet['at']}{bound}", 3), orders, *grid(fleet["ships"])]


def _sums(amounts: Mapping[str, int]) -> str:
    return join_words(f"{amount:,} {currency}" for currency, amount in amounts.items()) or "nothing"


def _ledger(books: Values, ahead: Values | None) -> Document:
    balance = books["balance"]
    rows = []
    brought_forward = dict(balance)
    for line in books["ledger"]:
        brought_forward[line["currency"]] -= line["amount"]
        amounts = (
            f"{line['amount']:+,}" if currency == line["currency"] else "" for currency in balance
        )
        rows.append([str(line["year"]), line["reason"], *amounts])
    first = ["", "Brought forward", *map(format_value, brought_forward.values())]
    table = Grid(
        ["Year", "For", *balance],
        [first, *rows, ["", "Balance", *map(format_value, balance.values())]],
    )
    if not ahead:
        return [table]
    upkeep = f"Upkeep in year {ahead['year']} will be {_sums(ahead['upkeep'])}, unless ships are lost or won."
    return [table, Paragraph(upkeep)]


def _stance(name: str, each: Values) -> str:
    if each["now"] == NEUTRAL and ALLIED in (each["yours"], each["theirs"]):
        return f"{name} neutral ({'you offer' if each['yours'] == ALLIED else 'it offers'} an alliance)"
    return f"{name} {each['now']}"


def _record(books: Values) -> Block:
    runs = itertools.groupby(books["queue"], lambda keel: f"{keel['kind']} at {keel['system']}")
    rows = {
        "Yearly income": _sums(books["income"]),
        "Stances": ", ".join(_stance(name, each) for name, each in books["stances"].items()),
        "Classes": ", ".join(
            f"{c['name']} ({c['price'] if c['legal'] else 'cannot be built'})"
            for c in books["classes"]
        ),
        "Build queue": ", ".join(f"{len(list(run))} × {what}" for what, run in runs),
        "Passengers ashore": join_words(
            f"{count:,} at {system}" for system, count in books["ashore"].items()
        ),
    }
    for line in describe_orders(books["record"]):
        key, _, words = line.partition(": ")
        rows[key.capitalize()] = words
    return Grid([], [[key, words] for key, words in rows.items() if words])


def _reliance(data: Values) -> Document:
    return assumptions_note(
        Rules.as_written(ruleset(data["rules"])), (Assumption(**each) for each in data["rests_on"])
    )
