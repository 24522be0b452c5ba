"""What an empire is told each year, and what the referee sees. Each document is written from its plain data."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from starkeel.campaign import maps
from starkeel.campaign.chronicle import Campaign
from starkeel.campaign.states import HIDDEN, known_world, last_year
from starkeel.campaign.turns import forecast, grouped
from starkeel.core.campaign import ALLIED, NEUTRAL, Empire, World
from starkeel.core.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.fields import Values
from starkeel.core.words import counted, figure, match, series, spoken
from starkeel.referee.orders import in_words


def report_data(campaign: Campaign, empire: str | None = None, year: int | None = None) -> dict[str, Any]:
    """For one empire, from what it knows and what its sensors show; or, with none, for the referee."""
    world = campaign.world(year)
    name = None if empire is None else match(empire, world.empires, "empire")
    known = world if name is None else known_world(world, name)
    shown = list(known.empires.values()) if name is None else [known.empires[name]]
    data = {
        "title": campaign.title,
        "year": last_year(world),
        "empire": name,
        "empires": list(world.empires),
        "news": news(known),
        "systems": _systems(known, name),
        "fleets": [fleet for each in shown for fleet in _fleets(known, each)],
        "contacts": [] if name is None else _contacts(world, name),
        "books": [_books(known, each) for each in shown],
        "battles": [
            {"title": account["title"], "lines": account["lines"][name or ""]}
            for account in campaign.accounts(last_year(world))
            if (name or "") in account["lines"]
        ],
    }
    if name is None:
        return data | {"waiting": waiting(world)}
    return data | {
        "forecast": {"year": world.year, **forecast(world, name, campaign.given(world).get(name, {}))._asdict()}
    }


def news(world: World) -> dict[str, list[str]]:
    told = {name: [(n.subject, n.text) for n in world.news if n.empire == name] for name in world.empires}
    return {name: grouped(sayings) for name, sayings in told.items() if sayings}


def waiting(world: World) -> list[dict[str, Any]]:
    """The battles of a year that has paused, for the referee alone."""
    return [
        {
            "number": number,
            "at": world.named(clash.place),
            "sides": series((f"{name} ({counted(len(ships), 'ship')})" for name, ships in clash.ships.items())),
            "state": "settled" if clash.settled else "handed out" if clash.handed_out else "waiting",
        }
        for number, clash in enumerate(world.clashes, 1)
    ]


def turn_data(campaign: Campaign, world: World, *, preview: bool) -> dict[str, Any]:
    """What has just happened, for the referee. A preview also has the warnings that each empire gets."""
    data = {"title": campaign.title, "year": last_year(world), "news": news(world), "waiting": waiting(world)}
    if preview:
        given = campaign.given(before := campaign.world())
        data["warnings"] = {name: forecast(before, name, given.get(name, {})).warnings for name in before.empires}
    return data


def history(campaign: Campaign) -> list[dict[str, Any]]:
    standing = {entry.number for entry in campaign.log.standing()}
    return [
        {"year": entry["year"], "what": entry["text"], "reason": entry.data.get("reason", "")}
        | {"state": "" if entry.number in standing or entry.kind == "undo" else "undone"}
        for entry in campaign.log
    ]


def _systems(world: World, name: str | None) -> list[dict[str, Any]]:
    return [
        {"name": system.name, "place": system.place, "star": system.star}
        | (world.empires[name].charts.get(system.name, {}) if name else {key: vars(system)[key] for key in HIDDEN})
        for system in world.systems.values()
    ]


def _fleets(world: World, empire: Empire) -> Iterable[dict[str, Any]]:
    for fleet in empire.fleets:
        yield {
            "empire": empire.name,
            "name": fleet.name,
            "place": fleet.place,
            "at": world.named(fleet.place),
            "course": fleet.course,
            "bound_for": [world.named(place) for place in fleet.course],
            "orders": fleet.duties | fleet.orders,
            "ships": [{"ship": s.name, "class": s.kind, **world.law.describe(world, fleet, s)} for s in fleet.ships],
        }


def _contacts(world: World, name: str) -> list[dict[str, Any]]:
    """In an order that tells nothing more of them."""
    seen = sorted(world.law.sightings(world, world.empires[name]), key=lambda s: (*s[:3], list(s.facts.items())))
    return [
        {"place": s.place, "at": world.named(s.place), "empire": s.owner, "name": s.name, "facts": s.facts}
        for s in seen
    ]


def _books(world: World, empire: Empire) -> dict[str, Any]:
    """The ledger's lines are those of the last year played and since."""
    others, record = [name for name in world.empires if name != empire.name], world.law.RECORD
    classes = {kind: world.as_built(empire, kind) for kind in empire.classes}
    return {
        "empire": empire.name,
        "balance": {currency: empire.balance(currency) for currency in world.law.CURRENCIES},
        "ledger": [payment._asdict() for payment in empire.ledger if payment.year >= last_year(world)],
        "queue": [keel._asdict() for keel in empire.queue],
        "classes": [
            {"name": k, "price": design.price, "legal": design.evaluation.legal} for k, design in classes.items()
        ],
        "stances": {
            name: {"now": world.stance(empire.name, name), "yours": empire.stances.get(name, NEUTRAL)}
            | {"theirs": world.empires[name].stances.get(empire.name, NEUTRAL)}
            for name in others
        },
        "record": record.write(record.read(empire.record)),
    }


