"""The record sheet, laid out as the source's is, in two columns that fit a forum post."""

import itertools
import textwrap
from collections.abc import Sequence

from starkeel.kit import (
    Design,
    Document,
    Drawing,
    Fleet,
    Grid,
    Paragraph,
    format_value,
    track_assumptions,
)
from starkeel.rulesets.guide.battle import condition
from starkeel.rulesets.guide.battle.rolls import own_defense_throw, weapon_throw
from starkeel.rulesets.guide.battle.setup.muster import launch, pieces
from starkeel.rulesets.guide.battle.setup.placement import MOST_LISTED
from starkeel.rulesets.guide.battle.state import Module, Ship
from starkeel.rulesets.guide.catalog import SLOTS, Role, Slot
from starkeel.rulesets.guide.design.empire import TECHS, describe_tech, requirements
from starkeel.rulesets.guide.design.parts import fitted_parts, in_role
from starkeel.rulesets.guide.text.story import formula
from starkeel.rulesets.guide.text.view import fighter_state, tally

COLUMN = 21
WIDTH = 2 * COLUMN
HULL_MARKS = {"3/4": 3, "1/2": 2, "1/4": 1}  # in quarters
# By Slot
HEADINGS = (
    "Life Support",
    "FTL",
    "WEAPONS SYSTEMS",
    "DEFENSE SYSTEMS",
    "Sensors",
    "Cargo",
    "Miscellaneous",
)
EFFECTS = {
    "crew_room": "{} crew",
    "years": "+{} yrs",
    "speed": "{}c",
    "halts": "halts FTL {}",
    "field": "within {}ly",
    "far_rating": "rating {}",
    "scan_range": "{}ly",
    "attack_bonus": "+{} attack",
    "defense_bonus": "+{} defense",
    "vs_cloak": "+{} vs cloak",
    "stealth": "stealth {}",
    "passengers": "{} pass.",
    "cargo": "{} cargo",
    "capture_size": "carries size {}",
    "crew_saved": "-{} crew",
    "cloak": "cloaks at {}",
    "repair_hull": "+{} HP",
    "repair_levels": "{} levels/turn",
    "resupplies": "resupplies {}",
    "decoy": "{}% miss",
    "defense_d6": "+{}d6 defense",
    "damage_d6": "+{}d6 attack",
    "double_attack": "two weapons",
    "fighters": "{} fighters",
    "ram": "-{} from ramming",
    "fleet_defense": "+{} to the fleet",
    "phalanx": "+{} for each other",
}


def sheet(design: Design, ship: Ship | None) -> Document:
    """The sheet of a ship in battle or, with none given, of a new one."""
    if ship is None and pieces(design) > MOST_LISTED:
        rows = [[line.title, format_value(line.copies)] for line in fitted_parts(design)]
        return [Grid(["Part", "Count"], rows), tech_needed(design)]
    if ship is None:
        with track_assumptions():
            ship = launch(Fleet.of(design).berths[0])
    drawing = "\n".join(line.rstrip() for line in sheet_lines(design, ship))
    return [Drawing(drawing), tech_needed(design)]


def public_sheet(design: Design) -> Document:
    """What a net sensor rating of 0 shows."""
    note = Paragraph("Anything more takes a net sensor rating above 0.", "quiet")
    return [Grid([], [["Size", format_value(design.evaluation["size"])]]), note]


def tech_needed(design: Design) -> Paragraph:
    needs = [requirements(design.rules, line.part, line.type) for line in fitted_parts(design)]
    levels = {key: max((each.get(key, 0) for each in needs), default=0) for key in TECHS}
    words = describe_tech({key: level for key, level in levels.items() if level})
    return Paragraph(f"Tech needed: {words or 'none'}.")


