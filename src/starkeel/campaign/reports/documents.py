"""A campaign's documents. Each is made from data in `contents`, and so shows nothing more."""

import itertools
from collections.abc import Mapping, Sequence

from starkeel.campaign.reports import map_picture, sentences
from starkeel.campaign.reports.text_map import TextMap
from starkeel.core.assumptions import Assumption
from starkeel.core.campaign.records import ALLIED, NEUTRAL, REQUEST
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, count_of, format_value, join_words
from starkeel.reports.assumptions import assumptions_note
from starkeel.reports.battles.fights import round_heading
from starkeel.rulesets import ruleset
from starkeel.storage.order_words import describe_orders


def report(data: Values, *, pictures: bool = False, has_board: bool = False) -> Document:
    """An empire's private report, or the referee's.

    A page that `has_board` shows the map and the years ahead there, for the orders being written.
    """
    when = f"year {data['year']}" if data["year"] else "the start"
    reader = data["empire"] or "for the referee"
    blocks: list[Block] = [Heading(f"{data['title']}, {when}: {reader}", 1)]

    if data["empire"]:
        if not has_board:
            blocks += _warnings("Warnings", data["forecast"]["warnings"])
        blocks += _section("News", [Bullets(lines) for lines in data["news"].values()])
        blocks += _section("Requests and answers", _requests(data["requests"]))
    else:
        blocks += decisions(data)
        blocks += _news_for_referee(data)

    systems = [_system_row(system, data["year"]) for system in data["systems"]]
    if pictures and not has_board:
        blocks += _section("Map", [map_picture.picture(data)])
    elif not has_board:
        text_map = TextMap(data)
        blocks += _section("Map", text_map.document())
        signs = map(text_map.sign_of, data["systems"])
        systems = [{"sign": sign, **row} for sign, row in zip(signs, systems, strict=True)]
    contacts = [_contact_row(contact) for contact in data["contacts"]]
    blocks += _section("Systems", grid(systems))
    blocks += _section("Contacts", grid(contacts))

    if data["empire"] and not has_board:
        blocks += _voyages(data["forecast"])
    for books in data["books"]:
        blocks += _empire(data, books)
    for battle in data["battles"]:
        blocks += _battle(battle)
    return [*blocks, *_assumptions(data)]


def turn_report(data: Values) -> Document:
    blocks: list[Block] = [Heading(f"{data['title']}, year {data['year']}: for the referee", 1)]
    blocks += _news_for_referee(data) or [Paragraph("A quiet year.")]
    blocks += decisions(data)
    for name, money in data.get("money", {}).items():
        blocks += [Heading(f"Money of {name}"), ledger(money)]
    for name, warnings in data.get("warnings", {}).items():
        blocks += _warnings(f"Warnings to {name}", warnings)
    return [*blocks, *_assumptions(data)]


def echo(name: str, orders: Values, forecast: Values) -> Document:
    """An empire's orders as they were understood, and what they lead to."""
    year = forecast["year"]
    return [
        Heading(f"Orders of {name} for year {year}", 1),
        Bullets(order_lines(orders)),
        *outlook(forecast),
    ]


def outlook(forecast: Values) -> Document:
    """What an empire's orders lead to."""
    year = forecast["year"]
    return [
        *_warnings("Warnings", forecast["warnings"]),
        *_voyages(forecast),
        Heading(f"Money in year {year}, unless ships are lost or won"),
        ledger(forecast["money"]),
    ]


def _voyages(forecast: Values) -> Document:
    lines = []
    for voyage in forecast["voyages"]:
        told = f"{sentences.describe_arrivals(voyage)} {sentences.describe_supply(voyage)}".strip()
        if told:
            lines.append(f"{voyage['fleet']}: {told}")
    return [Heading("The years ahead"), Bullets(lines)] if lines else []


def describe_decision(decision: Values) -> str:
    """Such as "Red asks, in year 3: May we…"."""
    verb = " asks" if decision["kind"] == REQUEST else ""
    return f"{decision['empire']}{verb}, in year {decision['year']}: {decision['text']}"


def decisions(data: Values) -> Document:
    """What waits for the referee, and each recent answer beside the edit that went with it."""
    waiting = [f"No. {each['number']}. {describe_decision(each)}" for each in data["decisions"]]
    settled = [
        {"settled": describe_decision(each), "answer": each["answer"], "edit": each["edit"]}
        for each in data.get("settled", ())
    ]
    blocks: Document = [Bullets(waiting)] if waiting else []
    return _section("Decisions", [*blocks, *grid(settled)])


def _requests(requests: Sequence[Values]) -> Document:
    blocks: list[Block] = []
    for request in requests:
        blocks.append(Paragraph(f"Year {request['year']}: {request['about']}"))
        if request["answer"]:
            blocks.append(Paragraph(f"The referee: {request['answer']}", "good"))
        else:
            blocks.append(Paragraph("The referee has not answered yet.", "quiet"))
    return blocks


def order_lines(orders: Values) -> list[str]:
    """A line for each fleet and ship that has orders, and then for the empire's other orders."""
    rest = dict(orders)
    lines = []
    for table in ("fleets", "ships"):
        for name, own in rest.pop(table, {}).items():
            lines.append(f"{name}: {'; '.join(describe_orders(own))}")
    if "classes" in rest:
        rest["classes"] = count_of(len(rest["classes"]), "design")
    requests = rest.pop("requests", ())
    lines += describe_orders(rest)
    lines += [f"request: {text}" for text in requests]
    return lines or ["Nothing new."]


