"""The record sheet: parts, weapons, and a card for each station."""

from starkeel.kit import (
    Block,
    Design,
    Document,
    Fleet,
    Grid,
    Heading,
    as_words,
    condition_section,
    count_of,
    format_value,
    with_count,
)
from starkeel.rulesets.starships.actions import ACTIONS_AT, Action, Station
from starkeel.rulesets.starships.battle.rules.checks import has_control, pilot_bonus, skill_terms
from starkeel.rulesets.starships.battle.rules.gunnery import attack_terms
from starkeel.rulesets.starships.battle.scales import POINT_BLANK
from starkeel.rulesets.starships.battle.setup.launch import launch
from starkeel.rulesets.starships.battle.setup.muster import muster
from starkeel.rulesets.starships.battle.setup.tables import action_rows
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import ActionRow, Skill
from starkeel.rulesets.starships.design.crew import TITLES, roster
from starkeel.rulesets.starships.design.parts import fitted_parts, weapons_of
from starkeel.rulesets.starships.design.prices import cost_and_tons
from starkeel.rulesets.starships.design.stats import size_of
from starkeel.rulesets.starships.orders.form import actions_open_to, describe_stations
from starkeel.rulesets.starships.text.view import private_facts, scanned_facts

CARD_COLUMNS = ["Action", "Takes", "Bonus", "DC", "Effect"]


def sheet(design: Design, ship: Ship | None) -> Document:
    # Bonuses come from a sample ship, at top speed and before range.
    sample = launch(Fleet.of(design).berths[0], sample=True)
    battle = muster(design.rules, (sample,))
    sample.ranges[0] = POINT_BLANK

    weapons = [weapon_row(battle, sample, mount) for mount in sample.mounts]
    blocks: list[Block] = [
        Grid([], particulars(design)),
        parts_grid(design),
        Grid(["Weapon", "Mount", "Damage", "Attack"], weapons),
    ]
    if sample.mounts:
        blocks.append(range_grid(sample))

    rows = action_rows(design.rules)
    for member, post in zip(sample.crew, roster(design), strict=True):
        actions = actions_open_to(sample, member)
        card = [card_row(battle, sample, member, action, rows[action]) for action in actions]
        blocks.append(Heading(card_title(member, post.people), 3))
        blocks.append(Grid(CARD_COLUMNS, card))

    if ship is not None:
        blocks += condition_section(scanned_facts(ship) | private_facts(battle, ship))
    return blocks


def public_sheet(design: Design) -> Document:
    """What anyone sees: its size, and the weapons that are not concealed."""
    stats = design.evaluation
    blocks: list[Block] = [Grid([], [["Size", stats["size"]], ["Class", stats["ship_class"]]])]
    weapons = [
        [fitted.name, fitted.options["mount"], format_value(fitted.copies)]
        for fitted in weapons_of(design)
        if not fitted.options["concealed"]
    ]
    if weapons:
        blocks.append(Grid(["Weapon", "Mount", "Count"], weapons))
    return blocks


def particulars(design: Design) -> list[list[str]]:
    """The designer's own choices, which are not among the stats."""
    weeks = count_of(design["weeks"], "week")
    return [
        ["Speed", f"{count_of(design['speed'], 'space')} a round"],
        ["Maneuverability", f"{design['maneuverability']:+}"],
        ["Life support", f"{format_value(design['people'])} aboard, for {weeks}"],
        ["Crew quality", design["crew_quality"]],
    ]


def parts_grid(design: Design) -> Grid:
    rows = []
    if design["speed"]:
        rows.append(
            ["Engines", "", engine_share(design, "cost"), engine_share(design, "tons_used")]
        )
    size = size_of(design)
    for fitted in fitted_parts(design):
        cost, tons = cost_and_tons(design, fitted, size)
        totals = (fitted.copies, fitted.copies * cost, fitted.copies * tons)
        rows.append([fitted.title, *map(format_value, totals)])
    return Grid(["Part", "Count", "Cost", "Tons"], rows)


def engine_share(design: Design, stat: str) -> str:
    terms = design.evaluation.stats[stat].terms
    return format_value(sum(amount for amount, label in terms if label == "engines"))


def range_grid(ship: Ship) -> Grid:
    bands = [band for band in ship.build.bands if band.fires]
    names = [band.name.capitalize() for band in bands]
    modifiers = ["limited" if band.limited else f"{band.modifier:+}" for band in bands]
    return Grid(["Range", *names], [["Attack", *modifiers]])


def attack_bonus(battle: Battle, ship: Ship, member: CrewMember, mount: Mount, weapons: int) -> int:
    terms = attack_terms(battle, ship, member, mount, weapons, ship)
    return sum(terms._replace(range=0, surprise=0))


def weapon_row(battle: Battle, ship: Ship, mount: Mount) -> list[str]:
    weapon = mount.weapon
    damage = str(weapon.damage)
    if weapon.multiplier > 1:
        damage += f" × {weapon.multiplier}"

    gunner = ship.pilot
    if not weapon.front:
        gunner = next(member for member in ship.crew if mount in member.mounts)
    bonus = f"{attack_bonus(battle, ship, gunner, mount, 1):+}"
    if weapon.linked > 1:
        linked_bonus = attack_bonus(battle, ship, gunner, mount, weapon.linked)
        bonus += f", or {linked_bonus:+} with all {weapon.linked}"
    return [weapon.name, weapon.notes[0], damage, bonus]


def card_title(member: CrewMember, people: int) -> str:
    """A person's name, and their stations unless the name says them."""
    title = with_count(people, member.name)
    if member.name == TITLES.get(member.stations):
        return title
    return f"{title}: {describe_stations(member)}"


def card_row(
    battle: Battle, ship: Ship, member: CrewMember, action: Action, row: ActionRow
) -> list[str]:
    return [
        as_words(action.name).capitalize(),
        as_words(row.takes.name),
        card_bonus(battle, ship, member, action, row.skill),
        str(row.dc or ""),
        row.about.replace("the effect", str(row.effect)),
    ]


def card_bonus(
    battle: Battle, ship: Ship, member: CrewMember, action: Action, skill: Skill | None
) -> str:
    if action == Action.COORDINATE_ATTACK:
        return f"{member.skills[Skill.GUNNERY]:+}"
    if skill is None:
        return ""
    if skill == Skill.GUNNERY:
        return gunnery_bonuses(battle, ship, member, action)
    if action in ACTIONS_AT[Station.PILOT]:
        return f"{pilot_bonus(battle, ship):+}" if has_control(battle, ship) else ""
    return f"{sum(skill_terms(battle, ship, member, action)):+}"


def gunnery_bonuses(battle: Battle, ship: Ship, member: CrewMember, action: Action) -> str:
    """The bonus with the weapons that the action can fire, such as "+2" or "+2 to +5"."""
    bonuses = []
    mounts = ship.front_mounts if action == Action.FIRE_FORWARD else ship.mounts
    for mount in mounts:
        if action != Action.LINKED_ATTACK:
            bonuses.append(attack_bonus(battle, ship, member, mount, 1))
        elif mount.weapon.linked > 1:
            bonuses.append(attack_bonus(battle, ship, member, mount, mount.weapon.linked))
    if not bonuses:
        return ""
    if min(bonuses) == max(bonuses):
        return f"{bonuses[0]:+}"
    return f"{min(bonuses):+} to {max(bonuses):+}"
