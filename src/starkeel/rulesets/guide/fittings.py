"""From the catalogue's rows to modules and fighters, and what each module gives at every degree of
damage.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.kit import Dice, Rules, limits, match_name, track_assumptions
from starkeel.rulesets.guide.catalog import DefenseType, Part, Role, Types, WeaponType
from starkeel.rulesets.guide.design import Fitted, has_several_minds, working_as
from starkeel.rulesets.guide.specs import DISABLED, Craft, Fitting, Output

LABELS = ("Life", "FTL", "Weapon", "Defense", "Sense", "Cargo", "Misc")  # by Slot
COLUMNS = [field.name for field in dataclasses.fields(Output) if hasattr(Part, field.name)]
AIDS = (
    *(
        "vs_cloak",
        "attack_bonus",
        "defense_bonus",
        "damage_d6",
        "defense_d6",
        "double_attack",
        "fleet_defense",
    ),
    *("phalanx", "fighters", "ram", "cloak", "decoy", "repair_hull"),
)
PASSIVE = ("charge", "rating", "stealth", "threshold", *AIDS)
SHRINKING = [key for key in COLUMNS if type(getattr(Part, key)) is int and key != "crew"]
MOST_TYPES = 60


def labelled(parts: Sequence[Fitted]) -> Iterator[tuple[str, Fitted]]:
    """Each module with its line on the record sheet, the Core first."""
    seen = dict.fromkeys(("Core", *LABELS), 0)
    for line in sorted(parts, key=lambda line: line.part.role != Role.CORE):
        kind = "Core" if line.part.role == Role.CORE else LABELS[line.part.slot]
        for _ in range(line.copies * line.part.is_module):
            seen[kind] += 1
            yield kind if (kind, seen[kind]) == ("Core", 1) else f"{kind}{seen[kind]}", line


def fittings(rules: Rules, parts: Sequence[Fitted]) -> list[Fitting]:
    found = []
    several = has_several_minds(parts)
    with track_assumptions():
        for label, line in labelled(parts):
            halved = several and line.part.role == Role.AI
            key = "fitting", label, line.title, halved
            found.append(rules.memo.recall(key, _fitting, rules, label, line, halved))
    return found


def _fitting(rules: Rules, label: str, line: Fitted, halved: bool) -> Fitting:
    part = line.part
    (strong, weak) = matchups(rules, line)
    defense = line.type if part.types == Types.DEFENSE else part.counts_as
    types: dict[str, Any] = {
        "strong": strong,
        "weak": weak,
        "defense_type": bits(rules, [defense] if defense else []),
    }
    outputs = [output(rules, part, points, halved=halved) for points in range(part.level)]
    stocks = [stock_of(part, each) for each in (DISABLED, *outputs)]
    outputs = [
        dataclasses.replace(each, stock=stocks.index(stock_of(part, each)), **types)
        for each in outputs
    ]
    # Like ones, as of a Core, are packed only once
    outputs = [outputs[outputs.index(each)] for each in outputs]
    return Fitting(
        part=part.name,
        type=line.type or defense,
        name=line.title,
        label=label,
        role=part.role,
        slot=part.slot,
        level=part.level,
        passive=part.role == Role.AI
        or any(getattr(each, key) != getattr(DISABLED, key) for each in outputs for key in PASSIVE),
        anti_fighter=part.anti_fighter,
        organic=part.types == Types.WEAPON and rules.row(WeaponType, line.type).organic,
        rams=part.ram > 0,
        fighters_lost=damage_effect(part).get("fighters_aboard", 0),
        attacks=part.attack is not None,
        defends=part.defense is not None and part.attack is None,
        outputs=(*outputs, DISABLED),
    )


def stock_of(part: Part, given: Output) -> list[int]:
    """All that `take_stock` reads. Even a Ram that stops no damage is one to ram with."""
    return [
        given.working and (part.ram > 0 or part.attack is not None),
        *(getattr(given, key) for key in PASSIVE),
    ]


def bits(rules: Rules, names: Sequence[str], *, with_likes: bool = False) -> int:
    """Some types of defense, as a bit for each."""
    known = rules.names(DefenseType)
    limits.at_most(MOST_TYPES, len(known), "types of defense")
    meant = {match_name(name, known, "type of defense") for name in names}
    meant |= {name for name in known if with_likes and rules.row(DefenseType, name).like in meant}
    return sum(1 << known.index(name) for name in meant)


def matchups(rules: Rules, line: Fitted) -> tuple[int, int]:
    """The defenses that it is strong against, and weak against."""
    if line.part.types != Types.WEAPON:
        return 0, 0
    kind = rules.row(WeaponType, line.type)
    return bits(rules, kind.strong_against, with_likes=True), bits(
        rules, kind.weak_against, with_likes=True
    )


def damage_effect(part: Part) -> dict[str, int]:
    known = [*SHRINKING, "attack_d6", "defense", "fighters_aboard"]
    return {
        match_name(key, known, f"damage effect of {part.name}:"): n
        for key, n in (part.damage_effect or {}).items()
    }


def output(rules: Rules, part: Part, points: int, *, halved: bool = False) -> Output:
    """What a module gives with fewer points of damage than would disable it."""
    effect = damage_effect(part)
    lower = points if not effect and rules.chose("unlisted_damage", "level_lower") else 0
    row = working_as(rules, part, part.level - lower, halved=halved)
    if row is None or (points and part.halts and rules.chose("damaged_interdictor", "off")):
        return Output(working=True)
    times = points if rules.chose("damage_effects", "per_point") else min(1, points)
    figures: dict[str, Any] = {
        key: value for key in COLUMNS if (value := getattr(row, key)) is not None
    }
    for key in effect.keys() & SHRINKING:
        figures[key] = max(0, figures[key] - effect[key] * times)
    if row.speed:
        figures.setdefault("charge", rules.ruling("drive_charge"))
    if row.role != Role.AI or rules.chose("ai_crew", "effect_only"):
        figures["crew"] = 0
    figures["far_rating"] = figures["rating"]
    figures["rating"] *= not row.far_only
    lost_d6 = min(limits.DICE, effect.get("attack_d6", 0) * times)
    wear = effect.get("defense", 0) * times
    dice = row.attack or row.defense or Dice()
    figures |= {"dice": dice.count, "sides": dice.sides, "plus": dice.plus - wear}
    worth = dice.lowest + dice.highest - 7 * lost_d6 - 2 * wear
    aids = any(figures[key] for key in AIDS)
    return Output(working=True, aids=aids, worth=worth, lost_d6=lost_d6, wear=wear, **figures)


def craft(rules: Rules, line: Fitted) -> Craft:
    with track_assumptions():
        return rules.memo.recall(("craft", line.title), _craft, rules, line)


def _craft(rules: Rules, line: Fitted) -> Craft:
    part = line.part
    (strong, weak) = matchups(rules, line)
    return Craft(
        name=line.name,
        title=line.title,
        kind=rules.names(Part).index(part.name) * 100 + part.level,
        attack=part.attack or Dice(),
        strong=strong,
        weak=weak,
        vs_ships=part.vs_ships,
        vs_ships_d6=part.vs_ships_d6,
        kamikaze=part.kamikaze,
        armor=part.armor,
        hull=max(1, part.hull),
        cloak=part.cloak,
        jamming=part.jamming,
    )
