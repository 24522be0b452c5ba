"""Whole battles: they end, whatever the figures."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rulesets.starships.yard import LASER, TURRET, example, ship

import starkeel
from starkeel.core.battle.state import Ending
from starkeel.core.catalog import columns
from starkeel.core.rulebook.rules import Rules
from starkeel.engine.fight import fight
from starkeel.engine.matchup import Matchup
from starkeel.reports.ships.sheets import sheet


@pytest.mark.parametrize(
    "side",
    [
        lambda: ship(),
        lambda: ship(
            LASER,
            {"part": "Armor", "level": 20},
            house={"parts": {"Laser Cannon": {"levels": {"1": {"damage": "1d10"}}}}},
        ),
        lambda: ship(LASER, speed=0, house={"rulings": {"start_range": "bombardment"}}),
        lambda: ship(TURRET, speed=0, ground="covered"),
    ],
    ids=["unarmed", "armored", "out of range", "out of sight"],
)
def test_ships_that_cannot_hurt_each_other_draw_at_once(side):
    battle = fight(Matchup([side(), side()], allow_illegal=True), 1).battle
    assert (battle.ending, battle.round <= 8) == (Ending.STALEMATE, True)


def test_ships_out_of_torpedoes_draw():
    sides = [ship("Torpedo Launcher", people=2)] * 2
    battle = fight(Matchup(sides, allow_illegal=True), 1).battle
    assert (battle.ending, battle.attacks) == (Ending.STALEMATE, 4)


@given(st.data())
def test_no_figure_that_a_column_accepts_breaks_a_battle(data):
    rules = Rules.as_written(starkeel.ruleset("starships"))
    kind = data.draw(st.sampled_from(rules.ruleset.sections))
    numbers = {key: field for key, field in columns(kind).items() if hasattr(field, "high")}
    changes = {
        key: data.draw(st.sampled_from([field.low, field.high])) for key, field in numbers.items()
    }
    if kind.section == "maneuverability":
        del changes["modifier"]  # designs name the row by it
    house = {
        kind.section: {data.draw(st.sampled_from(rules.names(kind))): changes},
        "rulings": {"round_limit": 12},
    }
    sides = [
        starkeel.design(example(name).write() | {"ruleset": "starships", "house_rules": house})
        for name in ("gunship", "bomber")
    ]
    assert sheet(sides[0])
    assert fight(Matchup(sides, allow_illegal=True), 1).battle.over
