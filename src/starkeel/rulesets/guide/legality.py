"""What makes a design illegal or unwise, and how to mend it."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, as_words, count_of, join_words
from starkeel.rulesets.guide import slots
from starkeel.rulesets.guide.catalog import Part, Role, Slot
from starkeel.rulesets.guide.design import SLOTS, Fitted, copies, fitted, in_role
from starkeel.rulesets.guide.empire import lacking
from starkeel.rulesets.guide.idle_parts import check_idle_parts
from starkeel.rulesets.guide.stats import add_stats, summed

# By Slot
SLOT_NAMES = ("life support", "FTL", "weapon", "defense", "sensor", "cargo", "miscellaneous")
GAUGES = [
    (f"{key}_slots", f"{name[0].upper()}{name[1:]} slots")
    for key, name in zip(SLOTS, SLOT_NAMES, strict=True)
]


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted(design)
    add_stats(design, parts, verdict)
    check_conversions(design, verdict)
    check_slots(design, parts, verdict)
    check_tech(design, parts, verdict)
    check_fighters(verdict)
    check_sims(parts, verdict)
    check_crew(design, verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_conversions(design: Design, verdict: Evaluation) -> None:
    rules = design.rules
    lines = design["conversions"]
    if not lines:
        return
    if len(lines) > slots.MOST_CONVERSIONS:
        problem = (
            f"There are {len(lines):,} conversions, and the limit is {slots.MOST_CONVERSIONS}."
        )
        verdict.error(
            "too-many-conversions", problem, f"Remove {len(lines) - slots.MOST_CONVERSIONS:,}."
        )
    for line in lines:
        source = line["from"]
        result = line["to"]
        if (source, result) not in slots.conversions(rules):
            results = join_words(
                [to for start, to in slots.conversions(rules) if start == source], "or"
            )
            remedy = (
                f"{source} slots can become {results}."
                if results
                else f"{source} slots cannot be converted."
            )
            verdict.error(
                "no-such-conversion", f"No conversion turns {source} into {result}:", remedy
            )
        if line["times"] > 1 and not rules.ruling("repeat_conversions"):
            problem = f"{source} to {result} is applied {line['times']:,} times."
            verdict.error(
                "repeated-conversion", problem, "At this table a conversion applies once."
            )
    kinds = [kind for line in lines for kind in {line["from"], line["to"]}]
    if shared := sorted({kind for kind in SLOTS if kinds.count(kind) > 1}):
        problem = f"The conversions have {join_words(shared)} slots in common."
        verdict.error(
            "conversions-overlap",
            problem,
            "Change one of them; to repeat a conversion, give it `times`.",
        )


def check_slots(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    core = slots.core_of(parts)
    bays = slots.slots_taken(parts)
    cores = copies(in_role(parts, Role.CORE))
    used = list(map(summed, bays))
    room = slots.slots_of(core, slots.trades_of(design), used) if core else [0] * len(Slot)
    for (key, label), taken, has in zip(GAUGES, bays, room, strict=True):
        verdict.add(key, taken, room=max(0, has), label=label)
    if cores > 1:
        verdict.error(
            "too-many-cores",
            f"A ship has one Core, and this has {cores:,}.",
            f"Remove {cores - 1:,}.",
        )
    if core and not slots.shortfall(room, used):
        return
    mends = slots.mends(design, core, used)
    if not core:
        verdict.error("no-core", "There is no Core.", _either(mends or ["fit one"]))
        return
    for slot, name in zip(Slot, SLOT_NAMES, strict=True):
        if room[slot] < 0:
            problem = f"The conversions give up {count_of(-room[slot], f'more {name} slot')} than the Core has."
            verdict.error("converts-too-much", problem, _either(["convert fewer", *mends]))
        if used[slot] > max(0, room[slot]):
            have = max(0, room[slot])
            problem = (
                f"The parts take {count_of(used[slot], f'{name} slot')}, and the Core has {have:,}."
            )
            verdict.error("no-slots", problem, _either([f"free {used[slot] - have:,}", *mends]))


def _either(remedies: Sequence[str]) -> str:
    text = ", or ".join(remedies)
    return f"{text[0].upper()}{text[1:]}."


def check_tech(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    rules = design.rules
    tech = design["empire"]["tech"]
    if tech is None:
        verdict.caveat = "tech not checked"
        return
    for line in parts:
        if needs := lacking(rules, tech, line.part, line.type):
            wanted, had = (
                join_words(f"{as_words(key)} {table[key]}" for key in needs)
                for table in (needs, tech)
            )
            rows = [rules.row(Part, line.part.name, n) for n in rules.levels(Part, line.part.name)]
            within = [row.level for row in rows if not lacking(rules, tech, row, line.type)]
            remedy = (
                f"Level {max(within)} is the highest that it can build." if within else "Remove it."
            )
            verdict.error(
                "needs-tech", f"{line.title} needs {wanted}, and the empire has {had}.", remedy
            )


def check_fighters(verdict: Evaluation) -> None:
    stat = verdict.stats.get("fighters")
    if stat and stat.room is not None and stat.value > stat.room:
        problem = (
            f"The ship has {count_of(stat.value, 'fighter')}, and hangar room for {stat.room:,}."
        )
        verdict.error(
            "too-many-fighters", problem, f"Remove {stat.value - stat.room:,}, or fit more hangar."
        )


def check_sims(parts: Sequence[Fitted], verdict: Evaluation) -> None:
    levels: dict[int, int] = {}
    for line in in_role(parts, Role.SIM):
        levels[line.part.level] = levels.get(line.part.level, 0) + line.copies
    for level, count in levels.items():
        if count > 1:
            problem = f"Only one of the {count:,} level {level} SIMs does anything."
            verdict.warn("repeated-sim", problem, "Buy SIMs of different levels.")


def check_crew(design: Design, verdict: Evaluation) -> None:
    room = verdict["max_crew"]
    minimum = verdict["min_crew"]
    skeleton = verdict["skeleton_crew"]
    if room >= minimum and verdict["speed"]:
        return
    ruling = design.rules.ruling("crew_legality")
    grave = verdict.warn if ruling == "lenient" else verdict.error
    slight = verdict.error if ruling == "strict" else verdict.warn
    if room < skeleton:
        problem = f"Life support holds {room:,}, below even the skeleton crew of {skeleton:,}."
        grave(
            "no-crew-room",
            problem,
            f"Add room for {skeleton - room:,}, or for {minimum - room:,} to crew it fully.",
        )
    elif room < minimum:
        problem = f"Life support holds {room:,} of the {minimum:,} crew needed, so the ship is always undercrewed."
        slight("undercrewed", problem, f"Add room for {minimum - room:,}.")
    if not verdict["speed"]:
        slight(
            "no-drive",
            "With no drive it cannot travel, ram or retreat, and defends at -1d6.",
            "Fit an FTL engine.",
        )
