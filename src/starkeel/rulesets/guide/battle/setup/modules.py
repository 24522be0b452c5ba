"""From the catalogue's rows to fighters, and to modules with what they give at each damage."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.kit import Dice, Rules, limits, match_name, track_assumptions
from starkeel.rulesets.guide.battle.specs import DISABLED, TWICE_A_D6, Craft, Fitting, Output
from starkeel.rulesets.guide.catalog import DefenseType, Part, Role, Types, WeaponType
from starkeel.rulesets.guide.design.parts import FittedPart, has_several_ais, row_at_level

LABELS = ("Life", "FTL", "Weapon", "Defense", "Sense", "Cargo", "Misc")  # by Slot
# The catalogue's columns that an Output has too, and those of them that damage can lower
COLUMNS = [field.name for field in dataclasses.fields(Output) if hasattr(Part, field.name)]
SHRINKING = [key for key in COLUMNS if type(getattr(Part, key)) is int and key != "crew"]
# The fields of an Output that `update_figures` reads
PASSIVE = (
    "charge",
    "rating",
    "stealth",
    "threshold",
    "vs_cloak",
    "attack_bonus",
    "defense_bonus",
    "damage_d6",
    "defense_d6",
    "double_attack",
    "fleet_defense",
    "phalanx",
    "fighters",
    "ram",
    "cloak",
    "decoy",
    "repair_hull",
)
MOST_TYPES = 60  # of defense, since each takes a bit of one word


def label_modules(parts: Sequence[FittedPart]) -> Iterator[tuple[str, FittedPart]]:
    """Yield each module with its line on the record sheet, the Core first."""
    counts: Counter[str] = Counter()
    modules = [line for line in parts if line.part.is_module]
    for line in sorted(modules, key=lambda line: line.part.role != Role.CORE):
        kind = "Core" if line.part.role == Role.CORE else LABELS[line.part.slot]
        for _ in range(line.copies):
            counts[kind] += 1
            label = f"{kind}{counts[kind]}"
            yield "Core" if label == "Core1" else label, line


def fittings(rules: Rules, parts: Sequence[FittedPart]) -> list[Fitting]:
    """What each of a design's modules is, in the order of `label_modules`."""
    found = []
    several_ais = has_several_ais(parts)
    with track_assumptions():
        for label, line in label_modules(parts):
            halved = several_ais and line.part.role == Role.AI
            key = ("fitting", label, line.title, halved)
            found.append(rules.memo.recall(key, _fitting, rules, label, line, halved))
    return found


def _fitting(rules: Rules, label: str, line: FittedPart, halved: bool) -> Fitting:
    part = line.part
    defense_type = line.type if part.types == Types.DEFENSE else part.counts_as
    outputs = _outputs(rules, line, defense_type, halved)
    is_passive = any(_passive_figures(each) != _passive_figures(DISABLED) for each in outputs)
    return Fitting(
        part=part.name,
        type=line.type or defense_type,
        name=line.title,
        label=label,
        role=part.role,
        slot=part.slot,
        level=part.level,
        passive=is_passive or part.role == Role.AI,
        anti_fighter=part.anti_fighter,
        organic=part.types == Types.WEAPON and rules.row(WeaponType, line.type).organic,
        rams=part.ram > 0,
        fighters_lost=damage_effect(part).get("fighters_aboard", 0),
        attacks=part.attack is not None,
        defends=part.defense is not None and part.attack is None,
        outputs=(*outputs, DISABLED),
    )


