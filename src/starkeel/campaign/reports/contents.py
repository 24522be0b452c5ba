"""What an empire is told each year, and what the referee sees, as plain data."""

from collections.abc import Iterable, Sequence
from typing import Any

from starkeel.campaign.orders.waiting import orders_due
from starkeel.campaign.records.tables import open_table
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.state.knowledge import HIDDEN, known_world, last_year
from starkeel.campaign.state.renaming import earlier_name
from starkeel.campaign.turns.decisions import open_decisions
from starkeel.campaign.turns.forecasts import Voyage, forecast, group_by_text
from starkeel.campaign.turns.results import REFEREE_KEY
from starkeel.core.assumptions import track_assumptions
from starkeel.core.campaign.records import (
    NEUTRAL,
    REQUEST,
    CampaignBattle,
    CampaignFleet,
    Decision,
    DetectedShip,
    Empire,
    Square,
)
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of, join_words, match_name
from starkeel.reports.assumptions import assumptions_data


def report_data(
    file: CampaignFile, empire: str | None, *, year: int | None, battles: bool
) -> dict[str, Any]:
    """The report of one empire, which has only what it knows; or, with None, the referee's."""
    world = file.world(year)
    if empire is None:
        data = _shared_data(file, world, None)
        data["battles"] = _battles(file, last_year(world), REFEREE_KEY) if battles else []
        data["waiting"] = waiting(world)
        data.update(decisions_data(world))
        return data

    if year is not None:
        empire = earlier_name(file.world(), empire, world)
    name = match_name(empire, world.empires, "empire")
    data = _shared_data(file, known_world(world, name), name)
    data["contacts"] = _contacts(world, name)
    data["battles"] = _battles(file, last_year(world), world.empires[name].key) if battles else []
    orders = orders_due(world, file).get(name, {})
    data["forecast"] = forecast_data(world, name, orders)
    data["requests"] = _requests(world, world.empires[name])
    return data


def forecast_data(world: World, name: str, orders: Values) -> dict[str, Any]:
    """What some orders lead to, as far as their empire can know."""
    payments, warnings, voyages = forecast(world, name, orders)
    empire = world.empires[name]
    balance = _balance(world, empire)
    upkeep = {}
    for payment in payments:
        balance[payment.currency] += payment.amount
        if payment.reason == world.campaign_rules.UPKEEP:
            upkeep[payment.currency] = -payment.amount
    return {
        "year": world.year,
        "upkeep": upkeep,
        "warnings": warnings,
        "money": {"ledger": [payment._asdict() for payment in payments], "balance": balance},
        "voyages": [voyage_data(world, voyage) for voyage in voyages],
    }


def voyage_data(world: World, voyage: Voyage) -> dict[str, Any]:
    """A point of the course that the forecast does not see it reach has no year."""

    def point(place: Square, year: int | None) -> dict[str, Any]:
        return {"place": place, "at": world.square_name(place), "year": year}

    course = [point(*arrival) for arrival in voyage.arrivals]
    course += [point(place, None) for place in voyage.ahead]
    return {
        "fleet": voyage.fleet,
        "ships": voyage.ships,
        "place": voyage.start,
        "at": world.square_name(voyage.start),
        "course": course,
        "year_ends": [point(*end) for end in voyage.year_ends],
        "supply_ends": point(*voyage.supply_ends) if voyage.supply_ends else None,
    }


def decisions_data(world: World) -> dict[str, Any]:
    """The decisions that wait for the referee, and those settled in this year or the last."""

    def row(decision: Decision) -> dict[str, Any]:
        return {**vars(decision), "empire": world.empire_keyed(decision.empire).name}

    settled = [decision for decision in world.decisions if _is_lately_settled(world, decision)]
    return {
        "decisions": [row(decision) for decision in open_decisions(world)],
        "settled": [row(decision) for decision in settled],
    }


def _is_lately_settled(world: World, decision: Decision) -> bool:
    return decision.settled >= max(1, world.year - 1)


def _requests(world: World, empire: Empire) -> list[dict[str, Any]]:
    """An empire's requests and answers. A situation may name ships that it cannot see."""
    rows = []
    for decision in world.decisions:
        if decision.empire != empire.key:
            continue
        if decision.kind == REQUEST:
            about = decision.text
        elif decision.answer and _is_lately_settled(world, decision):
            about = decision.system or "Your debt"
        else:
            continue
        rows.append({"year": decision.year, "about": about, "answer": decision.answer})
    return rows


