"""What makes a design illegal or unwise, and how to mend it."""

from collections import Counter
from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, count_copies, count_of, join_words
from starkeel.rulesets.guide.catalog import SLOTS, Part, Role, Slot
from starkeel.rulesets.guide.design import slots
from starkeel.rulesets.guide.design.empire import describe_tech, missing_tech
from starkeel.rulesets.guide.design.idle_parts import check_idle_parts
from starkeel.rulesets.guide.design.parts import FittedPart, fitted_parts, in_role
from starkeel.rulesets.guide.design.stats import add_stats, sum_terms

# By Slot
SLOT_NAMES = ("life support", "FTL", "weapon", "defense", "sensor", "cargo", "miscellaneous")
# The key and the label of each kind of slot's stat
SLOT_STATS = [
    (f"{key}_slots", f"{name[0].upper()}{name[1:]} slots")
    for key, name in zip(SLOTS, SLOT_NAMES, strict=True)
]


def evaluate(design: Design) -> Evaluation:
    evaluation = Evaluation()
    parts = fitted_parts(design)
    add_stats(design, parts, evaluation)
    check_conversions(design, evaluation)
    check_slots(design, parts, evaluation)
    check_tech(design, parts, evaluation)
    check_fighters(evaluation)
    check_sims(parts, evaluation)
    check_crew_and_drive(design, evaluation)
    check_idle_parts(design, parts, evaluation)
    return evaluation


def check_conversions(design: Design, evaluation: Evaluation) -> None:
    rules = design.rules
    lines = design["conversions"]
    if not lines:
        return

    # There are at most two
    most = slots.MOST_CONVERSIONS
    if len(lines) > most:
        problem = f"There are {len(lines):,} conversions, and the limit is {most}."
        evaluation.error("too-many-conversions", problem, f"Remove {len(lines) - most:,}.")

    # Each is on the list, and is repeated only if the table allows it
    listed = slots.conversions(rules)
    for line in lines:
        source = line["from"]
        result = line["to"]
        if (source, result) not in listed:
            results = [to for start, to in listed if start == source]
            if results:
                remedy = f"{source} slots can become {join_words(results, 'or')}."
            else:
                remedy = f"{source} slots cannot be converted."
            problem = f"No conversion turns {source} into {result}:"
            evaluation.error("no-such-conversion", problem, remedy)
        if line["times"] > 1 and not rules.ruling("repeat_conversions"):
            problem = f"{source} to {result} is applied {line['times']:,} times."
            remedy = "At this table a conversion applies once."
            evaluation.error("repeated-conversion", problem, remedy)

    # They have no kind of slot in common
    uses: Counter[str] = Counter()
    for line in lines:
        uses.update({line["from"], line["to"]})
    shared = sorted(kind for kind, count in uses.items() if count > 1)
    if shared:
        problem = f"The conversions have {join_words(shared)} slots in common."
        remedy = "Change one of them; to repeat a conversion, give it `times`."
        evaluation.error("conversions-overlap", problem, remedy)


def check_slots(design: Design, parts: Sequence[FittedPart], evaluation: Evaluation) -> None:
    # Count the slots that are used, and those that there are
    core = slots.core_of(parts)
    taken = slots.slots_taken(parts)
    used = [sum_terms(terms) for terms in taken]
    room = slots.slots_of(core, slots.trades_of(design), used) if core else [0] * len(Slot)
    for (key, label), terms, has in zip(SLOT_STATS, taken, room, strict=True):
        evaluation.add(key, terms, room=max(0, has), label=label)

    # A ship has one Core
    cores = count_copies(in_role(parts, Role.CORE))
    if cores > 1:
        problem = f"A ship has one Core, and this has {cores:,}."
        evaluation.error("too-many-cores", problem, f"Remove {cores - 1:,}.")
    if core and not slots.shortfall(room, used):
        return
    advice = slots.ways_to_fit(design, core, used)
    if not core:
        evaluation.error("no-core", "There is no Core.", _either(advice or ["fit one"]))
        return

    # Say which kinds of slot are short
    for slot, name in zip(Slot, SLOT_NAMES, strict=True):
        if room[slot] < 0:
            excess = count_of(-room[slot], f"more {name} slot")
            problem = f"The conversions give up {excess} than the Core has."
            evaluation.error("converts-too-much", problem, _either(["convert fewer", *advice]))
        have = max(0, room[slot])
        if used[slot] > have:
            needed = count_of(used[slot], f"{name} slot")
            problem = f"The parts take {needed}, and the Core has {have:,}."
            evaluation.error("no-slots", problem, _either([f"free {used[slot] - have:,}", *advice]))