def report(data: Values, *, pictures: bool = False, battles: bool = False) -> Document:
    when = f"year {data['year']}" if data["year"] else "the start"
    blocks: list[Block] = [Heading(f"{data['title']}, {when}: {data['empire'] or 'for the referee'}", 1)]
    if data["empire"]:
        blocks += [
            *_warnings(data["forecast"]["warnings"]),
            *_part("News", [Bullets(each) for each in data["news"].values()]),
        ]
    else:
        blocks += _news_blocks(data["news"], data["waiting"])
    blocks += _part("Map", [maps.picture(data)] if pictures else maps.letter_map(data))
    blocks += _part("Systems", grid([_system_row(system, data["year"]) for system in data["systems"]]))
    blocks += _part("Contacts", grid([_contact_row(contact) for contact in data["contacts"]]))
    for books in data["books"]:
        fleets = [b for fleet in data["fleets"] if fleet["empire"] == books["empire"] for b in _fleet_blocks(fleet)]
        whose = "" if data["empire"] else f" of {books['empire']}"
        blocks += [*_part(f"Fleets{whose}", fleets), Heading(f"Ledger{whose}"), *_ledger(books, data.get("forecast"))]
        blocks += [Heading(f"Record{whose}"), _record(books)]
    for battle in data["battles"] if battles else ():
        blocks.append(Heading(battle["title"]))
        for number, lines in itertools.groupby(battle["lines"], lambda line: line[0]):
            blocks += [Heading(f"Round {number}" if number else "Opening", 3), Bullets([text for _, text in lines])]
    return blocks


def turn_report(data: Values) -> Document:
    blocks: list[Block] = [Heading(f"{data['title']}, year {data['year']}: for the referee", 1)]
    blocks += _news_blocks(data["news"], data["waiting"]) or [Paragraph("A quiet year.")]
    return blocks + [b for name, omens in data.get("warnings", {}).items() for b in _warnings(omens, f" to {name}")]


def _news_blocks(told: Mapping[str, Sequence[str]], battles: Sequence[Values]) -> Document:
    blocks = [block for name, lines in told.items() for block in (Heading(name), Bullets(lines))]
    return [*blocks, *_part("Battles", grid(battles))]


def echo(name: str, year: int, orders: Values, omens: Sequence[str]) -> Document:
    """An empire's orders as they were understood."""
    lines = [
        f"{key}: {'; '.join(in_words(own))}" for t in ("fleets", "ships") for key, own in orders.get(t, {}).items()
    ]
    rest = {key: counted(len(value), "design") if key == "classes" else value for key, value in orders.items()}
    lines += in_words({key: value for key, value in rest.items() if key not in ("fleets", "ships")})
    return [Heading(f"Orders of {name} for year {year}", 1), Bullets(lines or ["Nothing new."]), *_warnings(omens)]