def _shared_data(file: CampaignFile, known: World, name: str | None) -> dict[str, Any]:
    """What both kinds of report have, from the world as their reader knows it."""
    shown = list(known.empires.values()) if name is None else [known.empires[name]]
    return {
        "title": file.title,
        "rules": known.rules.ruleset.id,
        "rests_on": _rests_on(known, shown),
        "year": last_year(known),
        "empire": name,
        "empires": list(known.empires),
        "news": _news(known),
        "systems": _systems(known, name),
        "fleets": [_fleet(known, fleet) for empire in shown for fleet in empire.fleets],
        "contacts": [],
        "books": [_books(known, empire) for empire in shown],
    }


def turn_data(file: CampaignFile, world: World, *, preview: bool) -> dict[str, Any]:
    """What has just happened, for the referee. A preview adds each empire's warnings and money."""
    data = {
        "title": file.title,
        "year": last_year(world),
        "news": _news(world),
        "waiting": waiting(world),
        "decisions": decisions_data(world)["decisions"],
        "rules": world.rules.ruleset.id,
        "rests_on": _rests_on(world, world.empires.values()),
    }
    if preview:
        data["warnings"] = orders_data(file, list(world.empires))["warnings"]
        data["money"] = {name: _money(world, empire) for name, empire in world.empires.items()}
    return data


def orders_data(file: CampaignFile, empires: Sequence[str]) -> dict[str, Any]:
    """Who has sent no orders, and the orders and warnings of some empires."""
    world = file.world()
    orders = orders_due(world, file)
    names = [match_name(empire, world.empires, "empire") for empire in empires]
    forecasts = {name: forecast_data(world, name, orders.get(name, {})) for name in names}
    return {
        "year": world.year,
        "waiting": [name for name in world.empires if name not in orders],
        "orders": {name: orders.get(name) for name in names},
        "warnings": {name: ahead["warnings"] for name, ahead in forecasts.items()},
        "forecasts": forecasts,
    }


def columns_data(world: World, table: str) -> dict[str, str]:
    return {field.key: field.help for field in open_table(world, table).fields}


def history(file: CampaignFile) -> list[dict[str, Any]]:
    """A row for each entry of the log."""
    in_force = {entry.number for entry in file.log.in_force()}
    rows = []
    for entry in file.log:
        is_undone = entry.kind != "undo" and entry.number not in in_force
        rows.append(
            {
                "year": entry["year"],
                "what": entry["text"],
                "reason": entry.data.get("reason", ""),
                "state": "undone" if is_undone else "",
            }
        )
    return rows


def not_exported(file: CampaignFile) -> str:
    """What a campaign that began from this one's sheets would lack."""
    world = file.world()
    lost = []
    if file.rules.house:
        lost.append("the house rules")
    if world.moved:
        lost.append(f"the battles of year {world.year} (its moves would be made again)")
    elif orders_due(world, file):
        lost.append(f"the orders sent for year {world.year}")
    if any(empire.ashore for empire in world.empires.values()):
        lost.append("the passengers who wait ashore")
    if open_decisions(world):
        lost.append("the decisions that wait for you")
    lost += ["what empires remember of systems out of sight", "earlier reports", "the log"]
    return f"The sheets leave out {join_words(lost)}. To keep everything, copy the campaign's file."


def waiting(world: World) -> list[dict[str, Any]]:
    """The battles of a year that has paused, for the referee alone."""
    return [
        {
            "number": number,
            "at": world.square_name(battle.place),
            "sides": join_words(_describe_side(battle, name) for name in battle.ships),
            "state": _battle_state(battle),
            "game": battle.game,
        }
        for number, battle in enumerate(world.clashes, 1)
    ]


def _battle_state(battle: CampaignBattle) -> str:
    if battle.settled:
        return "settled"
    return "handed out" if battle.handed_out else "waiting"


def _describe_side(battle: CampaignBattle, name: str) -> str:
    details = count_of(len(battle.ships[name]), "ship")
    if name in battle.aliases:
        details += f", playing as {battle.aliases[name]}"
    return f"{name} ({details})"