def grid(rows: Sequence[Values]) -> Document:
    """A table of some rows of data, without the columns that are empty."""
    if not rows:
        return []
    keys = [key for key in rows[0] if any(row[key] != "" for row in rows)]
    headers = [as_words(key).capitalize() for key in keys]
    cells = [[format_value(row[key]) for key in keys] for row in rows]
    return [Grid(headers, cells)]


def _section(heading: str, blocks: Document) -> Document:
    """Some blocks under a heading, which is left out if there are none."""
    return [Heading(heading), *blocks] if blocks else []


def _warnings(heading: str, warnings: Sequence[str]) -> Document:
    return [Heading(heading), Bullets(warnings, "warning")] if warnings else []


def _news_for_referee(data: Values) -> Document:
    blocks: list[Block] = []
    for name, lines in data["news"].items():
        blocks += [Heading(name), Bullets(lines)]
    return [*blocks, *_section("Battles", grid(data["waiting"]))]


def _system_row(system: Values, year: int) -> Values:
    x, y = system["place"]
    last_seen = system.get("year", year)
    return {
        "system": system["name"],
        "square": f"({x}, {y})",
        "owner": system.get("owner", "?") or "nobody",
        "features": sentences.system_features(system),
        "last_seen": "" if last_seen == year else f"year {last_seen}",
    }


def _contact_row(contact: Values) -> Values:
    return {
        "at": contact["at"],
        "ship": contact["name"] or "unidentified",
        "empire": contact["empire"],
        "known": "; ".join(f"{key}: {value}" for key, value in contact["facts"].items()),
    }


def _empire(data: Values, books: Values) -> Document:
    """One empire's fleets, ledger and record. The referee's report says whose they are."""
    whose = "" if data["empire"] else f" of {books['empire']}"
    fleets: list[Block] = []
    for fleet in data["fleets"]:
        if fleet["empire"] == books["empire"]:
            fleets += _fleet(fleet)

    blocks = [*_section(f"Fleets{whose}", fleets), Heading(f"Ledger{whose}"), ledger(books)]
    if "forecast" in data:
        blocks.append(_upkeep(data["forecast"]))
    return [*blocks, Heading(f"Record{whose}"), _record(books)]


def _fleet(fleet: Values) -> Document:
    title = f"{fleet['name']}, at {fleet['at']}"
    if fleet["course"]:
        title += f", bound for {', then '.join(fleet['bound_for'])}"
    orders = "; ".join(describe_orders(fleet["orders"]))
    return [Heading(title, 3), Paragraph(orders, "quiet"), *grid(fleet["ships"])]


def ledger(books: Values) -> Grid:
    balance = books["balance"]
    brought_forward = dict(balance)
    rows = []
    for line in books["ledger"]:
        brought_forward[line["currency"]] -= line["amount"]
        amount = f"{line['amount']:+,}"
        cells = [amount if currency == line["currency"] else "" for currency in balance]
        rows.append([str(line["year"]), line["reason"], *cells])
    first = ["", "Brought forward", *map(format_value, brought_forward.values())]
    last = ["", "Balance", *map(format_value, balance.values())]
    return Grid(["Year", "For", *balance], [first, *rows, last])


def _upkeep(forecast: Values) -> Paragraph:
    bill = _money(forecast["upkeep"])
    year = forecast["year"]
    return Paragraph(f"Upkeep in year {year} will be {bill}, unless ships are lost or won.")


def _money(amounts: Mapping[str, int]) -> str:
    sums = [f"{amount:,} {currency}" for currency, amount in amounts.items()]
    return join_words(sums) or "nothing"


def _record(books: Values) -> Grid:
    stances = [_stance(name, stance) for name, stance in books["stances"].items()]
    ashore = [f"{count:,} at {system}" for system, count in books["ashore"].items()]
    rows = {
        "Yearly income": _money(books["income"]),
        "Stances": ", ".join(stances),
        "Classes": ", ".join(map(_class, books["classes"])),
        "Build queue": _queue(books["queue"]),
        "Passengers ashore": join_words(ashore),
    }
    for line in describe_orders(books["record"]):
        label, _, text = line.partition(": ")
        rows[label.capitalize()] = text
    return Grid([], [[label, text] for label, text in rows.items() if text])


def _stance(name: str, stance: Values) -> str:
    if stance["now"] == NEUTRAL and stance["yours"] == ALLIED:
        return f"{name} neutral (you offer an alliance)"
    if stance["now"] == NEUTRAL and stance["theirs"] == ALLIED:
        return f"{name} neutral (it offers an alliance)"
    return f"{name} {stance['now']}"


def _class(ship_class: Values) -> str:
    price = ship_class["price"] if ship_class["legal"] else "cannot be built"
    return f"{ship_class['name']} ({price})"


def _queue(queue: Sequence[Values]) -> str:
    orders = [f"{order['kind']} at {order['system']}" for order in queue]
    return ", ".join(f"{len(list(same))} × {order}" for order, same in itertools.groupby(orders))


def _battle(battle: Values) -> Document:
    blocks: list[Block] = [Heading(battle["title"])]
    for number, lines in itertools.groupby(battle["lines"], lambda line: line[0]):
        blocks += [round_heading(number), Bullets([text for _, text in lines])]
    return blocks


def _assumptions(data: Values) -> Document:
    rests_on = [Assumption(**each) for each in data["rests_on"]]
    return assumptions_note(Rules.as_written(ruleset(data["rules"])), rests_on)
