"""Checks of the catalogue, the rulings and the examples."""

from collections.abc import Iterator
from random import Random
from typing import Any

from starkeel.conformance.data import check_data
from starkeel.conformance.subject import Subject, matchup_of, require, under_rules
from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.ships.design import Design, PartLine, part_options
from starkeel.core.ships.sampling import sample_table
from starkeel.core.text.words import join_words
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials


def the_data_loads(subject: Subject) -> None:
    check_data(subject.ruleset)
    absent = [name for name in subject.ruleset.demo if name not in subject.ruleset.examples]
    require(not absent, f"`demo` names {join_words(absent)}, which examples/ does not hold")
    require(subject.designs, "examples/ holds no design")


def examples_are_legal_and_use_every_part(subject: Subject) -> None:
    designs = subject.designs + [design for fleet in subject.fleets for design in fleet.designs]
    for design in designs:
        faults = " ".join(error.message for error in design.evaluation.errors)
        require(not faults, f"the example {design.name} is illegal: {faults}")
    used = {entry.part for design in designs for entry in design.parts}
    unused = [name for name in subject.rules.names(subject.ruleset.sections[0]) if name not in used]
    require(not unused, f"no example carries {join_words(unused)}")


def each_part_changes_a_design(subject: Subject) -> None:
    """Added to some example, each part moves a stat."""
    random = Random(3)
    for name in subject.rules.names(subject.ruleset.sections[0]):
        entry = PartLine(name, sample_table(part_options(subject.rules, name), random))
        moved = (
            d.but(parts=(*d["parts"], entry)).evaluation.stats != d.evaluation.stats
            for d in subject.designs
        )
        require(any(moved), f"adding {name} to an example changes none of its stats")


def each_alternative_changes_something(subject: Subject) -> None:
    """Some design's stats or findings, or some battle. A number is tried at a few other values."""
    designs = subject.designs + subject.random_designs(300)
    matchups = list(subject.matchups(200))
    usual: dict[int, object] = {}

    def differs(house: Rules) -> bool:
        if any(_verdict(design) != _verdict(Design(house, design.values)) for design in designs):
            return True
        for index, matchup in enumerate(matchups):
            usual[index] = usual.get(index) or _results(matchup, subject.rules)
            if _results(matchup, house) != usual[index]:
                return True
        return False

    for name, ruling in subject.rules.rulings.items():
        if subject.rules.book["rulings"].get(name, {}).get("tested_apart"):
            continue
        for label, values in _trials_of(ruling):
            changed = (
                differs(Rules(subject.ruleset, {"rulings": {name: value}})) for value in values
            )
            require(
                any(changed),
                f"setting {label} changed no design and no battle. "
                "If only orders, odds or campaigns can show it, "
                "give it a test of its own and `tested_apart = true`",
            )


def _trials_of(ruling: Ruling) -> Iterator[tuple[str, list[Any]]]:
    def others(number: object) -> list[int]:
        low, high = ruling.bounds or (0, 0)
        middle = number if isinstance(number, int) else 1
        return [n for n in dict.fromkeys((min(high, 3 * middle + 2), low, high)) if n != number]

    for alternative in ruling.alternatives:
        yield f"{ruling.name} to {alternative!r}", [alternative]
    if isinstance(ruling.default, dict):
        for key, number in ruling.default.items():
            yield f"{ruling.name}.{key}", [{key: other} for other in others(number)]
    elif ruling.bounds:
        values = others(ruling.default)
        if ruling.name == "round_limit":  # short battles are the quickest to try
            values = sorted(values)
        yield ruling.name, values


def _verdict(design: Design) -> object:
    return {
        key: stat.value for key, stat in design.evaluation.stats.items()
    }, design.evaluation.findings


def _results(matchup: Matchup, rules: Rules) -> object:
    try:
        tally = Trials(matchup_of([under_rules(fleet, rules) for fleet in matchup.fleets])).run(
            1, 0, 30
        )
    except StarkeelError as error:
        return str(error)
    return (
        tally.wins,
        tally.attacks,
        tally.hull_left,
        [pair for pair in enumerate(tally.lengths) if pair[1]],
    )