def _battles(file: CampaignFile, year: int, viewer: str) -> list[dict[str, Any]]:
    """What one viewer witnessed of a year's battles."""
    return [
        {"title": account["title"], "lines": account["lines"][viewer]}
        for account in file.accounts(year)
        if viewer in account["lines"]
    ]


def _news(world: World) -> dict[str, list[str]]:
    by_empire: dict[str, list[tuple[str, str]]] = {name: [] for name in world.empires}
    for item in world.news:
        by_empire[item.empire].append((item.subject, item.text))
    return {name: group_by_text(items) for name, items in by_empire.items() if items}


def _rests_on(world: World, empires: Iterable[Empire]) -> list[dict[str, str]]:
    """Only these empires' own ships count, so that the line tells of no other's parts."""
    with track_assumptions() as assumptions:
        for name in world.campaign_rules.RULINGS:
            world.rules.ruling(name)
    for empire in empires:
        one_per_design = {ship.design: (fleet, ship) for fleet, ship in empire.ships.values()}
        for fleet, ship in one_per_design.values():
            assumptions.update(world.berth(fleet, ship).design.evaluation.rests_on)
    return assumptions_data(assumptions)


def _systems(world: World, empire: str | None) -> list[dict[str, Any]]:
    systems = []
    for system in world.systems.values():
        if empire is None:
            seen = {key: getattr(system, key) for key in HIDDEN}
        else:
            seen = world.empires[empire].charts.get(system.name, {})
        systems.append({"name": system.name, "place": system.place, "star": system.star, **seen})
    return systems


def _fleet(world: World, fleet: CampaignFleet) -> dict[str, Any]:
    ships = [
        {"ship": ship.name, "class": ship.kind, **world.campaign_rules.describe(world, fleet, ship)}
        for ship in fleet.ships
    ]
    return {
        "empire": fleet.owner,
        "name": fleet.name,
        "place": fleet.place,
        "at": world.square_name(fleet.place),
        "course": fleet.course,
        "bound_for": [world.square_name(square) for square in fleet.course],
        "orders": fleet.duties | fleet.orders,
        "ships": ships,
    }


def _contacts(world: World, name: str) -> list[dict[str, Any]]:
    """The ships that an empire's sensors show, in an order that tells nothing more of them."""

    def what_is_seen(sighting: DetectedShip) -> tuple[Any, ...]:
        return sighting.place, sighting.owner, sighting.name, list(sighting.facts.items())

    sightings = world.campaign_rules.sightings(world, world.empires[name])
    return [
        {
            "place": sighting.place,
            "at": world.square_name(sighting.place),
            "empire": sighting.owner,
            "name": sighting.name,
            "facts": sighting.facts,
        }
        for sighting in sorted(sightings, key=what_is_seen)
    ]


def _balance(world: World, empire: Empire) -> dict[str, int]:
    return {currency: empire.balance(currency) for currency in world.campaign_rules.CURRENCIES}


def _money(world: World, empire: Empire) -> dict[str, Any]:
    """The ledger begins with the last year played."""
    recent = [payment for payment in empire.ledger if payment.year >= last_year(world)]
    return {"balance": _balance(world, empire), "ledger": [payment._asdict() for payment in recent]}


def _books(world: World, empire: Empire) -> dict[str, Any]:
    """An empire's accounts and record."""
    rules = world.campaign_rules
    others = [other for other in world.empires.values() if other is not empire]
    return {
        "empire": empire.name,
        **_money(world, empire),
        "income": {currency: amount for currency, amount in empire.income.items() if amount},
        "ashore": empire.ashore,
        "queue": [order._asdict() for order in empire.queue],
        "classes": [_class(world, empire, name) for name in empire.classes],
        "stances": {other.name: _stances(world, empire, other) for other in others},
        "record": rules.RECORD.write(rules.RECORD.read(empire.record)),
    }


def _class(world: World, empire: Empire, name: str) -> dict[str, Any]:
    design = world.as_built(empire, name)
    return {"name": name, "price": design.price, "legal": design.evaluation.legal}


def _stances(world: World, empire: Empire, other: Empire) -> dict[str, str]:
    return {
        "now": world.stance(empire.name, other.name),
        "yours": empire.stances.get(other.name, NEUTRAL),
        "theirs": other.stances.get(empire.name, NEUTRAL),
    }