def _outputs(rules: Rules, line: FittedPart, defense_type: str, halved: bool) -> list[Output]:
    """What a module gives with each amount of damage that leaves it working."""
    part = line.part
    strong, weak = matchups(rules, line)
    own_bit = type_bits(rules, [defense_type] if defense_type else [])
    # Even a Ram that stops no damage is one to ram with
    is_weapon = part.ram > 0 or part.attack is not None
    figures = [(False, _passive_figures(DISABLED))]
    outputs: list[Output] = []
    for points in range(part.level):
        output = output_at(rules, part, points, halved=halved)
        figures.append((is_weapon, _passive_figures(output)))
        figures_id = figures.index(figures[-1])
        output = dataclasses.replace(
            output, figures_id=figures_id, strong=strong, weak=weak, defense_type=own_bit
        )
        # Equal outputs, as of a Core, share one object, so that a battle holds it once
        if output in outputs:
            output = outputs[outputs.index(output)]
        outputs.append(output)
    return outputs


def _passive_figures(output: Output) -> list[int]:
    return [getattr(output, key) for key in PASSIVE]


def type_bits(rules: Rules, names: Sequence[str], *, with_likes: bool = False) -> int:
    """Turn some types of defense into a number with a bit for each."""
    known = rules.names(DefenseType)
    limits.at_most(MOST_TYPES, len(known), "types of defense")
    meant = {match_name(name, known, "type of defense") for name in names}
    if with_likes:
        meant |= {name for name in known if rules.row(DefenseType, name).like in meant}
    return sum(1 << known.index(name) for name in meant)


def matchups(rules: Rules, line: FittedPart) -> tuple[int, int]:
    """The defenses that a part is strong against, and those that it is weak against."""
    if line.part.types != Types.WEAPON:
        return 0, 0
    kind = rules.row(WeaponType, line.type)
    strong = type_bits(rules, kind.strong_against, with_likes=True)
    weak = type_bits(rules, kind.weak_against, with_likes=True)
    return strong, weak


def damage_effect(part: Part) -> dict[str, int]:
    """What each point of damage takes from the part."""
    known = [*SHRINKING, "attack_d6", "defense", "fighters_aboard"]
    return {
        match_name(key, known, f"damage effect of {part.name}:"): amount
        for key, amount in (part.damage_effect or {}).items()
    }


def output_at(rules: Rules, part: Part, points: int, *, halved: bool = False) -> Output:
    """What a module gives with fewer points of damage than would disable it."""
    # A part with no listed effect of damage may work as one of a lower level
    effect = damage_effect(part)
    level = part.level
    if not effect and rules.chose("unlisted_damage", "level_lower"):
        level -= points
    row = row_at_level(rules, part, level, halved=halved)
    if row is None or (points and part.halts and rules.chose("damaged_interdictor", "off")):
        return Output(working=True)

    # Take the effect of damage from the row's figures
    times = points if rules.chose("damage_effects", "per_point") else min(1, points)
    figures: dict[str, Any] = {
        key: getattr(row, key) for key in COLUMNS if getattr(row, key) is not None
    }
    for key in effect.keys() & SHRINKING:
        figures[key] = max(0, figures[key] - effect[key] * times)

    # Drives, AIs and scanners
    if row.speed:
        figures.setdefault("charge", rules.ruling("drive_charge"))
    if row.role != Role.AI or rules.chose("ai_crew", "effect_only"):
        figures["crew"] = 0
    figures["far_rating"] = figures["rating"]
    if row.far_only:
        figures["rating"] = 0

    # The roll of a weapon or a defense
    lost_d6 = min(limits.DICE, effect.get("attack_d6", 0) * times)
    wear = effect.get("defense", 0) * times
    dice = row.attack or row.defense or Dice()
    return Output(
        working=True,
        dice=dice.count,
        sides=dice.sides,
        plus=dice.plus - wear,
        lost_d6=lost_d6,
        wear=wear,
        worth=dice.lowest + dice.highest - TWICE_A_D6 * lost_d6 - 2 * wear,
        **figures,
    )


def craft(rules: Rules, line: FittedPart) -> Craft:
    with track_assumptions():
        return rules.memo.recall(("craft", line.title), _craft, rules, line)


def _craft(rules: Rules, line: FittedPart) -> Craft:
    part = line.part
    strong, weak = matchups(rules, line)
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