def sheet_lines(design: Design, ship: Ship) -> list[str]:
    # The heading
    marks = "  ".join(
        f"{label}: {condition.hull_mark(ship, quarters)}" for label, quarters in HULL_MARKS.items()
    )
    cores = " ".join(boxes(module) for module in ship.modules if module.fitting.role == Role.CORE)
    hull = f"HP: {ship.hull}/{ship.full_hull}  DT: {ship.threshold}"
    lines = [
        *rule_lines([ship.name or design.name]),
        *rule_lines([design.name, design["role"]]),
        f"Supply Remaining: {ship.supply} Yrs.",
        *wrap(f"Core: {cores or 'none'}  {hull}", WIDTH, ""),
        marks,
    ]

    # The two columns
    slots = [slot_lines(design, ship, slot) for slot in Slot]
    lines += side_by_side(slots[Slot.LIFE_SUPPORT], slots[Slot.FTL])
    lines += side_by_side(slots[Slot.SENSOR], slots[Slot.CARGO])
    lines += side_by_side(slots[Slot.MISC], crew_lines(ship))
    lines += side_by_side(slots[Slot.WEAPON], slots[Slot.DEFENSE])
    lines += side_by_side(capacity_lines(ship), travel_and_cost_lines(design, ship))

    # What takes no slot
    sims = ", ".join(line.label for line in in_role(fitted_parts(design), Role.SIM))
    if sims:
        lines += wrap(f"SIMs: {sims}", WIDTH, "")
    if ship.fighters:
        lines += wrap(f"Fighters: {tally(map(fighter_state, ship.fighters))}", WIDTH, "")
    lines.append("O sound, X damaged--".rjust(WIDTH, "-"))
    return lines


def rule_lines(names: Sequence[str]) -> list[str]:
    text = "--" + "--".join(f"({' '.join(name.split())})" for name in names if name)
    return [line.ljust(WIDTH, "-") for line in textwrap.wrap(text, WIDTH)]


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Set two columns next to each other, after a blank line."""
    lines = [""]
    for one, other in itertools.zip_longest(in_a_column(left), in_a_column(right), fillvalue=""):
        lines.append(one.ljust(COLUMN - 1) + " " + other)
    return lines


def in_a_column(lines: Sequence[str]) -> list[str]:
    fitted = []
    for line in lines:
        fitted += wrap(line, indent="")
    return fitted


def wrap(text: str, width: int = COLUMN - 1, indent: str = "  ") -> list[str]:
    return textwrap.wrap(text, width, initial_indent=indent, subsequent_indent="  ")


def boxes(module: Module) -> str:
    return "X" * module.damage + "O" * module.sound


def slot_lines(design: Design, ship: Ship, slot: Slot) -> list[str]:
    stat = design.evaluation.stats[f"{SLOTS[slot]}_slots"]
    lines = [f"{HEADINGS[slot]} {stat.value}/{stat.room}"]
    for module in ship.modules:
        if module.fitting.slot == slot and module.fitting.role != Role.CORE:
            lines.append(f"{module.fitting.label}: {boxes(module)}")
            for text in [module.fitting.part, *effects(ship, module)]:
                lines += wrap(text)
    return lines


def effects(ship: Ship, module: Module) -> list[str]:
    """Say what a module gives at present."""
    output = module.output
    if not output.working:
        return ["DISABLED for the Core" if module.sound > 0 else "DISABLED"]
    lines = []
    if module in ship.weapons:
        lines.append(f"Attk: {formula(weapon_throw(ship, module, 0, 0))}")
    if module in ship.defenses:
        lines.append(f"Defense: {formula(own_defense_throw(ship, output, 0, 0, 0))}")
    if module.fitting.type:
        lines.append(f"Type: {module.fitting.type}")
    figures = {key: getattr(output, key) for key in EFFECTS}
    lines.append(", ".join(EFFECTS[key].format(value) for key, value in figures.items() if value))
    return lines


def crew_lines(ship: Ship) -> list[str]:
    room = condition.crew_room(ship)
    crew = f"CREW: {ship.crew}/{room}"
    if ship.helpless:
        crew += " CANNOT ACT"
    elif ship.undercrewed:
        crew += " UNDERCREWED"
    return [crew, f"Max: {room}", f"Min: {ship.min_crew}", f"Skeleton: {ship.skeleton_crew}"]


def capacity_lines(ship: Ship) -> list[str]:
    lines = []
    for title, load in (("PASSENGER", "passengers"), ("CARGO", "cargo")):
        room = condition.module_total(ship, load)
        lines.append(f"{title} CAP. {condition.aboard(ship, load)}/{room}")
    return [*lines, f"Sensors: {ship.sensors}", f"Stealth: {ship.stealth}"]


def travel_and_cost_lines(design: Design, ship: Ship) -> list[str]:
    stats = design.evaluation
    return [
        f"Speed: {condition.module_best(ship, 'speed')}c",
        f"Range: {condition.range_years(ship)}yrs",
        f"Scan R.: {condition.module_best(ship, 'scan_range')}ly",
        f"Size: {stats['size']}",
        f"Cost: {stats['cost']}",
        f"Upkeep: {stats['upkeep']}",
    ]