def _warnings(omens: Sequence[str], to: str = "") -> Document:
    return _part(f"Warnings{to}", [Bullets(omens, "warning")] if omens else [])


def _part(heading: str, blocks: Document) -> Document:
    return [Heading(heading), *blocks] if blocks else []


def grid(rows: Sequence[Values]) -> Document:
    """Without its empty columns."""
    keys = [key for key in rows[0] if any(row[key] != "" for row in rows)] if rows else []
    return [
        Grid([spoken(key).capitalize() for key in keys], [[figure(row[key]) for key in keys] for row in rows])
    ] * bool(rows)


def _system_row(system: Values, year: int) -> Values:
    living = {True: "living planet", False: "barren", None: ""}[system.get("living")]
    features = ["star" if system["star"] else "no star", living, "shipyard" * system.get("shipyard", False)]
    return {
        "system": system["name"],
        "square": "({}, {})".format(*system["place"]),
        "owner": system.get("owner", "?") or "nobody",
        "features": ", ".join(filter(None, [*features, system.get("population")])),
        "last_seen": "" if system.get("year", year) == year else f"year {system['year']}",
    }


def _contact_row(contact: Values) -> Values:
    facts = "; ".join(f"{key}: {value}" for key, value in contact["facts"].items())
    return {"at": contact["at"], "ship": contact["name"] or "unidentified", "empire": contact["empire"], "known": facts}


def _fleet_blocks(fleet: Values) -> Document:
    bound = f", bound for {', then '.join(fleet['bound_for'])}" * bool(fleet["course"])
    orders = Paragraph("; ".join(in_words(fleet["orders"])), "quiet")
    return [Heading(f"{fleet['name']}, at {fleet['at']}{bound}", 3), orders, *grid(fleet["ships"])]


def _sums(amounts: Mapping[str, int]) -> str:
    return series(f"{amount:,} {currency}" for currency, amount in amounts.items()) or "nothing"


def _ledger(books: Values, ahead: Values | None) -> Document:
    balance = books["balance"]
    rows = [
        [str(line["year"]), line["reason"], *(f"{line['amount']:+,}" * (line["currency"] == c) for c in balance)]
        for line in books["ledger"]
    ]
    before = [total - sum(x["amount"] for x in books["ledger"] if x["currency"] == c) for c, total in balance.items()]
    rows = [["", "Brought forward", *map(figure, before)], *rows, ["", "Balance", *map(figure, balance.values())]]
    upkeep = (
        f"Upkeep in year {ahead['year']} will be {_sums(ahead['upkeep'])}, unless ships are lost or won."
        if ahead
        else ""
    )
    return [Grid(["Year", "For", *balance], rows), Paragraph(upkeep)]


def _record(books: Values) -> Block:
    def stance(name: str, each: Values) -> str:
        offered = each["now"] == NEUTRAL and ALLIED in (each["yours"], each["theirs"])
        offer = f" ({'you offer' if each['yours'] == ALLIED else 'it offers'} an alliance)" * offered
        return f"{name} {each['now']}{offer}"

    runs = itertools.groupby(books["queue"], lambda keel: f"{keel['kind']} at {keel['system']}")
    rows = {
        "Stances": ", ".join(stance(name, each) for name, each in books["stances"].items()),
        "Classes": ", ".join(
            f"{c['name']} ({c['price'] if c['legal'] else 'cannot be built'})" for c in books["classes"]
        ),
        "Build queue": ", ".join(f"{len(list(run))} × {what}" for what, run in runs),
    }
    for line in in_words(books["record"]):
        key, _, words = line.partition(": ")
        rows[key.capitalize()] = words
    return Grid([], [[key, words] for key, words in rows.items() if words])
