"""Mistakes in a game's file, the rules for building, made examples, and the rulebook."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nocode_builders import example_data, example_game, game, ship

import starkeel
from starkeel.core.catalog import columns
from starkeel.core.fields import Group, Several
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.files.loading import Loader
from starkeel.files.no_code import no_code_text, read_no_code
from starkeel.nocode.catalog import Hull, Part
from starkeel.nocode.fields import game_fields, hull_fields, part_fields
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.rulebook import CANNOT_EXPRESS, rulebook
from starkeel.nocode.ruleset import ruleset_from
from starkeel.reports.formats import render

STARTER = EXAMPLE_GAMES["starter"].read_text("utf-8")
MANUAL = (Path(__file__).parents[2] / "docs/no-code.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('damage = "1d6"', "damage = 1d6", "not valid TOML"),
        ('damage = "1d6"', 'damage = "1x6"', 'is not dice, such as "2d6+1"'),
        ('damage = "1d6"', 'damage = "50d6"', "at most 20 dice"),
        ('damage = "1d6"', 'damage = ["2d6", "1d6"]', "add bands"),
        ("armor = 1", "armour = 1", 'Did you mean "armor"'),
        ("armor = 1", "shots = 2", "has shots but no damage"),
        ("piercing = 1", "dice = 3", 'choose "pool" as the method'),
        ("piercing = 1", "Speed = 3", 'choose "bands" or "plane"'),
        ("piercing = 1", 'type = "ion"', "add it to the game's damage types"),
        ("piercing = 1", 'needs = "Lazer"', 'Did you mean "Laser"'),
        ("uses = { slots = 2 }", "uses = { power = 2 }", "add it to the game's budgets"),
        ('name = "Cannon"', 'name = "laser"', "rename one"),
        ('name = "Brawler"', 'name = ""', "a word or a few words"),
        ('map = "none"', 'map = "bands"', "Add a band for each range"),
        ("hull = 20", "hull = 99999999999999999999", "from 1 to 10,000"),
        ("[[budgets]]", "[budgets]", "double brackets"),
        ('id = "starter"', 'id = "Guide"', "built-in"),
        ("no_code = 1", "```toml\nno_code = 1", "Take out the lines of ```"),
        ("piercing = 1", "AP = 1", 'Did you mean "piercing"'),
        ("uses = { slots = 2 }", "uses = { slots = -2 }", "what it adds under gives"),
        ('dice = "2d6"', "dice = 20", "rolls nothing"),
        ("number = 7", "double_on = 13\nnumber = 7", "2d6 never shows"),
        ("number = 7", "always_hits = 1\nroll_under = true\nnumber = 7", "from 2 to 12"),
        ("number = 7", "always_misses = 1\nnumber = 7", "from 2 to 12"),
    ],
)
def test_a_mistake_has_its_line_and_a_remedy(old, new, words):
    with pytest.raises(starkeel.Unusable) as caught:
        read_no_code(STARTER.replace(old, new), "game.toml")
    assert words in caught.value.message
    assert caught.value.line == STARTER[: STARTER.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    "slips",
    [
        {'currency = "points"': "money = 1", "cost = 4": "cots = 4", 'damage = "1d6"': "dmg = 6"},
        {"evasion = 1": "speed = 1", "armor = 1": "shots = 2", "recharge = 1": "ammo = 1"},
    ],
)
def test_all_mistakes_are_told_at_once(slips):
    text = STARTER
    for old, new in slips.items():
        text = text.replace(old, new, 1)
    with pytest.raises(starkeel.Unusable) as caught:
        read_no_code(text, "game.toml")
    lines = [STARTER[: STARTER.index(old)].count("\n") + 1 for old in slips]
    told = [sentence.partition(":")[0] for sentence in str(caught.value).split("\n\n")]
    assert told == [f"game.toml, line {lines[0]}", f"Line {lines[1]}", f"Line {lines[2]}"]


def test_only_twenty_mistakes_are_told():
    text = "".join(f"key{number} = 1\n" for number in range(5000)) + STARTER
    with pytest.raises(starkeel.Unusable) as caught:
        read_no_code(text, "game.toml")
    assert str(caught.value).split("\n\n")[20:] == ["There are more, after these."]


def test_figures_may_be_written_as_rulebooks_write_them():
    plain = STARTER + "[missiles]\ndie = 8\nstopped_on = 5"
    typed = STARTER + '[missiles]\ndie = "D8"\nstopped_on = "5+"'
    typed = typed.replace("number = 7", 'number = "7+"')
    typed = typed.replace('{ part = "Laser", count = 3 }', '"3x Laser"')
    assert read_no_code(typed, "").data == read_no_code(plain, "").data


JUNK = st.recursive(
    st.sampled_from([0, -1, 3, 10**30, 0.5, True, "", "d6", "short", "Shield", "plane"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("name"), inner),
    max_leaves=4,
)


@given(st.sampled_from(["lanterns", "ironwake"]), JUNK, st.randoms(use_true_random=False))
def test_any_value_anywhere_is_played_or_refused(name, junk, random):
    data = example_data(name)
    holder = data
    key = random.choice(list(holder))
    while isinstance(holder[key], dict | list) and random.random() < 0.9:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = junk
    assert game_fields(data)
    try:
        system = ruleset_from(data)
    except starkeel.Unusable:
        return
    sides = [Loader().side(system.examples[example]) for example in system.demo]
    assert starkeel.fight(*sides, seed=1, tactics="usual", allow_illegal=True).battle.over


@pytest.mark.parametrize("name", EXAMPLE_GAMES)
def test_a_game_is_written_as_it_is_read(name):
    data = example_game(name).data
    assert read_no_code(no_code_text(data), "").data == data


def test_every_key_is_a_column_and_is_in_the_manual():
    for kind, fields in (Hull, hull_fields({})), (Part, part_fields({})):
        assert {field.key for field in fields} <= {"about", "group", *columns(kind)}
    for field in game_fields({}):
        inner = field.each if isinstance(field, Several) else field
        for each in inner.fields if isinstance(inner, Group) else [field]:
            assert each.help
            assert f"`{each.key}" in MANUAL or f"\n{each.key} = " in MANUAL
    assert all(sentence in MANUAL for sentence in CANNOT_EXPRESS)


YARD = {
    "budgets": [{"name": "mass"}, {"name": "power"}],
    "stats": [{"name": "tech"}],
    "hulls": [
        {"name": "Small", "hull": 5, "size": 3, "max_cost": 12, "gives": {"mass": 25}},
        {"name": "Large", "hull": 9, "gives": {"mass": 99}},
    ],
    "parts": [
        {"name": "Drive", "cost": 1, "cost_per_size": 0.5, "uses_percent": {"mass": 10}},
        {"name": "Plate", "uses_per_size": {"mass": 5}, "hull": 2, "excludes": "Cloak"},
        {"name": "Cloak", "uses": {"power": 2}, "needs_stats": {"tech": 1}, "limit": 1},
        {"name": "Pile", "gives": {"power": 4}},
        {"name": "Lab", "stats": {"tech": 1}, "needs": "Pile"},
        {"name": "Dock", "only_on": "Large"},
    ],
}


def test_costs_and_budgets_scale_with_the_hull_and_round_up():
    stats = ship(game(**YARD), "Small", "Drive", "Drive", "Plate").evaluation
    assert (stats["cost"], stats["mass"], stats["hull"]) == (2 * (1 + 2), 2 * 3 + 15, 7)
    assert stats.legal


@pytest.mark.parametrize(
    ("parts", "codes"),
    [
        (["Plate", "Plate"], ["over-mass"]),
        (["Drive"] * 5, ["over-cost"]),
        (["Cloak"], ["over-power", "missing-stat"]),
        (["Cloak", "Pile", "Lab"], []),
        (["Cloak", "Cloak", "Pile", "Lab"], ["over-limit"]),
        (["Cloak", "Plate", "Pile", "Lab"], ["excluded-part"]),
        (["Lab"], ["missing-part"]),
        (["Dock"], ["wrong-hull"]),
    ],
)
def test_limits_and_prerequisites(parts, codes):
    errors = ship(game(**YARD), "Small", *parts).evaluation.errors
    assert [error.code for error in errors] == codes


@pytest.mark.parametrize("data", [YARD, *map(example_data, EXAMPLE_GAMES)])
def test_made_examples_are_legal_and_carry_every_part(data):
    system = game(**{**data, "examples": []})
    designs = [Loader().side(example) for example in system.examples.values()]
    assert all(design.evaluation.legal for design in designs)
    carried = {line.part for design in designs for line in design.parts}
    assert carried == {part["name"] for part in data["parts"]}
    assert set(system.demo) <= set(system.examples)


def test_house_rules_are_checked_as_the_game_is():
    system = example_game("ironwake")

    def needle(**changes):
        rules = Rules(system, {"parts": {"Pulse Gun": changes}})
        return Design.read(rules, {"hull": "Corvette", "parts": ["Pulse Gun"]})

    changed = needle(uses={"POWER": 9}, damage=7, range="Long")
    assert changed.evaluation["power"] == 9
    assert max(starkeel.odds(changed, changed, allow_illegal=True).volley.chances) == 7 + 3
    for wrong in {"damage": "99d99"}, {"range": "far"}, {"dice": 2}, {"uses": {"fuel": 1}}:
        with pytest.raises(starkeel.Unusable, match="in the house rules for Pulse Gun"):
            starkeel.check(needle(**wrong)).data()


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        (
            "tenfold",
            "Roll 1d10, and add the ship's accuracy. It is a hit if it is at least",
            "rmor",
        ),
        ("lanterns", "far, up to 30: -2 dice.", "Shields"),
        ("ironwake", "5 to 6, Hull breach: the hull loses 3 more.", "missile"),
    ],
)
def test_the_rulebook_tells_only_of_the_chosen_mechanics(name, said, unsaid):
    text = render(rulebook(Rules.as_written(example_game(name))), width=1000)
    assert said in text
    assert unsaid not in text