def _either(remedies: Sequence[str]) -> str:
    text = ", or ".join(remedies)
    return f"{text[0].upper()}{text[1:]}."


def check_tech(design: Design, parts: Sequence[FittedPart], evaluation: Evaluation) -> None:
    rules = design.rules
    tech = design["empire"]["tech"]
    if tech is None:
        evaluation.caveat = "tech not checked"
        return
    for line in parts:
        needs = missing_tech(rules, tech, line.part, line.type)
        if not needs:
            continue
        has = describe_tech({key: tech[key] for key in needs})
        problem = f"{line.title} needs {describe_tech(needs)}, and the empire has {has}."

        name = line.part.name
        rows = [rules.row(Part, name, level) for level in rules.levels(Part, name)]
        buildable = [row.level for row in rows if not missing_tech(rules, tech, row, line.type)]
        if buildable:
            remedy = f"Level {max(buildable)} is the highest that it can build."
        else:
            remedy = "Remove it."
        evaluation.error("needs-tech", problem, remedy)


def check_fighters(evaluation: Evaluation) -> None:
    stat = evaluation.stats.get("fighters")
    if stat and stat.room is not None and stat.value > stat.room:
        fighters = count_of(stat.value, "fighter")
        problem = f"The ship has {fighters}, and hangar room for {stat.room:,}."
        remedy = f"Remove {stat.value - stat.room:,}, or fit more hangar."
        evaluation.error("too-many-fighters", problem, remedy)


def check_sims(parts: Sequence[FittedPart], evaluation: Evaluation) -> None:
    levels: Counter[int] = Counter()
    for line in in_role(parts, Role.SIM):
        levels[line.part.level] += line.copies
    for level, count in levels.items():
        if count > 1:
            problem = f"Only one of the {count:,} level {level} SIMs does anything."
            evaluation.warn("repeated-sim", problem, "Buy SIMs of different levels.")


def check_crew_and_drive(design: Design, evaluation: Evaluation) -> None:
    room = evaluation["max_crew"]
    minimum = evaluation["min_crew"]
    skeleton = evaluation["skeleton_crew"]
    if room >= minimum and evaluation["speed"]:
        return

    # A ruling says which of these faults make a design illegal
    ruling = design.rules.ruling("crew_legality")
    report_grave = evaluation.warn if ruling == "lenient" else evaluation.error
    report_slight = evaluation.error if ruling == "strict" else evaluation.warn
    if room < skeleton:
        problem = f"Life support holds {room:,}, below even the skeleton crew of {skeleton:,}."
        remedy = f"Add room for {skeleton - room:,}, or for {minimum - room:,} to crew it fully."
        report_grave("no-crew-room", problem, remedy)
    elif room < minimum:
        problem = (
            f"Life support holds {room:,} of the {minimum:,} crew needed, "
            "so the ship is always undercrewed."
        )
        report_slight("undercrewed", problem, f"Add room for {minimum - room:,}.")
    if not evaluation["speed"]:
        problem = "With no drive it cannot travel, ram or retreat, and defends at -1d6."
        report_slight("no-drive", problem, "Fit an FTL engine.")
