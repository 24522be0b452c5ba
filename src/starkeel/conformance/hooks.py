"""Checks that a rule system's functions return what they should, and that its state is what it
declares.
"""

import dataclasses
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from starkeel.conformance.subject import Subject, matchup_of, require
from starkeel.core.battle.state import Battle, Unit, advance_round
from starkeel.core.evaluation import Evaluation
from starkeel.core.text.words import join_words
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight
from starkeel.engine.memory_layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    reachable,
    without_none,
)

ROUNDS = 12


def _require_a(kind: type, value: object, hook: str) -> None:
    got = "nothing: end it with `return`" if value is None else f"a {type(value).__name__}"
    require(
        isinstance(value, kind), f"`{hook}` must return a kit.{kind.__name__}, and returns {got}"
    )


def the_functions_return_what_they_should(subject: Subject) -> None:
    ruleset = subject.ruleset
    for design in subject.designs:
        evaluation = ruleset.evaluate(design)
        _require_a(Evaluation, evaluation, "evaluate")
        stats = join_words(evaluation.stats)
        require(
            ruleset.budget in evaluation.stats,
            f'`budget` is "{ruleset.budget}", and the stats are {stats}',
        )
    matchup = matchup_of([subject.examples[name] for name in ruleset.demo])
    for _, berth in matchup.berths:
        ship = ruleset.launch(berth)
        _require_a(Unit, ship, "launch")
        require(
            type(ship).__hash__,
            f"put eq=False in the @dataclass of {type(ship).__name__}: no two ships are one",
        )
    _require_a(
        Battle,
        ruleset.muster(subject.rules, tuple(ruleset.launch(b) for _, b in matchup.berths)),
        "muster",
    )


def the_state_is_as_declared(subject: Subject) -> None:
    """In each example's battle with the next, before and after each of the first rounds."""
    ruleset = subject.ruleset
    sides = list(subject.examples.values())
    try:
        reachable(type(subject.duel.muster()))
    except TypeError:
        return  # it runs plain, and the check of compiling says why
    for pair in zip(sides, [*sides[1:], sides[0]], strict=True):
        battle = matchup_of(pair).muster()
        table = Seeded(1)
        _require_declared(battle, "as the battle begins")
        ruleset.begin(table, battle)
        while not battle.over and battle.round < ROUNDS:
            advance_round(table, battle, ruleset.play_round, ruleset.can_hurt)
            _require_declared(battle, f"after round {battle.round}")


def _require_declared(battle: Battle[Any], when: str) -> None:
    found = [(battle, type(battle))]
    seen = {id(battle)}
    for holder, hint in found:
        _require_no_strays(holder)
        for name, declared in layout_of(hint).hints.items():
            for value, kind in _with_items(getattr(holder, name), declared):
                if not isinstance(value, int if is_number(kind) else class_of(kind)):
                    remedy = ". Divide with // to keep it whole" if isinstance(value, float) else ""
                    holds = f"{type(holder).__name__}.{name} holds a {type(value).__name__} {when}"
                    require(False, f"{holds}, where it declares {class_of(kind).__name__}{remedy}")
                if dataclasses.is_dataclass(value) and id(value) not in seen:
                    seen.add(id(value))
                    found.append((value, kind))  # type: ignore[arg-type]


def _with_items(value: Any, hint: Any) -> Iterator[tuple[Any, Any]]:
    """A field's value and its declared type, and then those of its items."""
    if value is not None or without_none(hint) is hint:
        yield value, without_none(hint)
    for item in value if is_sequence(hint) else ():
        yield from _with_items(item, item_of(hint))


def _require_no_strays(holder: Any) -> None:
    kind = type(holder)
    for name in getattr(holder, "__dict__", {}).keys() - {
        field.name for field in dataclasses.fields(holder)
    }:
        require(
            isinstance(getattr(kind, name, None), cached_property),
            f"{kind.__name__}.{name} is set, but is not a field. "
            "Check its spelling, or declare it in the class "
            f"with a type: `{name}: int = 0`",
        )


def the_same_dice_give_the_same_battle(subject: Subject) -> None:
    for matchup in subject.matchups(6):
        first = fight(matchup, 1)
        second = fight(matchup, 1)
        require(
            first.lines == second.lines and first.frames == second.frames,
            "the same seed gives different battles. "
            "Roll with the table, as in `table.roll(2, 6)`, never with "
            "`random`, and keep nothing that changes outside the battle",
        )
