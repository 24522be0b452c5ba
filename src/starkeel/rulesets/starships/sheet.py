"""The record sheet: weapons, parts, and a card for each station."""

from starkeel.kit import (
    Block,
    Design,
    Document,
    Fleet,
    Grid,
    Heading,
    Number,
    as_words,
    condition_section,
    count_of,
    format_value,
    with_count,
)
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import Duty, Kind, Skill
from starkeel.rulesets.starships.checks import has_control, pilot_bonus, skill_terms
from starkeel.rulesets.starships.crew import TITLES, roster
from starkeel.rulesets.starships.design import cost_and_tons, fitted, of_kind, size_of
from starkeel.rulesets.starships.gunnery import attack_terms
from starkeel.rulesets.starships.muster import launch, muster
from starkeel.rulesets.starships.orders import actions_of, stations_held
from starkeel.rulesets.starships.state import POINT_BLANK, Battle, Member, Mount, Ship
from starkeel.rulesets.starships.tables import duties
from starkeel.rulesets.starships.view import inside, scanned

CARD_COLUMNS = ["Action", "Takes", "Bonus", "DC", "Effect"]


def sheet(design: Design, ship: Ship | None) -> Document:
    """Bonuses are at top speed, before range."""
    sample = launch(Fleet.of(design).berths[0], sample=True)
    battle = muster(design.rules, (sample,))
    size = size_of(design)
    sample.ranges[0] = POINT_BLANK
    engines = [format_value(_for_engines(design, stat)) for stat in ("cost", "tons_used")]
    parts = [
        [
            line.title,
            *(
                format_value(line.copies * amount)
                for amount in (1, *cost_and_tons(design, line, size))
            ),
        ]
        for line in fitted(design)
    ]
    ranges = [band for band in sample.build.bands if band.fires]
    blocks: list[Block] = [
        Grid([], particulars(design)),
        Grid(
            ["Part", "Count", "Cost", "Tons"],
            [["Engines", "", *engines], *parts] if design["speed"] else parts,
        ),
        Grid(
            ["Weapon", "Mount", "Damage", "Attack"],
            [weapon_line(battle, sample, mount) for mount in sample.mounts],
        ),
    ]
    if sample.mounts:
        modifiers = ["limited" if band.limited else f"{band.modifier:+}" for band in ranges]
        blocks.append(
            Grid(["Range", *(band.name.capitalize() for band in ranges)], [["Attack", *modifiers]])
        )
    rows = duties(design.rules)
    for person, post in zip(sample.crew, roster(design), strict=True):
        card = [
            action_line(battle, sample, person, action, rows[action])
            for action in actions_of(sample, person)
        ]
        blocks += [Heading(card_title(person, post.people), 3), Grid(CARD_COLUMNS, card)]
    if ship is not None:
        blocks += condition_section(scanned(ship) | inside(battle, ship))
    return blocks


def _for_engines(design: Design, stat: str) -> Number:
    return sum(amount for amount, why in design.evaluation.stats[stat].terms if why == "engines")


def particulars(design: Design) -> list[list[str]]:
    """The designer's own choices, which are not among the stats."""
    return [
        ["Speed", f"{count_of(design['speed'], 'space')} a round"],
        ["Maneuverability", f"{design['maneuverability']:+}"],
        [
            "Life support",
            f"{format_value(design['people'])} aboard, for {count_of(design['weeks'], 'week')}",
        ],
        ["Crew quality", design["crew_quality"]],
    ]


def public_sheet(design: Design) -> Document:
    """What anyone sees: its size, and the weapons that are not concealed."""
    stats = design.evaluation
    seen = [line for line in of_kind(fitted(design), Kind.WEAPON) if not line.options["concealed"]]
    weapons = [[line.name, line.options["mount"], format_value(line.copies)] for line in seen]
    facts = [["Size", stats["size"]], ["Class", stats["ship_class"]]]
    return [Grid([], facts), *([Grid(["Weapon", "Mount", "Count"], weapons)] if weapons else [])]


def card_title(person: Member, people: int) -> str:
    """With the person's stations, unless the name says them."""
    title = with_count(people, person.name)
    return (
        title if person.name == TITLES.get(person.stations) else f"{title}: {stations_held(person)}"
    )


def attack_bonus(battle: Battle, ship: Ship, person: Member, mount: Mount, weapons: int) -> int:
    return sum(
        attack_terms(battle, ship, person, mount, weapons, ship)._replace(range=0, surprise=0)
    )


def weapon_line(battle: Battle, ship: Ship, mount: Mount) -> list[str]:
    weapon = mount.weapon
    person = (
        ship.pilot if weapon.front else next(each for each in ship.crew if mount in each.mounts)
    )
    bonus = f"{attack_bonus(battle, ship, person, mount, 1):+}"
    if weapon.linked > 1:
        bonus += f", or {attack_bonus(battle, ship, person, mount, weapon.linked):+} with all {weapon.linked}"
    return [
        weapon.name,
        weapon.notes[0],
        f"{weapon.damage}" + (f" × {weapon.multiplier}" if weapon.multiplier > 1 else ""),
        bonus,
    ]


def action_line(
    battle: Battle, ship: Ship, person: Member, action: Action, duty: Duty
) -> list[str]:
    bonus = ""
    if action == Action.COORDINATE_ATTACK:
        bonus = f"{person.skills[Skill.GUNNERY]:+}"
    elif duty.skill == Skill.GUNNERY:
        linked = action == Action.LINKED_ATTACK
        mounts = (
            ship.front
            if action == Action.FIRE_FORWARD
            else [m for m in ship.mounts if m.weapon.linked > linked]
        )
        bonuses = {
            attack_bonus(battle, ship, person, m, m.weapon.linked if linked else 1) for m in mounts
        }
        bonus = (
            " to ".join(f"{each:+}" for each in sorted({min(bonuses), max(bonuses)}))
            if bonuses
            else ""
        )
    elif action <= Action.STRAFE and not has_control(battle, ship):
        bonus = ""
    elif duty.skill is not None:
        total = (
            pilot_bonus(battle, ship)
            if action <= Action.STRAFE
            else sum(skill_terms(battle, ship, person, action))
        )
        bonus = f"{total:+}"
    effect = duty.about.replace("the effect", str(duty.effect))
    return [
        as_words(action.name).capitalize(),
        as_words(duty.takes.name),
        bonus,
        str(duty.dc or ""),
        effect,
    ]
