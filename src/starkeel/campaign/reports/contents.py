"""What an empire is told each year, and what the referee sees, as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from starkeel.campaign.state.knowledge import HIDDEN, known_world, last_year
from starkeel.campaign.turns.battles import Account
from starkeel.campaign.turns.years import forecast, grouped
from starkeel.core.assumptions import track_assumptions
from starkeel.core.campaign.world import NEUTRAL, CampaignBattle, Empire, World
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of, join_words, match_name
from starkeel.reports.assumptions import assumptions_data

if TYPE_CHECKING:
    from starkeel.campaign.campaign import Campaign


def report_data(
    title: str,
    world: World,
    empire: str | None,
    given: Mapping[str, Values],
    accounts: Sequence[Account],
) -> dict[str, Any]:
    """For one empire, from what it knows and what its sensors show; or, with none, for the
    referee.
    """
    name = None if empire is None else match_name(empire, world.empires, "empire")
    known = world if name is None else known_world(world, name)
    shown = list(known.empires.values()) if name is None else [known.empires[name]]
    viewer = "" if name is None else world.empires[name].key
    data = {
        "title": title,
        "rules": world.rules.ruleset.id,
        "rests_on": _rests_on(known, shown),
        "year": last_year(world),
        "empire": name,
        "empires": list(world.empires),
        "news": news(known),
        "systems": _systems(known, name),
        "fleets": [fleet for each in shown for fleet in _fleets(known, each)],
        "contacts": [] if name is None else _contacts(world, name),
        "books": [_books(known, each) for each in shown],
        "battles": [
            {"title": account["title"], "lines": account["lines"][viewer]}
            for account in accounts
            if viewer in account["lines"]
        ],
    }
    if name is None:
        return data | {"waiting": waiting(world)}
    return data | {
        "forecast": {"year": world.year, **forecast(world, name, given.get(name, {}))._asdict()}
    }


def news(world: World) -> dict[str, list[str]]:
    told: dict[str, list[tuple[str, str]]] = {name: [] for name in world.empires}
    for notice in world.news:
        told[notice.empire].append((notice.subject, notice.text))
    return {name: grouped(sayings) for name, sayings in told.items() if sayings}


def waiting(world: World) -> list[dict[str, Any]]:
    """The battles of a year that has paused, for the referee alone."""
    return [
        {
            "number": number,
            "at": world.square_name(clash.place),
            "sides": join_words(_party(clash, name) for name in clash.ships),
            "state": "settled"
            if clash.settled
            else "handed out"
            if clash.handed_out
            else "waiting",
            "game": clash.game,
        }
        for number, clash in enumerate(world.clashes, 1)
    ]


def _party(clash: CampaignBattle, name: str) -> str:
    alias = f", playing as {clash.aliases[name]}" if name in clash.aliases else ""
    return f"{name} ({count_of(len(clash.ships[name]), 'ship')}{alias})"


def turn_data(campaign: "Campaign", world: World, *, preview: bool) -> dict[str, Any]:
    """What has just happened, for the referee. A preview also has the warnings that each empire
    gets.
    """
    data = {
        "title": campaign.title,
        "year": last_year(world),
        "news": news(world),
        "waiting": waiting(world),
    }
    data |= {"rules": world.rules.ruleset.id, "rests_on": _rests_on(world, world.empires.values())}
    if preview:
        given = campaign.given(before := campaign.world())
        data["warnings"] = {
            name: forecast(before, name, given.get(name, {})).warnings for name in before.empires
        }
    return data


def not_exported(campaign: "Campaign") -> str:
    """What a campaign that began from this one's sheets would lack."""
    world = campaign.world()
    lost = {
        "the house rules": campaign.rules.house,
        f"the orders sent for year {world.year}": campaign.given(world) and not world.moved,
        f"the battles of year {world.year} (its moves would be made again)": world.moved,
        "the passengers who wait ashore": any(empire.ashore for empire in world.empires.values()),
        "what empires remember of systems out of sight": True,
        "earlier reports": True,
        "the log": True,
    }
    listed = join_words(what for what, held in lost.items() if held)
    return f"The sheets leave out {listed}. To keep everything, copy the campaign's file."


def _rests_on(world: World, empires: Iterable[Empire]) -> list[dict[str, str]]:
    """Only these empires' own ships count, so that the line tells of no other's parts."""
    with track_assumptions() as found:
        for name in world.campaign_rules.RULINGS:
            world.rules.ruling(name)
    one_of_each = {
        (e.name, ship.design): (fleet, ship) for e in empires for fleet, ship in e.ships.values()
    }
    for fleet, ship in one_of_each.values():
        found.update(world.berth(fleet, ship).design.evaluation.rests_on)
    return assumptions_data(found)


def history(campaign: "Campaign") -> list[dict[str, Any]]:
    in_force = {entry.number for entry in campaign.log.in_force()}
    return [
        {"year": entry["year"], "what": entry["text"], "reason": entry.data.get("reason", "")}
        | {"state": "" if entry.number in in_force or entry.kind == "undo" else "undone"}
        for entry in campaign.log
    ]


def _systems(world: World, name: str | None) -> list[dict[str, Any]]:
    return [
        {"name": system.name, "place": system.place, "star": system.star}
        | (
            world.empires[name].charts.get(system.name, {})
            if name
            else {key: vars(system)[key] for key in HIDDEN}
        )
        for system in world.systems.values()
    ]


def _fleets(world: World, empire: Empire) -> Iterable[dict[str, Any]]:
    for fleet in empire.fleets:
        yield {
            "empire": empire.name,
            "name": fleet.name,
            "place": fleet.place,
            "at": world.square_name(fleet.place),
            "course": fleet.course,
            "bound_for": [world.square_name(place) for place in fleet.course],
            "orders": fleet.duties | fleet.orders,
            "ships": [
                {"ship": s.name, "class": s.kind, **world.campaign_rules.describe(world, fleet, s)}
                for s in fleet.ships
            ],
        }


def _contacts(world: World, name: str) -> list[dict[str, Any]]:
    """In an order that tells nothing more of them."""
    seen = sorted(
        world.campaign_rules.sightings(world, world.empires[name]),
        key=lambda s: (*s[:3], list(s.facts.items())),
    )
    return [
        {
            "place": s.place,
            "at": world.square_name(s.place),
            "empire": s.owner,
            "name": s.name,
            "facts": s.facts,
        }
        for s in seen
    ]


def _books(world: World, empire: Empire) -> dict[str, Any]:
    """The ledger's lines are those of the last year played and since."""
    others = [name for name in world.empires if name != empire.name]
    record = world.campaign_rules.RECORD
    classes = {kind: world.as_built(empire, kind) for kind in empire.classes}
    return {
        "empire": empire.name,
        "balance": {
            currency: empire.balance(currency) for currency in world.campaign_rules.CURRENCIES
        },
        "income": {currency: amount for currency, amount in empire.income.items() if amount},
        "ledger": [
            payment._asdict() for payment in empire.ledger if payment.year >= last_year(world)
        ],
        "ashore": empire.ashore,
        "queue": [keel._asdict() for keel in empire.queue],
        "classes": [
            {"name": k, "price": design.price, "legal": design.evaluation.legal}
            for k, design in classes.items()
        ],
        "stances": {
            name: {
                "now": world.stance(empire.name, name),
                "yours": empire.stances.get(name, NEUTRAL),
            }
            | {"theirs": world.empires[name].stances.get(empire.name, NEUTRAL)}
            for name in others
        },
        "record": record.write(record.read(empire.record)),
    }
