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
    as_words,
    format_value,
    join_words,
    track_assumptions,
)
from starkeel.rulesets.guide import condition
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.design import SLOTS, fitted, in_role
from starkeel.rulesets.guide.empire import TECHS, requirements
from starkeel.rulesets.guide.muster import launch, pieces
from starkeel.rulesets.guide.placement import MOST_LISTED
from starkeel.rulesets.guide.rolls import guard_throw, weapon_throw
from starkeel.rulesets.guide.state import Module, Ship
from starkeel.rulesets.guide.story import formula
from starkeel.rulesets.guide.view import tallied, wing_state

COLUMN = 32
WIDTH = 2 * COLUMN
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
    if ship is None and pieces(design) > MOST_LISTED:
        return [
            Grid(
                ["Part", "Count"],
                [[line.title, format_value(line.copies)] for line in fitted(design)],
            ),
            tech(design),
        ]
    if ship is None:
        with track_assumptions():
            ship = launch(Fleet.of(design).berths[0])
    return [Drawing("\n".join(line.rstrip() for line in record(design, ship))), tech(design)]


def public_sheet(design: Design) -> Document:
    """What a net sensor rating of 0 shows."""
    note = Paragraph("Anything more takes a net sensor rating above 0.", "quiet")
    return [Grid([], [["Size", format_value(design.evaluation["size"])]]), note]


def tech(design: Design) -> Paragraph:
    needs = [requirements(design.rules, line.part, line.type) for line in fitted(design)]
    levels = {key: max((each.get(key, 0) for each in needs), default=0) for key in TECHS}
    return Paragraph(
        f"Tech needed: {join_words(f'{as_words(key)} {n}' for key, n in levels.items() if n) or 'none'}."
    )


def record(design: Design, ship: Ship) -> list[str]:
    bays = [bay(design, ship, slot) for slot in Slot]
    marks = "  ".join(
        f"{label}: {condition.hull_mark(ship, q)}"
        for label, q in (("3/4", 3), ("1/2", 2), ("1/4", 1))
    )
    cores = " ".join(boxes(module) for module in ship.modules if module.fitting.role == Role.CORE)
    extras = {
        "SIMs": ", ".join(line.counted for line in in_role(fitted(design), Role.SIM)),
        "Fighters": tallied(map(wing_state, ship.fighters)) if ship.fighters else "",
    }
    return [
        ruled([ship.name or design.name], f"Supply Remaining: {ship.supply} Yrs."),
        ruled([design.name, design["role"]]),
        f"Core: {cores or 'none'}  HP: {ship.hull}/{ship.full_hull}  DT: {ship.threshold}  {marks}",
        *abreast(bays[Slot.LIFE_SUPPORT], bays[Slot.FTL]),
        *abreast(bays[Slot.SENSOR], bays[Slot.CARGO]),
        *abreast(bays[Slot.MISC], crew(ship)),
        *abreast(bays[Slot.WEAPON], bays[Slot.DEFENSE]),
        *abreast(*totals(design, ship)),
        *(
            line
            for key, text in extras.items()
            if text
            for line in wrapped(f"{key}: {text}", WIDTH, "")
        ),
        ruled([], "O sound, X damaged"),
    ]


def ruled(names: Sequence[str], note: str = "") -> str:
    start = "--" + "----".join(f"({' '.join(name.split())})" for name in names if name) + "--"
    return start.ljust(WIDTH - len(note) - 2, "-") + note + "--"


def abreast(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [
        "",
        *(
            one.ljust(COLUMN - 1) + " " + other
            for one, other in itertools.zip_longest(left, right, fillvalue="")
        ),
    ]


def wrapped(text: str, width: int = COLUMN - 1, indent: str = "  ") -> list[str]:
    return textwrap.wrap(text, width, initial_indent=indent, subsequent_indent="  ")


def boxes(module: Module) -> str:
    return "X" * module.damage + "O" * module.sound


def bay(design: Design, ship: Ship, slot: Slot) -> list[str]:
    gauge = design.evaluation.stats[f"{SLOTS[slot]}_slots"]
    lines = [f"{HEADINGS[slot]} {gauge.value}/{gauge.room}"]
    for module in ship.modules:
        if module.fitting.slot == slot and module.fitting.role != Role.CORE:
            lines += [f"{module.fitting.label}: {boxes(module)}", *wrapped(module.fitting.part)]
            lines += [line for text in effects(ship, module) for line in wrapped(text)]
    return lines


def effects(ship: Ship, module: Module) -> list[str]:
    now = module.now
    lines = []
    if not now.working:
        return ["DISABLED" + (" for the Core" if module.sound > 0 else "")]
    if module in ship.weapons:
        lines.append(f"Attk: {formula(weapon_throw(ship, module, 0, 0))}")
    if module in ship.defenses:
        lines.append(f"Defense: {formula(guard_throw(ship, now, 0, 0, 0))}")
    if module.fitting.type:
        lines.append(f"Type: {module.fitting.type}")
    return [
        *lines,
        ", ".join(
            words.format(getattr(now, key)) for key, words in EFFECTS.items() if getattr(now, key)
        ),
    ]


def crew(ship: Ship) -> list[str]:
    room = condition.crew_room(ship)
    state = " CANNOT ACT" if ship.helpless else (" UNDERCREWED" if ship.undercrewed else "")
    return [
        f"CREW: {ship.crew}/{room}{state}",
        f"Max: {room}",
        f"Min: {ship.min_crew}",
        f"Skeleton: {ship.skeleton_crew}",
    ]


def totals(design: Design, ship: Ship) -> tuple[list[str], list[str]]:
    stats = design.evaluation
    held = [
        f"{title} CAP. {condition.aboard(ship, load)}/{condition.total(ship, load)}"
        for title, load in (("PASSENGER", "passengers"), ("CARGO", "cargo"))
    ]
    return [*held, f"Sensors: {ship.sensors}  Stealth: {ship.stealth}"], [
        f"Speed: {condition.best(ship, 'speed')}c".ljust(15) + f" Size: {stats['size']}",
        f"Range: {condition.range_years(ship)}yrs".ljust(15) + f" Cost: {stats['cost']}",
        f"Scan R.: {condition.best(ship, 'scan_range')}ly".ljust(15)
        + f" Upkeep: {stats['upkeep']}",
    ]
